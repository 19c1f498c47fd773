// The form of the house rules: its tokens, and the line that sums it up while it is folded away.

// An input's data-departure says how its answer differs from the book, with # for its number.
export function departureOf(input) {
  if (input.type === "radio") return input.checked ? input.dataset.departure : "";
  const token = input.closest(".token");
  const isUsual = token && (input.value === input.placeholder || getComputedStyle(token).display === "none");
  return input.value && !isUsual ? input.dataset.departure.replace("#", input.value) : "";
}

export function showDifferences() {
  for (const line of document.querySelectorAll("[data-differences]")) {
    const departures = [...line.parentElement.querySelectorAll("[data-departure]")].map(departureOf);
    line.textContent = departures.filter(Boolean).join(" · ");
  }
  for (const input of document.querySelectorAll(".token__worth")) {
    input.parentElement.classList.toggle("token--own", Boolean(departureOf(input)));
  }
}

document.addEventListener("input", showDifferences);
window.addEventListener("pageshow", showDifferences);

// Typing takes the place of the number on the token.
document.addEventListener("click", ({ target }) => target.matches(".token__worth") && target.select());
