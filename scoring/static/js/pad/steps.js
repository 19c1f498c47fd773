// Which question the pad asks, and where its main button leads.
//
// A step is one question. By its name:
//   pile, whole   what a side has, as tokens or on the whole pack
//   who, tie      who has `token`, which was `holder`'s, or who tied for it
//   count, typed  the numbers of `count`, or the points, on a keypad that types into `field`
//   adjust        who gets a penalty or a bonus
//   nothing       whether to save though nothing is tapped

import { COUNTS, sum } from "./taps.js";
import { fill, nameOf, words } from "./words.js";

// Each side whose number is typed in this step, with its field.
export function boxesOf(taps, step) {
  if (step.name === "typed") return taps.sides.map((side) => ({ side, field: `typed-${side}` }));
  return taps.entered.map((side) => ({ side, field: taps.pileField(side, step.count) }));
}

function emptyBoxes(taps, step) {
  const isEmpty = ({ side, field }) => (step.count ? taps.countOf(side, step.count) : taps.number(field)) === null;
  return boxesOf(taps, step).filter(isEmpty);
}

// The first key in a box takes the place of what stood there.
export const inBox = (step, field) => ({ ...step, field, replaces: true });

function keypadStep(taps, step) {
  const box = emptyBoxes(taps, step)[0] ?? boxesOf(taps, step)[0];
  return inBox(step, box.field);
}

export const countStep = (taps, count) => keypadStep(taps, { name: "count", count });

export function pileStep(taps) {
  if (taps.isTyped) return keypadStep(taps, { name: "typed" });
  return { name: taps.isWhole(taps.side) ? "whole" : "pile" };
}

// With three sides or more, the rest's pile ends as a view of the whole deal, where any token can be moved.
export const isReview = ({ taps, step, restAgreed }) =>
  restAgreed && step.name === "pile" && taps.side === taps.rest && !pendingPiles(taps).length;

// Round the table from the side that is being asked.
export function pendingPiles(taps) {
  const seat = taps.sides.indexOf(taps.side);
  const others = [...taps.sides.slice(seat + 1), ...taps.sides.slice(0, seat)];
  return others.filter((side) => taps.entered.includes(side) && !taps.isGiven(side));
}

function openQuestions(taps) {
  if (taps.acceptsRest) return [];
  if (taps.kind === "claim") return COUNTS.filter((count) => !taps.isCounted(count)).map((one) => countStep(taps, one));
  const open = taps.prizes.filter((prize) => !taps.isCounted(prize) && !taps.ownersOf(prize).length);
  return open.map((prize) => (taps.mustBeCounted(prize) ? countStep(taps, prize) : { name: "who", token: prize }));
}

export function isComplete(taps) {
  if (taps.isTyped) return !emptyBoxes(taps, { name: "typed" }).length;
  return !pendingPiles(taps).length && !openQuestions(taps).length && !overCounted(taps);
}

// The count, if any, in which the piles hold more than the pack.
export function overCounted(taps) {
  const held = (count) => sum(taps.entered.map((side) => taps.countOf(side, count) ?? 0));
  return COUNTS.find((count) => held(count) > taps.worths.prizes[count].whole);
}

// A new deal, of which nothing at all has been said yet.
export const isBlank = (taps) =>
  taps.kind === "piles" &&
  !taps.get("replaces") &&
  !taps.sides.some((side) => taps.sweepsOf(side) || taps.adjustmentOf(side)) &&
  !taps.entered.some((side) => taps.isTapped(side));

export function isNothingTapped(taps) {
  if (taps.isTyped || taps.acceptsRest) return false;
  if (taps.sides.length === 2 || taps.kind !== "piles") return !taps.entered.some((side) => taps.isTapped(side));
  return !taps.entered.some((side) => taps.cardsOf(side).length); // the majorities were asked, and not tapped
}

const toSide = (side) => fill(words().button.nextSide, { side: nameOf(side) });

function toQuestion(step) {
  const { button } = words();
  return { label: step.count ? button.count[step.count] : button.nextPrize[step.token], step };
}

function lastButton({ taps, answer }) {
  const { button } = words();
  if (answer?.fallsShort && !answer.isStale) return { label: button.playOn, leave: true };
  return { label: button[taps.get("replaces") ? "correction" : taps.kind], save: true };
}

function buttonUnderKeypad(pad) {
  const { taps, step, restShown } = pad;
  const empty = emptyBoxes(taps, step);
  if (empty.some(({ field }) => field === step.field)) return null;
  if (empty.length) return { label: toSide(empty[0].side), step: inBox(step, empty[0].field) };
  if (step.name === "typed") return lastButton(pad);
  const [question] = openQuestions(taps);
  const arePilesDone = !pendingPiles(taps).length && (restShown || taps.kind !== "piles");
  return question && arePilesDone ? toQuestion(question) : { label: words().button.done, step: pileStep(taps) };
}

// First the piles, the rest among them, and then whatever they left open.
function buttonUnderPiles(pad) {
  const { taps, restShown } = pad;
  const isRestUnseen = taps.sides.length > 2 && taps.rest !== taps.side && !restShown;
  const side = pendingPiles(taps)[0] ?? (isRestUnseen ? taps.rest : null);
  if (side) return { label: toSide(side), side };
  const recount = overCounted(taps);
  const question = recount ? countStep(taps, recount) : openQuestions(taps)[0];
  return question ? toQuestion(question) : lastButton(pad);
}

// Returns its label, and one of: a `side` to turn to, a `step` to go to, `save` or `leave`.
// Null while the present question has no answer.
export function mainButton(pad) {
  const { taps, step } = pad;
  if (step.name === "nothing") return { label: words().button.goBack, step: pileStep(taps) };
  if (step.name === "adjust") return { label: words().button.done, step: pileStep(taps) };
  if (step.field) return buttonUnderKeypad(pad);
  const owners = taps.prizes.includes(step.token) ? taps.ownersOf(step.token).length : 0;
  if ((step.name === "who" && owners < 1) || (step.name === "tie" && owners < 2)) return null;
  return buttonUnderPiles(pad);
}
