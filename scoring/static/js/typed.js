// Just the points: with two sides, the figure that is not typed is suggested.
"use strict";

function suggestPoints({ form, preview, changed }) {
  const figures = [...form.querySelectorAll("[data-typed]")];
  if (!figures.length) return;
  const carry = form.querySelector("[data-carry]");
  const pots = [...form.querySelectorAll("[name^=carry-]")];
  const number = (input) => (/^[-−]?\d+$/.test(input.value.trim()) ? Number(input.value.replace("−", "-")) : NaN);
  let told; // by the latest preview
  const usual = () => (told ?? slips.known()).usual - pots.reduce((sum, pot) => sum + (number(pot) || 0), 0);

  function suggest(typed) {
    const other = figures.find((figure) => figure !== typed);
    if (figures.length > 2 || (other.value && !("suggested" in other.dataset))) return;
    const left = usual() - number(typed);
    other.value = left >= 0 && left <= usual() ? left : "";
    other.toggleAttribute("data-suggested", other.value !== "");
  }

  function onTyped(input) {
    input.removeAttribute("data-suggested");
    const typed = figures.includes(input)
      ? input
      : figures.find((figure) => figure.value && !("suggested" in figure.dataset));
    if (typed) suggest(typed);
    changed();
  }

  form.addEventListener("input", ({ target }) => target.type === "text" && onTyped(target));
  form.addEventListener(
    "focusin",
    ({ target }) => figures.includes(target) && /\d/.test(target.value) && target.select(),
  );

  // A phone's numeric keypad has no minus.
  form.addEventListener("click", ({ target }) => {
    const input = target.closest("[data-minus]")?.nextElementSibling;
    if (!input) return;
    input.value = /^[-−]/.test(input.value) ? input.value.slice(1) : `-${input.value}`;
    if (!/\d/.test(input.value)) input.focus();
    onTyped(input);
  });

  form.addEventListener("previewed", ({ detail: state }) => {
    told = state;
    for (const figure of figures) if (!figure.value) figure.removeAttribute("data-suggested");
    if (carry && ((state ?? slips.known()).pots || pots.some((pot) => pot.value))) carry.open = true;
    const given = figures.reduce((sum, figure) => sum + number(figure), 0);
    if (state || !form.elements.typed.checked || Number.isNaN(given) || given === usual()) return;
    const textContent = preview.dataset.unusual.replace("{given}", given).replace("{usual}", usual());
    preview.prepend(Object.assign(document.createElement("p"), { className: "status__warning", textContent }));
  });

  form.elements.typed.addEventListener(
    "change",
    ({ target }) => target.checked && figures.find((figure) => !figure.value)?.focus(),
  );
}
