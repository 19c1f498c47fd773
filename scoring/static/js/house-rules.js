// Lists what differs from the default while the house rules are folded away.

function difference(input) {
  const label = input.labels[0].textContent.trim();
  if (input.type === "radio") return input.checked && input.value !== input.dataset.usual && label;
  if (input.type !== "checkbox") return input.value && `${label}: ${input.value}`;
  return input.checked !== (input.dataset.usual === "on") && (input.dataset.off ?? label);
}

export function showDifferences() {
  for (const chips of document.querySelectorAll("[data-differences]")) {
    const texts = [...chips.parentElement.querySelectorAll("[data-usual]")].map(difference);
    chips.replaceChildren(
      ...texts.filter(Boolean).map((textContent) => Object.assign(document.createElement("span"), { textContent })),
    );
  }
}

document.addEventListener("input", showDifferences);
window.addEventListener("pageshow", showDifferences);
