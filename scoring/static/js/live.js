// Polls for the page's live part, and says so when a request fails.

import { cutOff, reachable } from "./page.js";

const live = () => document.querySelector("[data-live]");
let timer;
let drawnAt = Date.now();
let failing = null;

function poll() {
  clearTimeout(timer);
  const part = live();
  if (!part || document.hidden) return;
  htmx.trigger(part, "poll");
  wait();
}

function wait() {
  const pace = live()?.dataset;
  if (!pace) return;
  const idle = Date.now() - drawnAt >= Number(pace.slowAfter) * 1000;
  clearTimeout(timer);
  timer = setTimeout(poll, Number(idle ? pace.slow : pace.live) * 1000);
}

function report(why) {
  if (failing === "unsent" && why === "unreachable") return;
  failing = why;
  document.documentElement.toggleAttribute("data-cut-off", why === "unreachable" || why === "unsent");
  const trouble = document.getElementById("trouble");
  if (!trouble) return;
  trouble.hidden = !why;
  trouble.textContent = why ? trouble.dataset[why] : "";
}

htmx.on("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  const wasFailing = failing;
  if (successful) report(null);
  else if (xhr.status) report(xhr.status === 404 ? "gone" : "failed");
  if (successful && wasFailing) document.dispatchEvent(new Event("reconnected"));
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) htmx.on(failure, () => report("unreachable"));

htmx.on("htmx:afterSwap", ({ target }) => {
  if (!target.matches("[data-live]")) return;
  drawnAt = Date.now();
  document.dispatchEvent(new Event("news"));
  wait();
});

document.addEventListener("cut-off", () => report("unreachable"));

// Following a link with no connection would trade a page that still works for an error page.
window.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  if (!link || event.defaultPrevented || !cutOff() || navigator.serviceWorker?.controller) return;
  event.preventDefault();
  if (await reachable()) location.assign(link.href);
  else report("unreachable");
});

// So would a form, and no kept page stands in for its answer.
let tried = false;
window.addEventListener("submit", async (event) => {
  if (event.defaultPrevented || !cutOff() || tried) return;
  event.preventDefault();
  tried = await reachable();
  if (tried) event.target.requestSubmit(event.submitter);
  else report("unsent");
  tried = false;
});

document.addEventListener("visibilitychange", poll);
window.addEventListener("pageshow", ({ persisted }) => (persisted ? poll() : wait()));
window.addEventListener("online", () => {
  report(null);
  document.dispatchEvent(new Event("reconnected"));
  poll();
});

// A round clock counts from the seconds that the server gave, as a phone's own time may be off.
const ends = new WeakMap();
function tick() {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    if (!ends.has(clock)) ends.set(clock, Date.now() + Number(clock.dataset.seconds) * 1000);
    const left = Math.max(0, Math.round((ends.get(clock) - Date.now()) / 1000));
    clock.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.over;
  }
}
htmx.onLoad(tick);
setInterval(tick, 1000);
