// Turns the pages of lists that are too long for the screen. CSS columns do the dividing.

const SECONDS_PER_PAGE = 10;
let turns = 0;

function show() {
  for (const list of document.querySelectorAll("[data-pages]")) {
    const width = list.getBoundingClientRect().width;
    const pages = Math.max(1, Math.ceil((list.scrollWidth - 2) / width));
    list.scrollLeft = (turns % pages) * width;
    document.querySelector(`[data-page-of=${list.dataset.pages}]`).textContent =
      pages > 1 ? `${(turns % pages) + 1} / ${pages}` : "";
  }
}

setInterval(() => {
  turns += 1;
  show();
}, SECONDS_PER_PAGE * 1000);
htmx.onLoad(show);
window.addEventListener("resize", show);
