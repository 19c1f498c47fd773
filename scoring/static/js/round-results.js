// Enter and the arrows move between the totals of a round. After the last, Enter saves.
"use strict";

document.getElementById("results").addEventListener("keydown", (event) => {
  const boxes = [...document.querySelectorAll(".grid__sides input")];
  const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  const next = step && boxes.includes(event.target) && boxes[boxes.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  next.select();
  next.focus();
});
