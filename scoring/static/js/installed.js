// What a browser allows only over https: pages kept for later, and a screen that stays on.

import { inPocket, siteRoot } from "./page.js";

const root = document.documentElement;
let lock;

async function stayAwake() {
  if (document.hidden || (lock && !lock.released)) return;
  lock = await navigator.wakeLock?.request("screen").catch(() => lock); // refused on low battery
}

async function keepPages(workers) {
  if (!(await workers?.register("/worker.js").catch(() => null))) return;
  const tell = async (message) => (await workers.ready).active.postMessage({ language: root.lang, ...message });
  workers.onmessage = () => root.setAttribute("data-kept", "");

  // The kept copy follows the score, without asking the server for the page again.
  function keepAsShown() {
    if (document.querySelector(".board")) tell({ address: location.href, html: `<!DOCTYPE html>${root.outerHTML}` });
  }
  document.addEventListener("news", () => setTimeout(keepAsShown)); // once the other listeners have drawn

  function keepForLater() {
    const links = [...document.querySelectorAll("[data-keep-offline], [data-spare]")];
    tell({ addresses: [location.href, ...links.map((link) => link.dataset.spare ?? link.dataset.keepOffline)] });
  }
  if (workers.controller) workers.addEventListener("controllerchange", keepForLater); // an upgrade
  keepForLater();
}

if (window.isSecureContext) {
  if (location.pathname.startsWith(`${siteRoot}m/`) || document.querySelector("[data-stay-awake]")) {
    // Safari grants it only after a tap, and sends no click for a tap on plain text.
    for (const event of ["visibilitychange", "pointerup", "click"]) document.addEventListener(event, stayAwake, true);
    stayAwake();
  }
  if (!inPocket) keepPages(navigator.serviceWorker);
}
