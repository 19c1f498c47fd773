// What every page needs.

import "./language.js";
import "./live.js";
import "./installed.js";
import "./sharing.js";
import { locale } from "./page.js";

// The server knows only UTC.
htmx.onLoad((drawn) => {
  for (const time of drawn.querySelectorAll("time[datetime]")) {
    /** @type {Intl.DateTimeFormatOptions} */
    const style = { day: "numeric", month: "short" };
    if ("withTime" in time.dataset) Object.assign(style, { hour: "numeric", minute: "2-digit" });
    if ("withYear" in time.dataset) Object.assign(style, { month: "long", year: "numeric" });
    time.textContent = new Date(time.dateTime).toLocaleString(locale, style);
  }
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const link of drawn.querySelectorAll("a[data-in-zone]")) link.search = new URLSearchParams({ zone }).toString();
  for (const field of drawn.querySelectorAll("input[data-sends-zone]")) {
    field.value = zone;
    htmx.trigger(field, "zone");
  }
});

function closePopovers(except = null) {
  for (const popover of document.querySelectorAll(".popover[open]")) popover.open = popover === except;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const question = target.closest("[data-confirm]")?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  if (target.closest("[data-print]")) window.print();
  closePopovers(target.closest(".popover > summary")?.parentElement);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && closePopovers());

// Taps on twins that share a place count one, two, none. It runs before the page's own listeners.
document.addEventListener(
  "change",
  ({ target }) => {
    const twins = target.closest(".pick--twins")?.querySelectorAll("input") ?? [];
    for (const twin of twins) twin.checked &&= target.checked;
  },
  true,
);
