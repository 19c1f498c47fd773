// A tap that did not get through is marked, and made again once the connection is back.

const unsent = new Map(); // the id of a button, and what its tap asked for

function mark() {
  for (const button of document.querySelectorAll(".tick")) {
    if (unsent.get(button.id) !== button.name) unsent.delete(button.id);
    button.classList.toggle("tick--unsent", unsent.has(button.id));
  }
}

htmx.on("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (!elt.matches(".tick") || xhr.status) return;
  unsent.set(elt.id, elt.name);
  mark();
});
htmx.onLoad(mark);
document.addEventListener("reconnected", () => {
  for (const id of unsent.keys()) document.getElementById(id)?.click();
});
