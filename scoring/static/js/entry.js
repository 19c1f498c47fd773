// The pad for entering a deal. It knows no rule: what is possible comes with each preview.
// Inputs are never redrawn, so a tap cannot be lost to a reply that arrives at the same moment.
"use strict";

// `signal` ends its listening, when another pad takes its place on the page.
function makePad(signal) {
  const form = document.getElementById("entry");
  const preview = document.getElementById("preview");
  const ways = document.querySelector(".ways");
  const all = (selector, within = form) => [...within.querySelectorAll(selector)];
  const piles = all("[data-pile]").map((block) => block.dataset.pile);
  const next = form.querySelector("[data-next]");
  const { whole, typed, side } = form.elements;
  const twoSides = form.dataset.sides === "2";
  const NOTHING_KNOWN = { piles: {}, points: {}, totals: {}, rest: null, next: null };
  const needs = JSON.parse(form.dataset.needs);
  const COUNTS = needs.counts;
  let state = NOTHING_KNOWN;

  const changed = () => form.dispatchEvent(new Event("change", { bubbles: true }));
  const inputsOf = (pile) => all(`[name^="${pile}-"]`);
  const tapped = (name) => all(`[name="${name}"]:checked`);
  const untap = (name) => {
    for (const input of tapped(name)) input.checked = false;
  };
  const activePile = () => (piles.length === 1 ? piles[0] : `pile${side.value}`);
  const wayOf = (pile) => form.elements[`${pile}-way`];
  const isCounted = (pile) =>
    COUNTS.some((count) => tapped(`${pile}-${count}`).length) ||
    COUNTS.every((count) => tapped(`most-${count}`).length);
  const isListed = (pile) =>
    tapped(`${pile}-listed`).length + tapped(`${pile}-empty`).length > tapped(`${pile}-points`).length;
  const isTouched = (pile) =>
    inputsOf(pile).some((input) => input.checked) || Boolean(form.elements[`${pile}-bare`].value);

  const twinsOf = (input, name = input.name) => all(`[name="${name}"][value="${input.value}"]`);

  function isGone(input, offer) {
    const field = input.name.split("-")[1];
    if (COUNTS.includes(field)) return !offer[field].includes(Number(input.value));
    // Of twins that are still free here, the last ones are those that other piles hold.
    const free = twinsOf(input).filter((twin) => !twin.checked);
    return !input.checked && free.reverse().indexOf(input) < offer.gone.filter((card) => card === input.value).length;
  }

  function apply(newState) {
    state = newState;
    for (const pile of piles) {
      const offer = state.piles[pile];
      for (const input of inputsOf(pile).filter(({ type }) => type !== "hidden")) {
        const gone = Boolean(offer) && isGone(input, offer);
        if (!input.matches(".twin")) input.parentElement.classList.toggle("gone", gone);
        input.disabled = gone && !input.checked && !(offer.contested && input.type === "checkbox");
      }
    }
    for (const points of all("[data-points]")) points.textContent = state.points[points.dataset.points] ?? "";
    for (const total of all("[data-total]")) total.textContent = state.totals[total.dataset.total] ?? "";
    for (const sweeps of all("[data-sweeps]")) sweeps.hidden = Boolean(state.sweepsStopped);
    for (const note of all("[data-sweeps-stopped]")) note.hidden = !state.sweepsStopped;
    for (const note of all("[name=stopped]")) note.value = state.sweepsStopped ? "on" : "";
    next.hidden = state.next === null;
    next.textContent = state.nextLabel;
    form.querySelector("[data-save]").hidden = !next.hidden;
    showSide();
  }

  function showSide() {
    const workedOut = String(state.rest) === side.value && !isTouched(activePile());
    for (const block of all("[data-entered]")) block.hidden = workedOut;
    form.querySelector(".worked-out")?.toggleAttribute("hidden", !workedOut);
    form.querySelector("[data-clear]").hidden = workedOut;
    for (const mark of all("[data-tie]")) mark.hidden = tapped(mark.dataset.tie).length < 2;
  }

  const showPage = (pages, number) => {
    for (const [n, keys] of all("[data-keys]", pages).entries()) keys.classList.toggle("keys--away", n !== number);
  };

  function showChosenPages() {
    for (const pages of all("[data-pages]")) {
      const keys = all("[data-keys]", pages);
      showPage(
        pages,
        keys.indexOf(keys.find((page) => page.querySelector(":checked")) ?? pages.querySelector("[data-likely]")),
      );
    }
  }

  // A pile is read the way that it was tapped in. Only where it has both does the view decide.
  function noteWay(pile, target) {
    const view = whole.checked ? "listed" : "counted";
    if (isCounted(pile) !== isListed(pile))
      wayOf(pile).value = isCounted(pile) ? "counted" : whole.checked ? "listed" : "either";
    else if (isCounted(pile) || target !== whole || !whole.checked) wayOf(pile).value = view;
  }

  function showPileAsTapped() {
    const pile = activePile();
    if (wayOf(pile).value && isTouched(pile)) whole.checked = wayOf(pile).value === "listed";
  }

  const actions = {
    page(button) {
      const pages = button.closest("[data-pages]");
      showPage(pages, Number(button.dataset.page));
      pages.querySelector("[data-keys]:not(.keys--away) button").focus({ preventScroll: true });
    },
    step(button) {
      const input = button.parentElement.querySelector("input");
      input.value = Math.min(input.max, Math.max(input.min, Number(input.value) + Number(button.dataset.step)));
      changed();
    },
    next() {
      if (state.bare && !isTouched(activePile())) form.elements[`${activePile()}-bare`].value = "on";
      side.value = state.next;
      scrollTo(0, 0); // to the name and the point cards, on a pad that is taller than the screen
      showPileAsTapped();
      changed();
    },
    clear() {
      const pile = activePile();
      const alone = !piles.some((other) => other !== pile && isTouched(other));
      const inputs = typed?.checked
        ? all(".by-points input")
        : [...inputsOf(pile), ...(alone || !isTouched(pile) ? all("[name^=most-]") : [])];
      for (const input of inputs)
        Object.assign(input, ["hidden", "text"].includes(input.type) ? { value: "" } : { checked: false });
      changed();
    },
    swap() {
      const [one, other] = piles.map(inputsOf);
      one.forEach((input, n) => {
        const held = input.type === "hidden" ? "value" : "checked";
        [input[held], other[n][held]] = [other[n][held], input[held]];
      });
      showPileAsTapped();
      refresh();
    },
  };

  form.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const name = button && Object.keys(actions).find((action) => action in button.dataset);
    if (name) actions[name](button);
  });

  // Before the preview is asked for and the draft is kept, which listen further up.
  function onTap({ target }) {
    const [owner, field] = target.name?.split("-") ?? [];
    const pile = activePile();
    if (field === "points" || field === "listed") {
      // A point card is on both the pad and the grid of the pack.
      const held = twinsOf(target).filter((twin) => twin.checked).length;
      const elsewhere = twinsOf(target, `${owner}-${field === "points" ? "listed" : "points"}`);
      for (const [n, twin] of elsewhere.entries()) twin.checked = n < held;
    }
    // Between two sides a count says who has most, so the one takes the place of the other.
    if (twoSides && COUNTS.includes(field)) untap(owner === "most" ? `${pile}-${field}` : `most-${field}`);
    if (owner === "side") showPileAsTapped();
    else if (target === whole || owner === "most" || owner === pile) noteWay(pile, target);
    if (ways.contains(target)) {
      if (typed && target !== typed && target.checked) typed.checked = false;
      ways.open = false;
    }
    // Until the reply says otherwise, this tap may have made any count possible.
    for (const input of all("[type=radio]:disabled")) input.disabled = false;
    showSide();
  }
  for (const part of [form, ways]) part.addEventListener("change", onTap);
  document.addEventListener("click", ({ target }) => ways.contains(target) || (ways.open = false), { signal });

  // With no preview, nothing else would say that something was forgotten.
  function lack() {
    if (typed?.checked)
      return all("[data-typed]").every((input) => /\d/.test(input.value)) ? "" : preview.dataset.untyped;
    const has = (pile, count) => tapped(`${pile}-${count}`).length || tapped(`most-${count}`).length;
    const listed = (pile) =>
      (wayOf(pile).value ? wayOf(pile).value !== "counted" : whole.checked) &&
      tapped(`${pile}-listed`).length + tapped(`${pile}-empty`).length;
    const done = piles.filter(
      (pile) =>
        listed(pile) || (COUNTS.every((count) => has(pile, count)) && (isTouched(pile) || pile === activePile())),
    );
    const needed = form.elements.check?.checked ? piles.length : needs.piles;
    if (done.length < needed && !accepts()) return preview.dataset.incomplete;
    return needs.lastCapture && form.elements.last_capture.value === "" ? preview.dataset.noLastCapture : "";
  }

  let offeredRest = false; // outlasts the connection
  const accepts = () => offeredRest && !isTouched(activePile());

  function applyReply() {
    apply(JSON.parse(preview.querySelector("[data-state]").dataset.state));
    offeredRest = state.accepts;
    form.dispatchEvent(new CustomEvent("previewed", { detail: state }));
  }

  function withoutPreview(why, fault = "") {
    preview.replaceChildren(
      Object.assign(document.createElement("p"), {
        className: fault ? "status__fault" : "quiet",
        textContent: fault || why,
      }),
    );
    apply(NOTHING_KNOWN);
    form.dispatchEvent(new CustomEvent("previewed", { detail: null }));
  }

  // The draft has been put back or cleared, or the piles have changed places.
  function refresh() {
    showChosenPages();
    apply(NOTHING_KNOWN);
    changed();
  }

  preview.addEventListener("htmx:afterSwap", applyReply);
  for (const event of ["news", "reconnected"]) document.addEventListener(event, changed, { signal });
  for (const input of all(".stepper input")) Object.assign(input, { readOnly: true, inputMode: "none", tabIndex: -1 });
  for (const pile of piles) wayOf(pile).disabled = false;
  showChosenPages();

  return {
    form,
    preview,
    changed,
    refresh,
    applyReply,
    withoutPreview,
    lack,
    accepts,
    forgetOffer: () => (offeredRest = false),
  };
}
