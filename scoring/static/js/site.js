// What every page needs.
"use strict";

// The server knows only UTC.
for (const time of document.querySelectorAll("time[datetime]")) {
  const style = { day: "numeric", month: "short" };
  if ("withTime" in time.dataset) Object.assign(style, { hour: "numeric", minute: "2-digit" });
  if ("withYear" in time.dataset) Object.assign(style, { month: "long", year: "numeric" });
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});
