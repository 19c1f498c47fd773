// Two taps make a pair. Untapping a member leaves a gap for the next tap, so no other pair changes.

import { element } from "./page.js";

const GAP = "0";
const form = document.getElementById("pairing");
const list = document.getElementById("pairs");
const order = form.querySelector("[name=order]");
const boxes = new Map([...form.querySelectorAll("[name=members]")].map((box) => [box.value, box]));

function placesAfterTaps() {
  const places = order.value.split(" ").map((member) => (boxes.get(member)?.checked ? member : GAP));
  for (const [member, box] of boxes) {
    if (!box.checked || places.includes(member)) continue;
    const gap = places.indexOf(GAP);
    places[gap < 0 ? places.length : gap] = member;
  }
  return places;
}

function update() {
  const places = placesAfterTaps();
  const pairs = [];
  for (let first = 0; first < places.length; first += 2) pairs.push([places[first], places[first + 1] ?? GAP]);
  const begun = pairs.filter((pair) => pair.some((member) => member !== GAP));
  order.value = begun.flat().join(" ");

  for (const [member, box] of boxes) {
    const number = begun.findIndex((pair) => pair.includes(member)) + 1;
    box.labels[0].dataset.pair = number ? String(number) : "";
  }
  const nameOf = (member) => boxes.get(member)?.labels[0].textContent.trim() ?? "…";
  const lines = begun.map((pair) => pair.map(nameOf).join(` ${list.dataset.joiner} `));
  list.replaceChildren(...lines.map((textContent) => element("li", { textContent })));
}

form.addEventListener("input", update);
window.addEventListener("pageshow", update);
