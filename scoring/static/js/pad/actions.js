// What each of the pad's buttons does. A button names its action in data-do, and passes its value.

import { countStep, inBox, isReview, pileStep } from "./steps.js";
import { COUNTS, sum, without } from "./taps.js";

const MOST_DIGITS = 4;

export function turnTo(pad, side) {
  const { taps } = pad;
  // Between two sides an empty pile was only looked at, so the other one can be tapped instead.
  if (taps.isOneOrTheOther && !taps.isTapped(taps.entered[0])) taps.forgetPile(taps.entered[0]);
  taps.set("side", side);
  pad.restShown ||= side === taps.rest;
  pad.step = pileStep(taps);
}

// `holder` is the side that the tapped token showed as its owner, if any.
function tapCard(pad, card, holder) {
  const { taps } = pad;
  const { side, rest } = taps;
  if (side === rest && !taps.isOneOrTheOther) {
    pad.step = { name: "who", token: card, holder: holder ?? rest };
  } else if (side === rest) {
    const [other] = taps.entered;
    if (holder === side) taps.addCard(other, card);
    else taps.removeCard(other, card);
  } else if (holder === side) {
    taps.removeCard(side, card);
  } else {
    // When every pile is entered for itself, a card in two of them is a disagreement to show.
    if (rest !== null && taps.kind === "piles") taps.removeCard(holder, card);
    taps.addCard(side, card);
  }
}

function tapPrize(pad, prize) {
  const { taps } = pad;
  if (taps.isCounted(prize) || taps.mustBeCounted(prize)) return actions.count(pad, prize);
  if (isReview(pad)) {
    pad.step = { name: "who", token: prize };
    return;
  }
  const owners = taps.ownersOf(prize);
  const hasIt = owners.length === 1 && owners[0] === taps.side;
  const others = taps.isOneOrTheOther ? without(taps.sides, [taps.side]) : [];
  taps.give(taps.side);
  taps.award(prize, hasIt ? others : [taps.side]);
}

// Counts know better than a guess. Between two sides one count settles it. Among more it may only
// contradict the guess, so the question is asked again.
function doubtGuess(taps, count) {
  if (!taps.isOneOrTheOther) taps.award(count, []);
}

// A whole pile of nothing but point cards was only looked at, unless the player goes on from it.
function leaveGrid({ taps, step }) {
  const onlyLookedAt = step.name === "whole" && !taps.get(taps.pileField(taps.side, "listed"));
  if (onlyLookedAt) taps.set(taps.pileField(taps.side, "given"), "tokens");
}

// A whole pile that is given a count of its own keeps the other count that its cards made.
function unlist(taps, side) {
  if (!taps.isWhole(side)) return;
  for (const count of COUNTS) taps.set(taps.pileField(side, count), taps.countOf(side, count));
  taps.set(taps.pileField(side, "given"), "tokens");
}

// Between two sides, the points that are not typed are what a deal usually leaves.
function suggestTheOther(pad) {
  const { taps, step } = pad;
  const side = taps.sides.find((one) => step.field === `typed-${one}`);
  if (side === taps.get("suggested")) return taps.set("suggested"); // it has been typed over
  const isTyped = (one) => Boolean(taps.get(`typed-${one}`)) && one !== taps.get("suggested");
  const source = side ?? taps.sides.find(isTyped); // a pot that is typed changes the suggestion too
  const [other] = without(taps.sides, [source]);
  if (taps.sides.length > 2 || !source || isTyped(other)) return;
  const points = taps.number(`typed-${source}`);
  const fits = points !== null && points >= 0 && points <= usualPoints(pad);
  taps.set(`typed-${other}`, fits ? usualPoints(pad) - points : "");
  taps.set("suggested", fits ? other : "");
}

export function usualPoints({ taps, start }) {
  const carried = COUNTS.map((count) => start.pots[count] - (taps.number(`carry-${count}`) ?? 0));
  return taps.worths.usual + sum(carried);
}

// Puts `text` in the box that the keypad types into.
export function type(pad, text) {
  const { taps, step } = pad;
  const sign = step.field.startsWith("typed-") && /^\s*[-−]/.test(text) ? "-" : "";
  const digits = text.replace(/\D/g, "").replace(/^0+(?=\d)/, "");
  if (step.name === "count") {
    const side = taps.entered.find((one) => taps.pileField(one, step.count) === step.field);
    unlist(taps, side);
    taps.give(taps.side);
    taps.set("rest");
    doubtGuess(taps, step.count);
  }
  taps.set(step.field, sign + digits.slice(0, MOST_DIGITS));
  step.replaces = false;
  if (step.name === "typed") suggestTheOther(pad);
}

const typedSoFar = (pad) => pad.form.querySelector(`[name="${pad.step.field}"]`).value;

export const actions = {
  token(pad, token, button) {
    pad.taps.set("rest"); // an own pile that is changed is no longer what the others leave
    if (pad.taps.prizes.includes(token)) tapPrize(pad, token);
    else tapCard(pad, token, button.dataset.holder);
  },

  // On the whole pack, taps on a card count one, two where it has a twin, and none.
  listCard({ taps }, card) {
    const timesIn = (side) => taps.cardsOf(side).filter((held) => held === card).length;
    const elsewhere = taps.rest === null ? 0 : sum(without(taps.entered, [taps.side]).map(timesIn));
    if (timesIn(taps.side) + elsewhere < taps.worths.copies) taps.addCard(taps.side, card);
    else while (timesIn(taps.side)) taps.removeCard(taps.side, card);
    for (const count of COUNTS) doubtGuess(taps, count);
  },

  side(pad, side) {
    const { taps, step } = pad;
    if (step.name === "tie") {
      const tied = taps.ownersOf(step.token);
      taps.award(step.token, tied.includes(side) ? without(tied, [side]) : [...tied, side]);
    } else if (step.name === "who" && taps.prizes.includes(step.token)) {
      taps.award(step.token, [side]);
    } else if (step.name === "who") {
      taps.removeCard(step.holder, step.token);
      taps.addCard(side, step.token);
      pad.step = pileStep(taps);
    } else if (taps.kind !== "own" && side !== taps.side) {
      leaveGrid(pad);
      turnTo(pad, side);
    }
  },

  addSweep({ taps, form }, side) {
    taps.set(`sweeps-${side}`, Math.min(taps.sweepsOf(side) + 1, Number(form.dataset.mostSweeps)));
  },

  dropSweep({ taps }, side) {
    taps.set(`sweeps-${side}`, Math.max(taps.sweepsOf(side) - 1, 0));
  },

  adjust(pad) {
    leaveGrid(pad);
    pad.step = { name: "adjust" };
  },

  tieOfTwo({ taps }, prize) {
    taps.give(taps.side);
    taps.award(prize, taps.ownersOf(prize).length > 1 ? [] : taps.sides);
  },

  tie(pad) {
    const { taps, step } = pad;
    if (taps.sides.length === 2) return taps.award(step.token, taps.sides);
    if (taps.ownersOf(step.token).length === 1) taps.award(step.token, []);
    pad.step = { name: "tie", token: step.token };
  },

  count(pad, count) {
    leaveGrid(pad);
    pad.step = countStep(pad.taps, count);
  },

  forgetCounts(pad) {
    const { taps } = pad;
    for (const side of taps.entered) {
      unlist(taps, side);
      for (const count of COUNTS) taps.set(taps.pileField(side, count));
    }
    pad.step = pileStep(taps);
  },

  digit: (pad, digit) => type(pad, pad.step.replaces ? digit : typedSoFar(pad) + digit),
  erase: (pad) => type(pad, typedSoFar(pad).slice(0, -1)),

  minus(pad) {
    const text = typedSoFar(pad);
    type(pad, /^[-−]/.test(text) ? text.slice(1) : `-${text}`);
  },

  box(pad, field) {
    pad.step = inBox(pad.step, field);
  },

  wholePile(pad) {
    const { taps } = pad;
    taps.set("rest");
    taps.set(taps.pileField(taps.side, "given"), "whole");
    pad.step = pileStep(taps);
  },

  checkAll(pad) {
    const { taps } = pad;
    for (const prize of taps.prizes) if (taps.isCounted(prize)) taps.award(prize, []);
    if (taps.rest !== null) taps.forgetPile(taps.rest);
    taps.set("way", "check");
    pad.step = pileStep(taps);
  },

  leaveRest(pad) {
    const { taps } = pad;
    taps.set("way");
    if (taps.rest === null) taps.forgetPile(taps.sides.at(-1));
    turnTo(pad, taps.entered[0]);
  },

  typePoints(pad) {
    pad.taps.set("way", "typed");
    pad.step = pileStep(pad.taps);
  },

  tapCards(pad) {
    pad.taps.set("way");
    pad.step = pileStep(pad.taps);
  },

  swap(pad) {
    pad.taps.swap();
    pad.step = pileStep(pad.taps);
  },

  clear(pad) {
    pad.taps.clear();
    pad.restShown = pad.restAgreed = false;
    pad.step = pileStep(pad.taps);
  },

  back(pad) {
    if (pad.step.name === "pile") return turnTo(pad, pileBefore(pad));
    leaveGrid(pad);
    pad.step = { name: "pile" };
  },
};

// Where there is one, the arrow leads to it and not out of the pad.
export function pileBefore({ taps, restAgreed }) {
  if (taps.kind !== "piles" || taps.isOneOrTheOther) return undefined;
  if (restAgreed && taps.rest !== null) return taps.side === taps.rest ? undefined : taps.rest;
  const earlier = taps.sides.slice(0, taps.sides.indexOf(taps.side));
  return earlier.findLast((side) => taps.isGiven(side));
}
