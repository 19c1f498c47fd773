// Asks the engine about a deal that takes more than adding up. A plain deal never asks.

import { csrfToken } from "../page.js";
import { pointsOf } from "./points.js";
import { isComplete } from "./steps.js";
import { COUNTS } from "./taps.js";

const PATIENCE = 8000;

export function needsEngine({ taps, start }) {
  if (taps.kind === "own") return true; // other phones may have handed in since
  if (!isComplete(taps)) return false;
  const isCounted = taps.entered.some((side) => COUNTS.some((count) => taps.countOf(side, count) !== null));
  const hasWideTie = taps.prizes.some((prize) => taps.ownersOf(prize).length > 2);
  const isPlain = taps.rest !== null && !taps.isTyped && !taps.get("replaces") && !isCounted && !hasWideTie;
  return !isPlain || !pointsOf(taps, start).sure;
}

// Null if there is no answer.
export async function askEngine(address, fields) {
  const body = new URLSearchParams([...fields, ["csrfmiddlewaretoken", csrfToken()]]);
  try {
    const reply = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) });
    return reply.ok ? await reply.json() : null;
  } catch {
    return null;
  }
}
