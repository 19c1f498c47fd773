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

  // This page lives on until the next one answers, so it can still give up on it.
  let giveUp;
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-spare]");
    if (!link || event.ctrlKey || event.metaKey || !fetched) return;
    if (cutOff()) event.preventDefault();
    giveUp = setTimeout(() => location.assign(link.dataset.spare), cutOff() ? 0 : PATIENCE);
  });
  window.addEventListener("pagehide", () => clearTimeout(giveUp));

  // A failure here shows through the next poll, and the next change tries again.
  for (const event of ["news", "reconnected", "DOMContentLoaded"]) document.addEventListener(event, () => fetchAhead().catch(() => {}));
})();
