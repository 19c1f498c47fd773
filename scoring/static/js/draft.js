// Keeps what is tapped on the pad, and hands a finished deal to the outbox.
"use strict";

// After htmx has started, so that a draft that is put back gets its preview.
document.addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("entry");
  const preview = document.getElementById("preview");
  const { kind, token, replaces, side, seen } = form.elements;
  const isNew = kind.value === "piles" && !replaces;
  const tapped = () => [...form.elements].filter((input) => input.name && input.type !== "hidden");
  const FIRST_WAIT = 2000; // then the pad moves on, while the deal stays on its way
  let number = Number(form.dataset.number);
  let touched = false;
  let saving = false;

  const name = () => (replaces ? `edit/${replaces.value}` : kind.value === "own" ? `own/${number}/${side.value}` : `${kind.value}/${number}`);

  function turnTo(deal) {
    seen.value &&= Number(seen.value) + deal - number; // each waiting deal will move the revision
    number = deal;
    const heading = document.querySelector("[data-numbered]");
    document.title = heading.textContent = heading.dataset.numbered.replace("#", number);
    form.action = `${outbox.root}deals/${number}/enter/`;
    token.value = newToken();
    history.replaceState(null, "", "sparePad" in form.dataset ? `#${number}-${seen.value}` : location.href);
  }

  function fill(fields) {
    const chosen = new URLSearchParams(fields);
    for (const input of tapped()) {
      if (input.type === "number") input.value = chosen.get(input.name) ?? 0;
      else input.checked = chosen.getAll(input.name).includes(input.value);
    }
    if (chosen.has("token")) token.value = chosen.get("token");
    form.dispatchEvent(new Event("refilled"));
  }

  // With no preview, nothing else would say that a count was forgotten.
  function looksWhole() {
    const pads = [...form.querySelectorAll("[data-pile]")];
    const has = (pad, field) => pad.querySelector(`[name$="-${field}"]:checked`);
    const whole = (pad) => (form.elements.whole.checked ? has(pad, "listed") || has(pad, "empty") : has(pad, "cards") && has(pad, "spades"));
    return pads.filter(whole).length >= Math.max(1, pads.length - 1);
  }

  async function save(event) {
    if (kind.value === "own") {
      if (cutOff()) event.preventDefault();
      if (cutOff()) form.dispatchEvent(new Event("change", { bubbles: true })); // says so, or finds the way back
      else outbox.write("handed-in", name());
      return;
    }
    if (saving) return event.preventDefault();
    if (!looksWhole() && (cutOff() || outbox.waitingBefore(token.value))) {
      event.preventDefault();
      preview.textContent = form.dataset.incomplete;
      return;
    }
    if (!looksWhole() || !outbox.add(form, event.submitter)) return;
    event.preventDefault();
    saving = true;
    outbox.write(name(), null);
    const outcome = await Promise.race([outbox.flush(), new Promise((resolve) => setTimeout(resolve, FIRST_WAIT))]);
    if (outcome === "sent") return location.replace(outbox.root);
    if (outcome === "returned" && outbox.isFirst(token.value)) return outbox.open();
    saving = touched = false;
    outbox.show();
    if (!isNew) return;
    turnTo(Math.max(number, outbox.lastNumber()) + 1);
    fill([["side", form.querySelector("[name=side]").value]]);
  }

  form.addEventListener("submit", save);
  document.addEventListener("change", ({ isTrusted }) => {
    touched ||= isTrusted;
    if (touched && !saving) outbox.write(name(), [...new FormData(form)].filter(([key]) => key !== "csrfmiddlewaretoken"));
  });
  form.addEventListener("click", ({ target }) => (touched ||= Boolean(target.closest("[data-step], [data-clear], [data-swap]"))), true);
  document.addEventListener("outbox-sent", () => {
    if (saving) return;
    if (touched) form.dispatchEvent(new Event("change", { bubbles: true }));
    else location.replace(outbox.root);
  });
  window.addEventListener("pageshow", () => (saving = false));
  preview.addEventListener("htmx:configRequest", ({ detail }) => (detail.path = `${outbox.root}deals/${number}/preview/`));

  if ("sparePad" in form.dataset) {
    form.elements.csrfmiddlewaretoken.value = csrfToken();
    [number, seen.value] = (location.hash.match(/^#(\d+)-(\d+)$/)?.slice(1) ?? [1, 0]).map(Number);
  }
  if ("refused" in form.dataset) return;
  if ("sparePad" in form.dataset) turnTo(Math.max(number, outbox.lastNumber() + 1));
  else if (isNew && outbox.lastNumber() >= number) turnTo(outbox.lastNumber() + 1);
  const draft = outbox.read(name());
  touched = Boolean(draft);
  if (draft) fill(draft);
  else if (number !== Number(form.dataset.number) || "sparePad" in form.dataset) form.dispatchEvent(new Event("refilled"));
});
