// The start form: keeps its folded parts in step with what is typed and chosen.
"use strict";

(() => {
  const form = document.getElementById("start");

  function update() {
    for (const label of form.querySelectorAll("[data-name-of]")) {
      const name = form.elements[label.dataset.nameOf];
      label.textContent = name.value.trim() || name.placeholder;
    }
    const dealer = form.querySelector("[name=first_dealer]:checked");
    if (!dealer || getComputedStyle(dealer.parentElement).display === "none") {
      form.elements.first_dealer.value = "1";
    }
  }

  // The phone keyboard's Enter moves to the next empty name instead of sending half a form.
  form.querySelector(".names").addEventListener("keydown", (event) => {
    const names = [...form.querySelectorAll(".names input")];
    const empty = names.find((name) => name.offsetParent && !name.value.trim());
    if (event.key === "Enter" && empty) {
      event.preventDefault();
      empty.focus();
    }
  });

  function hasSlips(match) {
    try {
      const isSaved = (key) =>
        key.startsWith(`${match}/slip/`) && !["draft", "withdrawn"].includes(JSON.parse(localStorage[key]).state);
      return Object.keys(localStorage).some((key) => key === `${match}/outbox` || isSaved(key));
    } catch {
      return false; // storage is switched off
    }
  }

  window.addEventListener("pageshow", () => {
    for (const note of document.querySelectorAll("[data-outbox-of]")) note.hidden = !hasSlips(note.dataset.outboxOf);
  });
  form.addEventListener("input", update);
  window.addEventListener("pageshow", update);
})();
