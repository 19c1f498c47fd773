// What the home page sees to while there is a signal: updates, and the address without its last slash.

import { siteRoot } from "../js/page.js";

const notice = document.getElementById("failed-update");
const scope = new URL(siteRoot, location.href).href;

async function showFailure(query = "") {
  const cause = await (await fetch(`${scope}failed-update${query}`)).text();
  for (const part of notice.querySelectorAll("[data-cause]")) part.hidden = part.dataset.cause !== cause;
  notice.hidden = !cause;
}

async function update() {
  const registration = await navigator.serviceWorker.ready;
  await registration.update().catch(() => showFailure("?refused"));
}

// Only a Kasino Referee site lets a worker have that address. Elsewhere the browser keeps the host's redirect.
async function openWithoutSlash() {
  const address = siteRoot.slice(0, -1);
  if ("hasSite" in notice.dataset) await navigator.serviceWorker.register(`${scope}doorway.js`, { scope: address });
  else if (address) await fetch(address, { redirect: "manual" });
}

new BroadcastChannel(`kasino-pocket ${scope}`).onmessage = ({ data }) => data.failure && showFailure();
window.addEventListener("load", () => {
  const chores = navigator.onLine ? [showFailure, update, openWithoutSlash] : [showFailure];
  for (const chore of chores) chore().catch(() => {}); // the next visit tries again
});
