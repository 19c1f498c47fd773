// Draws the pad from its state. Controls are never replaced, so a tap cannot be lost to a redraw.

import { element, setText, signed } from "../page.js";
import { pileBefore, usualPoints } from "./actions.js";
import { drawTable, faceOf } from "./draw-table.js";
import { pointsOf, shareOf } from "./points.js";
import { isBlank, isComplete, isReview, mainButton, overCounted, pendingPiles } from "./steps.js";
import { COUNTS, sum } from "./taps.js";
import { agreeing, counted, describeCounts, fill, nameOf, words } from "./words.js";

export function draw(pad) {
  const { form, step, taps, answer } = pad;
  const added = pointsOf(taps, pad.start);
  const score = answer?.points && !answer.isStale ? { ...added, points: answer.points, sure: true } : added;
  holdKeypad(form, step);
  form.dataset.step = step.name;
  for (const part of form.querySelectorAll("[data-steps]")) {
    part.hidden = !part.dataset.steps.split(" ").includes(step.name);
  }
  drawTop(pad);
  drawTable(pad);
  for (const row of form.querySelectorAll(".pile")) drawRow(pad, row, score);
  for (const note of form.querySelectorAll("[data-sweeps-stopped]")) {
    note.hidden = !pad.start.sweepsStopped || step.name !== "pile";
  }
  for (const input of form.querySelectorAll(".adjust input")) {
    if (input.value !== taps.get(input.name)) input.value = taps.get(input.name);
  }
  drawAdjusted(pad);
  drawWhoHasMost(pad);
  drawStatus(pad, score);
  drawButtons(pad);
}

// Typed points are the whole of a deal, so an adjustment that was given earlier is not added to them.
function drawAdjusted({ form, step, taps }) {
  const adjusted = taps.sides.filter((side) => taps.adjustmentOf(side));
  form.querySelector("[data-adjusted]").hidden = step.name !== "pile" || !adjusted.length;
  const reminder = form.querySelector("[data-type-adjusted]");
  reminder.hidden = step.name !== "typed" || !adjusted.length;
  const amounts = adjusted.map((side) => `${nameOf(side)} ${signed(taps.adjustmentOf(side))}`);
  setText(reminder.querySelector("b"), amounts.join(", "));
}

function drawTop(pad) {
  const { taps, step, number } = pad;
  const title = taps.kind === "claim" ? words().claimTitle : fill(words().deal, { number: number || "?" });
  const goesPileByPile = ["pile", "whole"].includes(step.name) && taps.kind === "piles" && !taps.isOneOrTheOther;
  let detail = "";
  if (step.name === "count") {
    detail = fill(words().inAll, { number: counted(words()[step.count], taps.worths.prizes[step.count].whole) });
  } else if (goesPileByPile && !isReview(pad)) {
    detail = fill(words().pileOf, { number: taps.sides.indexOf(taps.side) + 1, total: taps.sides.length });
  }
  setText(document.querySelector("title"), title);
  setText(document.querySelector("[data-heading]"), detail ? `${title} · ${detail}` : title);

  const leaves = step.name === "typed" || (step.name === "pile" && !pileBefore(pad));
  document.querySelector("[data-leave]").hidden = !leaves;
  document.querySelector(".top [data-do=back]").hidden = leaves;

  const isDeal = taps.kind === "piles";
  const offered = {
    adjust: isDeal && !taps.isTyped && step.name !== "adjust",
    count: !taps.isTyped,
    wholePile: !taps.isTyped && step.name !== "whole" && taps.side !== taps.rest && !step.token,
    checkAll: isDeal && !taps.isTyped && taps.rest !== null,
    leaveRest: isDeal && !taps.isTyped && taps.rest === null,
    typePoints: isDeal && !taps.isTyped,
    swap: isDeal && taps.sides.length === 2,
    clear: true,
  };
  for (const item of document.querySelectorAll(".popover [data-do]"))
    item.parentElement.hidden = !offered[item.dataset.do];
}

function isChosen(pad, side) {
  const { taps, step } = pad;
  if (step.name === "nothing" || isReview(pad)) return false;
  if (!step.token) return side === taps.side;
  return taps.prizes.includes(step.token) ? taps.ownersOf(step.token).includes(side) : side === step.holder;
}

function drawRow(pad, row, score) {
  const { taps, step, start } = pad;
  const { side } = row.dataset;
  const isRest = side === taps.rest;
  const pending = pendingPiles(taps);
  row.hidden = taps.kind === "own" && side !== taps.side && !isRest && !step.token;
  row.querySelector(".pile__name").setAttribute("aria-pressed", String(isChosen(pad, side)));

  // Until the other piles are in, the rest would seem to hold their cards too.
  const couldGoFirst = isRest && taps.isOneOrTheOther && step.name === "pile" && isBlank(taps);
  const isKnown = isRest ? !pending.length && !couldGoFirst : taps.entered.includes(side) && !pending.includes(side);
  const cards = isKnown ? taps.pointCardsOf(side) : [];
  const prizes = couldGoFirst ? [] : taps.prizes.filter((prize) => taps.ownersOf(prize).includes(side));
  drawChips(pad, row.querySelector(".pile__chips"), [...cards, ...prizes]);
  row.querySelector(".pile__instead").hidden = !couldGoFirst;

  let note = describeCounts(taps, side);
  if (isRest && note && taps.isOneOrTheOther) note = `${words().theRest}: ${note}`;
  else if (isRest && side !== taps.side) note ||= agreeing(words().getsTheRest, side);
  else if (side === pending[0]) note ||= words().next;
  const adjusted = taps.adjustmentOf(side);
  const adjustment = adjusted ? fill(adjusted < 0 ? words().penalty : words().bonus, { number: signed(adjusted) }) : "";
  setText(row.querySelector(".pile__note"), [note, adjustment].filter(Boolean).join(", "));

  const points = score.points[side];
  const showsPoints = isKnown || (!isRest && points > 0 && taps.kind !== "claim");
  setText(row.querySelector(".pile__points"), showsPoints ? signed(points) + (score.sure ? "" : "…") : "");

  const sweeps = row.querySelector(".sweeps");
  if (!sweeps) return;
  const made = taps.sweepsOf(side);
  sweeps.hidden = start.sweepsStopped || Boolean(step.token) || (taps.kind === "own" && side !== taps.side);
  sweeps.classList.toggle("sweeps--some", made > 0);
  sweeps.querySelector("[data-do=dropSweep]").hidden = made === 0;
  const label = made ? `${counted(words().sweeps, made)} +` : words().addSweep;
  setText(sweeps.querySelector("[data-do=addSweep] span"), label);
}

// Chips that stay are left in place, because laying them all out again would hold up a slow phone.
function drawChips({ form, taps }, list, held) {
  const order = [...form.querySelectorAll("[data-do=token]")].map((button) => button.value);
  const tokens = [...held].sort((one, other) => order.indexOf(one) - order.indexOf(other));
  const chips = list.children;
  for (const chip of [...chips]) if (!tokens.includes(chip.dataset.token)) chip.remove();
  for (const [place, token] of tokens.entries()) {
    if (chips[place]?.dataset.token !== token) list.insertBefore(chipOf(form, token), chips[place] ?? null);
    chips[place].classList.toggle("chip--tied", taps.prizes.includes(token) && taps.ownersOf(token).length > 1);
  }
  // With two packs, a pile that has lost one of two twins still has both chips here.
  while (chips.length > tokens.length) list.lastElementChild.remove();
}

function chipOf(form, token) {
  const chip = element("span", { className: "chip" });
  chip.dataset.token = token;
  chip.append(faceOf(form, token));
  return chip;
}

function describeTie(worth, owners) {
  const { points, pot } = shareOf(worth, owners, 0);
  if (pot) return words().tieCarries;
  return points ? `${words().tied}: ${counted(words().each, points)}` : words().isATie;
}

// Who has the most, once the counts are in.
function drawWhoHasMost({ form, taps, step }) {
  const isDecided = step.name === "count" && taps.prizes.length && taps.isCounted(step.count) && !overCounted(taps);
  const [leader, ...level] = isDecided ? taps.ownersOf(step.count) : [];
  let verdict = "";
  if (level.length) verdict = describeTie(taps.worths.prizes[step.count], level.length + 1);
  else if (leader) verdict = fill(agreeing(words().hasTheMost, leader), { side: nameOf(leader) });
  setText(form.querySelector(".has-most"), verdict);
}

// What the pad can tell by itself, at once and with no connection.
function ownLines(pad, score) {
  const { form, taps, step, start } = pad;
  const lines = [];
  if (taps.isTyped) {
    const [given, usual] = [sum(Object.values(score.points)), usualPoints(pad)];
    const isUnusual = isComplete(taps) && pad.isCutOff && given !== usual;
    return isUnusual ? [["warning", fill(words().unusual, { given, usual })]] : [];
  }
  const tooMany = overCounted(taps);
  if (tooMany) return [["fault", fill(words().tooMany, { number: taps.worths.prizes[tooMany].whole })]];
  if (step.name === "count") return [];
  const carried = COUNTS.filter((count) => score.pots[count] > start.pots[count]);
  for (const count of carried.filter((one) => !step.token || step.token === one)) {
    lines.push(["note", fill(words().carriesOver, { prize: faceOf(form, count).textContent })]);
  }
  if (!score.sure && pad.isCutOff) lines.push(["note", words().unsure]);
  return lines;
}

function drawStatus(pad, score) {
  const { answer, refusal, step } = pad;
  const lines = ownLines(pad, score);
  if (answer && step.name !== "count") {
    lines.push(...answer.faults.map((text) => ["fault", text]));
    lines.push(...answer.warnings.map((text) => ["warning", text]));
    lines.push(...answer.notes.map((text) => ["note", text]));
    if (answer.verdict) lines.push(["verdict", answer.verdict]);
  }
  if (refusal && !lines.some(([, text]) => refusal.includes(text))) lines.unshift(["fault", refusal]);
  const status = document.getElementById("status");
  if (status.textContent === lines.map(([, text]) => text).join("")) return;
  status.replaceChildren(
    ...lines.map(([kind, textContent]) => element("p", { className: `status__${kind}`, textContent })),
  );
}

function drawButtons(pad) {
  const { form, step, taps } = pad;
  const main = mainButton(pad);
  const button = form.querySelector("[data-main]");
  button.hidden = !main && step.name === "who";
  button.disabled = !main;
  setText(button, main?.label ?? words().button.next);
  button.toggleAttribute("data-save", Boolean(main?.save));
  button.classList.toggle("button--onward", Boolean(main?.side));
  const isFirstQuestion =
    step.name === "pile" && (taps.isOneOrTheOther || !taps.sides.some((side) => taps.isGiven(side)));
  form.querySelector(".pad__buttons [data-do=typePoints]").hidden = !(isFirstQuestion && isBlank(taps));
  if (step.name !== "who") return;
  const isMajority = COUNTS.includes(step.token);
  const canTie = isMajority && Object.keys(taps.worths.prizes[step.token].ties).length > 0;
  form.querySelector("[data-do=tie]").hidden = !canTie;
  Object.assign(form.querySelector("[data-count-them]"), { hidden: !isMajority, value: step.token });
}

// The keys fill the room that there is, until one is tapped. After that a warning must not move them.
function holdKeypad(form, step) {
  const keypad = form.querySelector(".keypad");
  const wasTurned = keypad.dataset.width !== String(innerWidth);
  keypad.dataset.width = String(innerWidth);
  if (form.dataset.step !== step.name || keypad.hidden || wasTurned) keypad.style.flex = "";
  else if (keypad.offsetHeight) keypad.style.flex ||= `0 0 ${keypad.offsetHeight}px`;
}
