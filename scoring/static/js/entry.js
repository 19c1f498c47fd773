// The pad for entering a deal. It knows no rule: what is possible comes with each preview.
// Inputs are never redrawn, so a tap cannot be lost to a reply that arrives at the same moment.
"use strict";

(() => {
  const form = document.getElementById("entry");
  const preview = document.getElementById("preview");
  const all = (selector, within = form) => [...within.querySelectorAll(selector)];
  const pads = all("[data-pile]");
  const next = form.querySelector("[data-next]");
  const fieldOf = (input) => input.name.split("-")[1];
  const changed = () => form.dispatchEvent(new Event("change", { bubbles: true }));
  const NOTHING_KNOWN = { piles: {}, points: {}, totals: {}, rest: null, next: null };
  let state = NOTHING_KNOWN;

  function isGone(input, offer) {
    const field = fieldOf(input);
    if (field === "cards" || field === "spades") return !offer[field].includes(Number(input.value));
    return offer.gone.includes(input.value);
  }

  function apply(newState) {
    state = newState;
    for (const pad of pads) {
      const offer = state.piles[pad.dataset.pile];
      for (const input of all("input", pad)) {
        const gone = Boolean(offer) && isGone(input, offer);
        input.parentElement.classList.toggle("gone", gone);
        input.disabled = gone && !input.checked && !(offer.contested && input.type === "checkbox");
      }
    }
    for (const points of all("[data-points]")) points.textContent = state.points[points.dataset.points] ?? "";
    for (const total of all("[data-total]")) total.textContent = state.totals[total.dataset.total] ?? "";
    next.hidden = state.next === null;
    next.textContent = state.nextLabel;
    form.querySelector("[data-save]").hidden = !next.hidden;
    showSide();
  }

  function activePad() {
    return pads.length === 1 ? pads[0] : form.querySelector(`.pad--${form.elements.side.value}`);
  }

  function showSide() {
    const workedOut = String(state.rest) === form.elements.side.value;
    for (const pad of pads) pad.hidden = workedOut;
    form.querySelector(".worked-out")?.toggleAttribute("hidden", !workedOut);
    form.querySelector("[data-clear]").hidden = workedOut;
  }

  function showPage(pad, number) {
    all("[data-keys]", pad).forEach((keys, n) => keys.classList.toggle("keys--away", n !== number));
    all("[data-page]", pad).forEach((button, n) => button.setAttribute("aria-pressed", n === number));
  }

  function showChosenPages() {
    for (const pad of pads) {
      const number = all("[data-keys]", pad).findIndex((keys) => keys.querySelector(":checked"));
      if (number >= 0) showPage(pad, number);
    }
  }

  const actions = {
    page: (button) => showPage(button.closest(".pad"), Number(button.dataset.page)),
    step(button) {
      const input = button.parentElement.querySelector("input");
      input.value = Math.min(input.max, Math.max(input.min, Number(input.value) + Number(button.dataset.step)));
      changed();
    },
    next() {
      form.elements.side.value = state.next;
      changed();
    },
    clear() {
      for (const input of all("input", activePad())) input.checked = false;
      changed();
    },
    swap() {
      const [one, other] = pads.map((pad) => all("input", pad));
      one.forEach((input, n) => ([input.checked, other[n].checked] = [other[n].checked, input.checked]));
      showChosenPages();
      apply(NOTHING_KNOWN);
      changed();
    },
  };

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button:not(.outbox *)");
    const name = button && Object.keys(actions).find((action) => action in button.dataset);
    if (name) actions[name](button);
  });

  form.addEventListener("change", ({ target }) => {
    if (target.closest(".pick--card")) {
      // A point card is on both the pad and the grid of the pack.
      for (const twin of all(`[value="${target.value}"]`, target.closest(".pad"))) twin.checked = target.checked;
    }
    // Until the reply says otherwise, this tap may have made any count possible.
    for (const input of all("[type=radio]:disabled")) input.disabled = false;
    showSide();
  });

  const applyReply = () => apply(JSON.parse(preview.querySelector("[data-state]").dataset.state));
  preview.addEventListener("htmx:afterSwap", applyReply);
  function withoutPreview(why) {
    preview.textContent = why;
    apply(NOTHING_KNOWN);
  }
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    preview.addEventListener(failure, () => withoutPreview(preview.dataset.unreachable));
  }
  preview.addEventListener("htmx:beforeRequest", (event) => {
    if (!outbox.waitingBefore(form.elements.token.value)) return;
    event.preventDefault(); // the server would score this deal without them
    withoutPreview(preview.dataset.behind);
  });
  // The draft has been put back or cleared, or something has happened on another phone.
  form.addEventListener("refilled", () => {
    showChosenPages();
    apply(NOTHING_KNOWN);
    changed();
  });
  for (const event of ["news", "reconnected"]) document.addEventListener(event, changed);

  for (const input of all(".stepper input")) Object.assign(input, { readOnly: true, inputMode: "none", tabIndex: -1 });
  showChosenPages();
  applyReply();
})();
