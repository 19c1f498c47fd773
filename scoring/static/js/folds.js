// The folds of a tournament's or a club's live pages.

// When a live part is drawn again, what the reader had opened in it stays open.
let open = [];

htmx.on("htmx:beforeSwap", ({ target }) => {
  if (target.matches("[data-live]")) open = [...target.querySelectorAll("details[id][open]")].map((fold) => fold.id);
});
document.addEventListener("news", () => {
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
});

// Long standings come without their reasons. Opening a line fetches them from the entrant's page.
document.addEventListener(
  "toggle",
  ({ target: fold }) => {
    const why = fold.open && fold.querySelector("[data-why]:empty");
    if (why) htmx.ajax("GET", fold.querySelector("a").href, { source: why, target: why, select: ".why > *" });
  },
  true,
);
