// Adds up the worths that the engine put on the page. Where adding is not enough, it is not sure.

import { COUNTS, sum } from "./taps.js";

// What one owner gets from a prize that so many share, and what is then left in its pot.
export function shareOf(worth, owners, pot) {
  if (owners <= 1) return { points: worth.points + pot, pot: 0 };
  const tie = worth.ties[owners] ?? { each: 0, carried: 0 }; // the engine refuses a tie that cannot be
  return { points: tie.each, pot: pot + tie.carried };
}

function typedPoints(taps) {
  return {
    points: Object.fromEntries(taps.sides.map((side) => [side, taps.number(`typed-${side}`) ?? 0])),
    pots: Object.fromEntries(COUNTS.map((count) => [count, taps.number(`carry-${count}`) ?? 0])),
    sure: true,
  };
}

// `start` is what the deal begins with. Returns the points by side, and the pots after the deal.
export function pointsOf(taps, start) {
  if (taps.isTyped) return typedPoints(taps);
  const { sides, worths } = taps;
  const cardPoints = (side) => sum(taps.pointCardsOf(side).map((card) => worths.cards[card] ?? 0));
  const points = Object.fromEntries(sides.map((side) => [side, cardPoints(side) + taps.adjustmentOf(side)]));
  const pots = { ...start.pots };
  let sure = start.sure && taps.kind === "piles";

  for (const prize of taps.prizes) {
    const [worth, owners] = [worths.prizes[prize], taps.ownersOf(prize)];
    const share = shareOf(worth, owners.length, pots[prize] ?? 0);
    for (const side of owners) points[side] += share.points;
    if (prize in pots && owners.length) pots[prize] = share.pot;
    if (worth.extraByCount)
      for (const side of sides) points[side] += worth.extraByCount[taps.countOf(side, prize)] ?? 0;
  }

  const holders = sides.filter((side) => taps.sweepsOf(side) > 0);
  if (worths.sweeps && holders.length && !start.sweepsStopped) {
    const simplyAddUp = holders.length <= worths.sweeps.mostHolders && !start.sweepsMayHaveStopped;
    if (simplyAddUp) for (const side of holders) points[side] += taps.sweepsOf(side) * worths.sweeps.points;
    else sure = false;
  }
  return { points, pots, sure };
}
