// The − and + beside a number.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step-by]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.stepBy));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
