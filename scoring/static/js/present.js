// Counts the ticks on "Who is here?", and says at once when there are more than an evening holds.

const form = document.getElementById("present");
const count = document.getElementById("ticked");
const tooMany = document.getElementById("too-many");

function update() {
  const ticked = form.querySelectorAll("[name=here]:checked").length;
  count.textContent = ticked ? `(${ticked})` : "";
  tooMany.hidden = ticked <= Number(tooMany.dataset.limit);
}

form.addEventListener("input", update);
window.addEventListener("pageshow", update);
