// Draws the green part of the pad: the question, and the tokens, the pack or the boxes that answer it.

import { element, figure, setText } from "../page.js";
import { shareOf } from "./points.js";
import { boxesOf, isReview } from "./steps.js";
import { COUNTS, without } from "./taps.js";
import { agreeing, counted, describeCounts, fill, nameOf, words } from "./words.js";

export function drawTable(pad) {
  const { step } = pad;
  // What is tapped takes the colour of the side that is being asked.
  pad.form.querySelector(".pad__table").className = `felt felt--top pad__table side-${pad.taps.side}`;
  drawQuestion(pad);
  if (step.name === "pile") drawTokens(pad);
  if (step.name === "whole") drawPack(pad);
  if (step.token) drawTokenInQuestion(pad);
  if (step.field) drawBoxes(pad);
  drawHint(pad);
}

// Returns the question, and the side that it names.
function questionOf(pad) {
  const { taps, step } = pad;
  const { ask } = words();
  const about = (forms, side) => ({ question: agreeing(forms, side), side });
  if (isReview(pad)) return { question: taps.get("replaces") ? ask.correction : ask.review };
  if (step.name === "who") return { question: ask.who[step.token] ?? ask.who.card };
  if (step.name === "tie") return { question: ask.tie[step.token] };
  if (step.name === "count") return { question: ask.count[step.count] };
  if (step.name === "nothing" && taps.isOneOrTheOther) return about(ask.allToTheRest, taps.rest);
  if (["typed", "adjust", "nothing"].includes(step.name)) return { question: ask[step.name] };
  return about(taps.side === taps.rest || taps.acceptsRest ? ask.rest : ask.pile, taps.side);
}

function drawQuestion(pad) {
  const heading = pad.form.querySelector(".question");
  const { question, side } = questionOf(pad);
  const name = side ? nameOf(side) : "";
  if (heading.textContent === fill(question, { side: name })) return; // or a screen reader says it again
  const [before, after = ""] = question.split("{side}");
  heading.replaceChildren(before, element("span", { className: `side-${side}`, textContent: name }), after);
}

// The sides that are shown as having a card, the one that is being asked first.
function holdersOf({ taps, heldByOthers }, card) {
  const holding = (side, cards) => cards.filter((held) => held === card).map(() => side);
  const others = taps.isOneOrTheOther ? [] : without(taps.entered, [taps.side]);
  return [
    ...holding(taps.side, taps.cardsOf(taps.side)),
    ...others.flatMap((side) => holding(side, taps.cardsOf(side))),
    ...Object.entries(heldByOthers).flatMap(([side, cards]) => holding(side, cards)),
  ].slice(0, taps.worths.copies);
}

// Either twin may be tapped, and the other one must then stay as it is.
function placeHolders(twins, holders, tapped) {
  const unplaced = [...holders];
  const changing = [];
  for (const twin of twins) {
    const place = twin === tapped ? -1 : unplaced.indexOf(twin.dataset.holder);
    if (place >= 0) unplaced.splice(place, 1);
    else if (twin === tapped) changing.unshift(twin);
    else changing.push(twin);
  }
  for (const twin of changing) {
    if (unplaced.length) twin.dataset.holder = unplaced.shift();
    else delete twin.dataset.holder;
  }
}

function drawToken(pad, button, owners, points) {
  const { form, taps } = pad;
  const isOwn = owners.includes(taps.side) && !isReview(pad);
  const isTied = owners.length > 1;
  const goesToTheRest = taps.isOneOrTheOther && taps.prizes.includes(button.value);
  const namesOwner = owners.length > 0 && !isOwn && !goesToTheRest;
  const foot = button.querySelector(".token__foot");
  button.setAttribute("aria-pressed", isOwn && isTied ? "mixed" : String(isOwn));
  button.classList.toggle("token--gap", namesOwner && !isReview(pad));
  button.classList.toggle("token--owned", namesOwner && isReview(pad));
  const colour = namesOwner ? (isTied ? "none" : owners[0]) : taps.side;
  foot.className = `token__foot fits side-${colour}`;
  let label = new Text(counted(words().shortPoints, points));
  if (isTied) label = new Text(words().tied);
  else if (namesOwner) label = form.querySelector(`.box[data-side="${owners[0]}"] .short`).cloneNode(true);
  if (!label.isEqualNode(foot.firstChild)) foot.replaceChildren(label);
}

const worthOf = ({ taps, start }, prize) => shareOf(taps.worths.prizes[prize], 1, start.pots[prize] ?? 0).points;

function drawTokens(pad) {
  const { form, taps } = pad;
  const buttonsFor = (token) => [...form.querySelectorAll(`[data-do=token][value="${token}"]`)];
  for (const [card, points] of Object.entries(taps.worths.cards)) {
    const twins = buttonsFor(card);
    placeHolders(twins, holdersOf(pad, card), pad.tapped);
    for (const twin of twins) drawToken(pad, twin, twin.dataset.holder ? [twin.dataset.holder] : [], points);
  }
  for (const prize of taps.prizes) drawToken(pad, buttonsFor(prize)[0], taps.ownersOf(prize), worthOf(pad, prize));
}

export const faceOf = (form, token) =>
  form.querySelector(`[data-do=token][value="${token}"] > :first-child`)?.cloneNode(true) ?? token;

function drawTokenInQuestion(pad) {
  const { form, step, taps } = pad;
  const isPrize = taps.prizes.includes(step.token);
  const points = isPrize ? worthOf(pad, step.token) : taps.worths.cards[step.token];
  const token = element("span", { className: `token token--${isPrize ? "prize" : step.token}` });
  const foot = element("span", { className: "token__foot", textContent: counted(words().shortPoints, points) });
  token.append(faceOf(form, step.token), foot);
  form.querySelector("[data-in-question]").replaceChildren(token);
}

function drawPack(pad) {
  const { form, taps } = pad;
  for (const button of form.querySelectorAll("[data-do=listCard]")) {
    const holders = holdersOf(pad, button.value);
    const held = holders.filter((side) => side === taps.side).length;
    const isGone = held === 0 && holders.length === taps.worths.copies;
    button.setAttribute("aria-pressed", String(held > 0));
    button.classList.toggle("pick--both", held > 1);
    button.classList.toggle("gone", isGone);
    button.disabled = isGone && taps.kind === "piles" && taps.rest !== null;
  }
}

function drawBoxes({ form, step, taps, start }) {
  const typedIn = new Map(boxesOf(taps, step).map(({ side, field }) => [side, field]));
  for (const box of form.querySelectorAll(".box[data-side]")) {
    const { side } = box.dataset;
    const input = box.querySelector("input");
    const isRest = !typedIn.has(side) && side === taps.rest;
    const isSuggested = step.name === "typed" && taps.get("suggested") === side;
    box.hidden = !typedIn.has(side) && !isRest;
    box.classList.toggle("box--suggested", isSuggested);
    setText(box.querySelector(".box__note"), isRest ? words().theRest : isSuggested ? words().suggested : "");
    input.name = typedIn.get(side) ?? "";
    input.disabled = isRest;
    input.value = figure(step.count ? (taps.countOf(side, step.count) ?? "") : taps.get(input.name));
  }
  for (const input of form.querySelectorAll(".carry input")) input.value = taps.get(input.name);
  for (const input of form.querySelectorAll(".box input")) input.ariaCurrent = String(input.name === step.field);
  const carry = form.querySelector(".carry");
  if (carry && COUNTS.some((count) => start.pots[count] || taps.get(`carry-${count}`))) carry.open = true;
}

function hintFor(pad) {
  const { step, taps } = pad;
  if (isReview(pad)) return "review";
  if (step.token) return "text";
  if (step.name !== "pile") return step.name;
  if (taps.kind === "claim") return "claim";
  if (taps.isOneOrTheOther) return "close";
  if (taps.side === taps.rest) return "rest";
  return taps.acceptsRest ? "own" : "later";
}

// Where a tie splits the points, it says how.
function closeCallLine(taps) {
  const tied = taps.prizes.find((prize) => taps.ownersOf(prize).length > 1);
  const each = tied ? shareOf(taps.worths.prizes[tied], 2, 0).points : 0;
  return each ? counted(words().each, each) : words().tooClose;
}

function drawHint(pad) {
  const { form, step, taps, start } = pad;
  const name = hintFor(pad);
  for (const hint of form.querySelectorAll("[data-hint]")) hint.hidden = hint.dataset.hint !== name;

  for (const button of form.querySelectorAll("[data-do=tieOfTwo]")) {
    const prize = button.value;
    button.hidden = !taps.worths.prizes[prize].ties[2] || taps.mustBeCounted(prize) || taps.isCounted(prize);
    button.setAttribute("aria-pressed", String(name === "close" && taps.ownersOf(prize).length > 1));
  }
  if (name === "close") setText(form.querySelector("[data-close]"), closeCallLine(taps));
  if (name === "whole") setText(form.querySelector("[data-counted]"), describeCounts(taps, taps.side));
  if (name === "count") {
    const [other] = without(COUNTS, [step.count]);
    Object.assign(form.querySelector("[data-other-count]"), {
      value: other,
      textContent: words().button.countToo[other],
      hidden: !taps.isCounted(step.count),
    });
    const counts = taps.entered.flatMap((side) => COUNTS.map((count) => taps.countOf(side, count)));
    form.querySelector("[data-do=forgetCounts]").hidden = counts.every((count) => count === null);
  }
  if (name === "text") {
    const pot = start.pots[step.token] ?? 0;
    const points = pot ? counted(words().points, taps.worths.prizes[step.token].points) : "";
    setText(form.querySelector("[data-hint=text]"), pot ? fill(words().withPot, { points, number: pot }) : "");
  }
}
