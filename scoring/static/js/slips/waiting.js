// What the deals that wait on this phone should bring, added to the last that it heard of the match.

import { pointsOf } from "../pad/points.js";
import { Taps } from "../pad/taps.js";
import * as slips from "./store.js";

// A start is what a deal begins with: the totals, the pots, and whether sweeps have stopped scoring.
function knownStart(number) {
  const { sides, starts } = slips.known();
  const { totals, pots, sweepsStopped } = starts[number - 1];
  const bySide = Object.fromEntries(sides.map((side, seat) => [side, totals[seat]]));
  return { totals: bySide, pots: { cards: 0, spades: 0, ...pots }, sweepsStopped, sure: true };
}

// Only the engine can say whether that has won the match, and so whether later deals count.
export function reachesTarget(totals) {
  const { target, starts } = slips.known();
  const isPlayedOn = Math.max(...starts.at(-1).totals) >= target && !slips.known().won;
  return target !== null && !isPlayedOn && Math.max(...Object.values(totals)) >= target;
}

// The start of deal `number`, or of the one after all that wait. `brought` has each waiting slip's points.
export function expected(number = Infinity) {
  const known = slips.known();
  const brought = new Map();
  if (number < known.next) return { ...knownStart(number), brought };

  const start = knownStart(known.next);
  let next = known.next;
  for (const slip of slips.all().filter(({ state }) => ["waiting", "closed"].includes(state))) {
    const corrected = known.entries.indexOf(Number(slips.field(slip, "replaces"))) + 1;
    const isNext =
      slips.kindOf(slip) === "piles" && slip.number === next && next < number && !reachesTarget(start.totals);
    if (!corrected && !isNext) continue;
    if (slips.stintOf(slip) !== (known.stint ?? 0)) continue; // its sides are not the ones that play now

    const brings = pointsOf(new Taps(slip.fields, known), corrected ? knownStart(corrected) : start);
    brought.set(slip.id, brings);
    for (const side of known.sides) start.totals[side] += brings.points[side];
    start.sweepsMayHaveStopped = !start.sweepsStopped && known.worths.sweeps?.mayStop;
    if (corrected) {
      const [before, after] = [knownStart(corrected), knownStart(corrected + 1)];
      for (const side of known.sides) start.totals[side] -= after.totals[side] - before.totals[side];
      // Other pots would change the deals after it, which only the engine can score again.
      brings.sure &&= brings.pots.cards === after.pots.cards && brings.pots.spades === after.pots.spades;
      start.sure &&= brings.sure;
    } else {
      start.pots = brings.pots;
      next++;
    }
  }
  start.sure &&= number === Infinity || number === next; // or a deal before it has yet to be settled
  return { ...start, brought };
}
