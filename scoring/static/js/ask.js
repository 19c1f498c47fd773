// The referee's page: asks again after each tap, and keeps the question in the address.
"use strict";

(() => {
  const form = document.getElementById("ask");
  const verdict = document.getElementById("verdict");

  form.addEventListener("change", ({ target }) => {
    if (target.name === "zone" || target.closest("[data-on-request]")) return;
    if (target.name === "play" && !form.querySelector("[name=build]:checked")) {
      form.elements.zone.value = "take";
      form.querySelector(`[name=take][value="${target.value}"]`).focus({ preventScroll: true });
    }
    mark();
    verdict.classList.add("stale");
    htmx.trigger(verdict, "ask");
  });

  // Arrow keys would choose a card and leave its tab at once, so they only move the focus.
  form.querySelector(".picker--play").addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const cards = [...form.elements.play];
    cards.at((cards.indexOf(event.target) + step) % cards.length).focus();
  });

  function mark() {
    for (const count of form.querySelectorAll("[data-count]")) {
      count.textContent = form.querySelectorAll(`[name=${count.dataset.count}]:checked`).length || "";
    }
    for (const input of form.querySelectorAll(".picker:not(.picker--play) input")) {
      input.parentElement.classList.toggle("gone", input.value === form.elements.play.value);
    }
  }

  verdict.addEventListener("htmx:afterSwap", () => {
    const banner = verdict.querySelector("[data-address]");
    verdict.classList.remove("stale");
    history.replaceState(null, "", banner.dataset.address);
    document.getElementById("spoken").textContent = banner.textContent;
  });

  document.addEventListener("reconnected", () => htmx.trigger(verdict, "ask"));
  mark();
})();
