// Enter and the arrows move between the totals of a round. After the last, Enter saves.

const form = document.getElementById("results");
const boxes = [...form.querySelectorAll(".grid__sides input")];
let sent = false;

form.addEventListener("keydown", (event) => {
  const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  const next = step && boxes.includes(event.target) && boxes[boxes.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// What is typed replaces what stood in the box.
for (const box of boxes) box.addEventListener("focus", () => box.select());
form.querySelector("[autofocus]")?.select();

// After live.js, which holds a form back when there is no connection.
window.addEventListener("submit", (event) => {
  sent = !event.defaultPrevented;
});
window.addEventListener("beforeunload", (event) => {
  const unsaved = (box) => box.value !== box.defaultValue || box.ariaInvalid;
  if (!sent && boxes.some(unsaved)) event.preventDefault();
});
