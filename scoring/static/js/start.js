// The start form: keeps its folded parts in step with what is typed and chosen.

import { departureOf, showDifferences } from "./house-rules.js";
import { cutOff } from "./page.js";

const form = document.getElementById("start");

function update() {
  for (const label of form.querySelectorAll("[data-name-of]")) {
    const name = form.elements[label.dataset.nameOf];
    label.textContent = name.value.trim() || name.placeholder;
  }
  const dealer = form.querySelector("[name=first_dealer]:checked");
  if (!dealer || getComputedStyle(dealer.parentElement).display === "none") {
    form.elements.first_dealer.value = "1";
  }
  showFoldedChoices();
}

// Nothing that is folded away may take part in the match unseen.
function showFoldedChoices() {
  showDifferences();
  const game = form.querySelector("[name=game]:checked")?.parentElement;
  const rules = [...form.querySelectorAll(".start__rules")].find((one) => getComputedStyle(one).display !== "none");
  const choices = [rules?.querySelector("[data-differences]").textContent];
  if (game?.closest(".start__more")) choices.unshift(game.querySelector(":scope > b").textContent);
  form.querySelector("[data-all-differences]").textContent = choices.filter(Boolean).join(" · ");
}

// The referee and the rulebook, at the foot of the page, are for the game that is chosen here.
function pointLinksAtTheGame() {
  const game = form.elements.game.value;
  const query = new URLSearchParams({ game });
  for (const input of form.querySelectorAll(`[name^="${game}-"][data-departure]`)) {
    if (departureOf(input) && input.validity.valid) query.set(input.name.slice(game.length + 1), input.value);
  }
  // Every game has room for these. The rulebooks that are kept for use offline are those for two.
  const players = form.elements.line_up.value;
  if (["3", "4", "pairs"].includes(players) && !cutOff()) query.set("players", players);
  for (const link of document.querySelectorAll(".jobs a[href*='?']")) link.search = query.toString();
}

// The phone keyboard's Enter moves to the next empty name instead of sending half a form.
form.querySelector(".names").addEventListener("keydown", (event) => {
  const names = [...form.querySelectorAll(".names input")];
  const empty = names.find((name) => name.offsetParent && !name.value.trim());
  if (event.key === "Enter" && empty) {
    event.preventDefault();
    empty.focus();
  }
});

// Typing takes the place of a name from the last match.
form.querySelector(".names").addEventListener("click", ({ target }) => {
  const isOffered = target.matches("input") && target.value === target.defaultValue && !("tapped" in target.dataset);
  if (!isOffered) return;
  target.dataset.tapped = ""; // a second tap places the caret, to mend a spelling
  target.select();
});

form.addEventListener("input", update);
form.addEventListener(
  "input",
  ({ target }) => target.matches("[name=game], [name=line_up], .rules *") && pointLinksAtTheGame(),
);
window.addEventListener("pageshow", () => {
  update();
  const isAsDrawn = form.querySelector("[name=game]:checked")?.defaultChecked && !location.search;
  if (!isAsDrawn) pointLinksAtTheGame();
});
