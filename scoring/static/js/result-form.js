// Typing results from paper, on a table's page or in a round's grid.

const form = document.getElementById("results");
const boxes = [...form.querySelectorAll(".result__total")];
let sent = false;

// Without a script there is no minus button, so the phone's whole keyboard is left on.
for (const box of boxes) box.inputMode = "numeric";

// Enter and the arrows move between the totals. After the last, Enter saves.
form.addEventListener("keydown", (event) => {
  const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  const next = step && boxes.includes(event.target) && boxes[boxes.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// What is typed replaces what stood in the box, but goes after a minus that stands alone.
form.addEventListener("focusin", ({ target }) => boxes.includes(target) && target.value !== "−" && target.select());
form.querySelector("[autofocus]")?.select();
form.querySelector(".result .notice")?.scrollIntoView({ block: "nearest" });

form.addEventListener("click", ({ target }) => {
  const box = target.closest("[data-minus]")?.closest(".result__side").querySelector(".result__total");
  if (!box) return;
  box.value = /^[-−]/.test(box.value) ? box.value.slice(1) : `−${box.value}`;
  if (box.value === "−") box.focus();
});

// The winner is a checkbox, so that it can be unticked. A table has only one.
form.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-winner]")) return;
  for (const other of target.closest(".result").querySelectorAll("[data-winner]")) other.checked &&= other === target;
});

// After live.js, which holds a form back when there is no connection.
window.addEventListener("submit", (event) => {
  sent = !event.defaultPrevented;
});
window.addEventListener("beforeunload", (event) => {
  const isChanged = (field) =>
    field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  const hasUnsaved =
    form.querySelector(".result--unsaved") || [...form.querySelectorAll("input[name]")].some(isChanged);
  if (hasUnsaved && !sent) event.preventDefault();
});
