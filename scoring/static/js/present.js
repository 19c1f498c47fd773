// Counts the ticks on "Who is here?", and says at once when there are more than an evening holds.

const form = document.getElementById("present");
const count = document.getElementById("ticked");
const tooMany = document.getElementById("too-many");

function update() {
  const typed = [...form.querySelectorAll("textarea")].flatMap((area) => area.value.split(/[,;\t\n]/));
  const ticked = form.querySelectorAll("[name=here]:checked").length + typed.filter((name) => name.trim()).length;
  count.textContent = ticked ? `(${ticked})` : "";
  tooMany.hidden = ticked <= Number(tooMany.dataset.limit);
}

document.getElementById("everyone")?.addEventListener("click", () => {
  for (const box of form.querySelectorAll("[name=here]")) box.checked = true;
  update();
});
form.addEventListener("input", update);
window.addEventListener("pageshow", update);
