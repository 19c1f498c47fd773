// Giving a player a seat that is taken swaps the two.

const seats = [...document.querySelectorAll(".seat select")];
document.addEventListener("change", ({ target }) => {
  const ousted = seats.includes(target) && seats.find((seat) => seat !== target && seat.value === target.value);
  if (ousted) ousted.selectedIndex = seats.findIndex((_, n) => seats.every((seat) => seat.selectedIndex !== n));
});
