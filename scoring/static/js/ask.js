// The referee's page: asks again after each tap, and keeps the question in the address.
"use strict";

(() => {
  const form = document.getElementById("ask");
  const verdict = document.getElementById("verdict");

  form.addEventListener("change", ({ target }) => {
    if (target.closest("[data-on-request]") || (target.name === "zone" && !carryOver(target.value))) return;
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

  // A card either takes or builds, so the cards that it names go along between those two tabs.
  function carryOver(zone) {
    const named = [...form.querySelectorAll(`[name=${{ take: "build", build: "take" }[zone]}]:checked`)];
    for (const input of named) {
      input.checked = false;
      const free = form.querySelector(`[name=${zone}][value="${input.value}"]:not(:checked)`);
      if (free) free.checked = true;
    }
    return named.length;
  }

  function mark() {
    const used = new Set([...form.querySelectorAll(".picker :checked")].map((input) => input.value));
    for (const count of form.querySelectorAll("[data-count]")) {
      count.textContent = String(form.querySelectorAll(`[name=${count.dataset.count}]:checked`).length || "");
    }
    for (const input of form.querySelectorAll(".picker:not(.picker--play) input")) {
      const played = input.value === form.elements.play.value && !input.closest(".pick--twins");
      input.parentElement.classList.toggle("gone", played);
      input.parentElement.classList.toggle("elsewhere", used.has(input.value));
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
