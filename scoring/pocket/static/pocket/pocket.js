// What every page of the pocket edition needs.

const HEARTBEAT = 10000; // browsers stop a worker that has been idle for 30 s
const SETTLE = 100; // a waking engine would hold up what the page still fetches

const wake = () => document.hidden || navigator.serviceWorker.controller?.postMessage("wake");
// A match's page goes on to fetch the pad, and says when it has it.
const fetchingPad = () => document.querySelector("html:not([data-spare-ready]) [data-spare]");
window.addEventListener("pageshow", () => fetchingPad() || setTimeout(wake, SETTLE));
document.addEventListener("spare-ready", wake, { once: true });
document.addEventListener("visibilitychange", wake);
setInterval(wake, HEARTBEAT);

// Chromium sends a download past the worker, to a host that has no such file.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download]:not([href^='blob:'])");
  if (!link) return;
  event.preventDefault();
  const reply = await fetch(link.href).catch(() => null);
  const name = reply?.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  if (!name) return location.assign(link.href); // to be told why
  const href = URL.createObjectURL(await reply.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
});

// Firefox asks the player, so only the pages that show the answer ask.
async function askToKeep() {
  const kept = await navigator.storage?.persist?.().catch(() => false);
  for (const part of document.querySelectorAll("[data-persisted]"))
    part.hidden = part.dataset.persisted !== String(Boolean(kept));
}
if (document.querySelector("[data-persisted]")) askToKeep();
