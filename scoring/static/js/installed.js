// What a browser allows only over https: pages kept for later, and a screen that stays on.
"use strict";

(async () => {
  if (!window.isSecureContext) return;

  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {}); // refused on low battery
  if (location.pathname.startsWith("/m/") || document.querySelector("[data-stay-awake]")) {
    document.addEventListener("visibilitychange", stayAwake);
    stayAwake();
  }

  const workers = navigator.serviceWorker;
  if (!(await workers?.register("/worker.js").catch(() => null))) return;
  workers.onmessage = () => document.documentElement.setAttribute("data-kept", "");
  // The kept copy follows the score, without asking the server for the page again.
  document.addEventListener("news", async () => {
    const pages = await caches.open("pages");
    const copy = new Response(`<!DOCTYPE html>${document.documentElement.outerHTML}`, { headers: { "Content-Type": "text/html; charset=utf-8" } });
    if (document.querySelector(".totals") && (await pages.match(location.href, { ignoreVary: true }))) await pages.put(location.href, copy);
  });
  const linked = [...document.querySelectorAll("[data-keep-offline], [data-spare]")].map((link) => link.dataset.spare ?? link.href);
  (await workers.ready).active.postMessage(["/", "/rules/?game=karusele", "/rules/?game=kasino", location.href, ...linked]);
})();
