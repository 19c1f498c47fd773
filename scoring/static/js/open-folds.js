// When a live part is drawn again, what the reader had opened in it stays open.

let open = [];

htmx.on("htmx:beforeSwap", ({ target }) => {
  if (target.matches("[data-live]")) open = [...target.querySelectorAll("details[id][open]")].map((fold) => fold.id);
});
document.addEventListener("news", () => {
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
});
