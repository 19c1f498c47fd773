// What has been tapped for one deal. It is held as the very fields that the server reads.
//
// A side is its id. A token is a point card or a prize, and a prize is "cards", "spades" or "last".
// A pile is given once it has been tapped or passed. The one pile that is never given is the rest.

export const COUNTS = ["cards", "spades"];
export const PRIZE_FIELDS = { cards: "most-cards", spades: "most-spades", last: "last_capture" };
const PILE_PARTS = ["given", "points", "listed", ...COUNTS];
const ABOUT_THE_SLIP = ["kind", "token", "seen", "stint", "played_before", "replaces", "over"];
const ONLY_A_VIEW = ["side", "way", "suggested", "stopped", "rest"];

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// Each that is removed takes one twin away.
export function without(cards, removed) {
  const left = [...cards];
  for (const card of removed) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

export class Taps {
  constructor(fields, { sides, worths }) {
    this.fields = new URLSearchParams(fields);
    this.sides = sides;
    this.worths = worths;
    this.prizes = this.kind === "claim" ? [] : Object.keys(worths.prizes);
    for (const prize of this.prizes) this.award(prize, this.all(PRIZE_FIELDS[prize]));
  }

  get(name) {
    return this.fields.get(name) ?? "";
  }

  all(name) {
    return this.fields.getAll(name).filter(Boolean);
  }

  set(name, ...values) {
    this.fields.delete(name);
    for (const value of values) if (value !== "") this.fields.append(name, value);
  }

  number(name) {
    const text = this.get(name).replace("−", "-");
    return /^-?\d+$/.test(text) ? Number(text) : null;
  }

  get kind() {
    return this.get("kind") || "piles";
  }

  get isTyped() {
    return this.get("way") === "typed";
  }

  // For an own pile: it is what the other sides leave.
  get acceptsRest() {
    return Boolean(this.get("rest"));
  }

  // The side that is being asked.
  get side() {
    const asked = this.get("side");
    return this.sides.includes(asked) ? asked : this.sides[0];
  }

  // The side that gets what nobody tapped: the last one not given, and the asked one only if no other is left.
  get rest() {
    const { kind, side: asked, sides } = this;
    if (kind === "own") return sides.length === 2 && !this.acceptsRest ? without(sides, [asked])[0] : null;
    if (kind === "claim" || this.get("way") === "check") return null;
    const other = sides.findLast((side) => side !== asked && !this.isGiven(side));
    return other ?? (this.isGiven(asked) ? null : asked);
  }

  // The sides whose piles are tapped in on this pad.
  get entered() {
    return this.kind === "piles" ? without(this.sides, [this.rest]) : [this.side];
  }

  // Between two sides, whatever is not tapped belongs to the other.
  get isOneOrTheOther() {
    return this.sides.length === 2 && this.rest !== null;
  }

  pileField(side, part) {
    return this.kind === "piles" ? `pile${side}-${part}` : `${this.kind}-${part}`;
  }

  isGiven(side) {
    return Boolean(this.get(this.pileField(side, "given")));
  }

  isWhole(side) {
    return this.entered.includes(side) && this.get(this.pileField(side, "given")) === "whole";
  }

  give(side) {
    if (this.entered.includes(side) && !this.isGiven(side)) this.set(this.pileField(side, "given"), "tokens");
  }

  forgetPile(side) {
    for (const part of PILE_PARTS) this.set(this.pileField(side, part));
  }

  pointCardsOf(side) {
    if (this.entered.includes(side)) return this.all(this.pileField(side, "points"));
    if (side !== this.rest) return [];
    const pack = Object.keys(this.worths.cards).flatMap((card) => Array(this.worths.copies).fill(card));
    const taken = this.entered.flatMap((other) => this.pointCardsOf(other));
    return without(pack, taken);
  }

  // All that is known to be in the pile.
  cardsOf(side) {
    const listed = this.isWhole(side) ? this.all(this.pileField(side, "listed")) : [];
    return [...this.pointCardsOf(side), ...listed];
  }

  // The rest has no cards of its own to add to or take from, so for it these do nothing.
  addCard(side, card) {
    if (!this.entered.includes(side)) return;
    this.give(side);
    this.fields.append(this.cardField(side, card), card);
  }

  removeCard(side, card) {
    if (!this.entered.includes(side)) return;
    const field = this.cardField(side, card);
    this.set(field, ...without(this.all(field), [card]));
  }

  cardField(side, card) {
    return this.pileField(side, card in this.worths.cards ? "points" : "listed");
  }

  // Null where nobody has counted.
  countOf(side, count) {
    if (this.isWhole(side)) return this.cardsOf(side).filter((card) => count === "cards" || card.endsWith("S")).length;
    if (this.entered.includes(side)) return this.number(this.pileField(side, count));
    if (side !== this.rest || !this.isCounted(count)) return null;
    return this.worths.prizes[count].whole - sum(this.entered.map((other) => this.countOf(other, count)));
  }

  isCounted(prize) {
    return COUNTS.includes(prize) && this.entered.every((side) => this.countOf(side, prize) !== null);
  }

  // Where each spade can score, it is not enough to see who has most.
  mustBeCounted(prize) {
    return Boolean(this.worths.prizes[prize].extraByCount) && !this.acceptsRest;
  }

  // Several owners are a tie, and none means that it has yet to be asked. Counts know better than the eye.
  ownersOf(prize) {
    const counts = COUNTS.includes(prize) ? this.sides.map((side) => this.countOf(side, prize)) : [null];
    if (!counts.includes(null)) return this.sides.filter((_, seat) => counts[seat] === Math.max(...counts));
    if (this.mustBeCounted(prize)) return [];
    const said = this.sides.filter((side) => this.all(PRIZE_FIELDS[prize]).includes(side));
    return said.length || !this.isOneOrTheOther ? said : [this.rest];
  }

  award(prize, owners) {
    const goesWithoutSaying = this.isOneOrTheOther && owners.length === 1 && owners[0] === this.rest;
    this.set(PRIZE_FIELDS[prize], ...(goesWithoutSaying ? [] : owners));
  }

  sweepsOf(side) {
    return this.number(`sweeps-${side}`) ?? 0;
  }

  // A penalty or a bonus.
  adjustmentOf(side) {
    return this.number(`adjust-${side}`) ?? 0;
  }

  // Whether anything says what the side's pile holds.
  isTapped(side) {
    const hasPrize = this.prizes.some((prize) => this.all(PRIZE_FIELDS[prize]).includes(side));
    const hasCount = COUNTS.some((count) => this.countOf(side, count));
    return hasPrize || hasCount || this.cardsOf(side).length > 0;
  }

  // For piles that were entered the wrong way round: all that each side has goes to the other.
  swap() {
    const [one, other] = this.sides;
    const swapped = (side) => (side === one ? other : one);
    const holdsASide = [...Object.values(PRIZE_FIELDS), "side", "suggested"];
    this.set("side", this.side);
    const pairs = [...this.fields].map(([name, value]) => [
      name.replace(/^(pile|sweeps-|typed-)(\d+)/, (_, start, side) => start + swapped(side)), // not a penalty
      holdsASide.includes(name) ? swapped(value) : value,
    ]);
    this.fields = new URLSearchParams(pairs);
  }

  clear() {
    const kept = [...ABOUT_THE_SLIP, "way", ...(this.kind === "piles" ? [] : ["side"])];
    this.fields = new URLSearchParams([...this.fields].filter(([name]) => kept.includes(name)));
  }

  // Changes with anything that would change the deal, and not with merely looking around.
  content() {
    const offered = this.acceptsRest ? [this.pileField(this.side, "points"), ...Object.values(PRIZE_FIELDS)] : [];
    const ignored = [...ABOUT_THE_SLIP, ...ONLY_A_VIEW, ...offered];
    const saysNothing = (name, value) =>
      ["", "tokens"].includes(value) || (/^(sweeps|adjust)/.test(name) && value === "0");
    const said = [...this.fields].filter(([name, value]) => !ignored.includes(name) && !saysNothing(name, value));
    return JSON.stringify(said.sort());
  }

  // The deal as it is on screen: nothing is left implied, and nothing out of sight goes along.
  toSend() {
    const sent = new Taps([...this.fields], this);
    if (this.isTyped) return [...sent.fields];
    for (const side of this.entered) {
      sent.give(side);
      const unseen = this.isWhole(side) ? COUNTS : ["listed"];
      for (const part of unseen) sent.set(this.pileField(side, part));
    }
    if (this.kind === "piles" && this.rest !== null) sent.forgetPile(this.rest);
    for (const prize of this.prizes) {
      sent.set(PRIZE_FIELDS[prize], ...(this.isCounted(prize) ? [] : this.ownersOf(prize)));
    }
    if (this.worths.sweeps) for (const side of this.sides) sent.set(`sweeps-${side}`, this.sweepsOf(side));
    return [...sent.fields];
  }
}
