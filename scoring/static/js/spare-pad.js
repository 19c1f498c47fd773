// The scoreboard keeps an entry pad in the browser's cache, which plain http allows too.
"use strict";

(() => {
  const PATIENCE = 2500;
  let fetched;

  async function fetchAhead() {
    const address = document.querySelector("[data-spare]")?.dataset.spare.split("#")[0];
    if (!address || address === fetched) return;
    const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
    const files = [...page.querySelectorAll("script[src], link[rel=stylesheet]")];
    await Promise.all(files.map(async (file) => (await fetch(file.getAttribute("src") ?? file.getAttribute("href"))).blob()));
    fetched = address;
    document.documentElement.setAttribute("data-spare-ready", "");
  }

  async function reachable() {
    if (!navigator.onLine) return false;
    const stop = new AbortController();
    setTimeout(() => stop.abort(), PATIENCE);
    return fetch("/healthz", { signal: stop.signal, cache: "no-store" }).then((reply) => reply.ok, () => false);
  }

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-spare]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    location.href = (await reachable()) ? link.href : link.dataset.spare;
  });

  // A failure here shows through the next poll, and the next change tries again.
  for (const event of ["news", "reconnected", "DOMContentLoaded"]) document.addEventListener(event, () => fetchAhead().catch(() => {}));
})();
