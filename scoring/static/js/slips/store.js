// A slip is a deal, a correction, a claim or an own pile that is on this phone and not yet in the
// match. This file holds its whole life cycle. Nothing else changes a slip's state.

import { newToken } from "../page.js";
import { convertEarlierSlips } from "./earlier-releases.js";
import { isUnkept, names, read, write } from "./storage.js";

// For each state, where each event leads. GONE takes the slip off the phone.
const GONE = null;
const SENT = {
  saved: "waiting",
  discarded: "withdrawn",
  received: GONE,
  refused: "refused",
  conflict: "conflict",
  closed: "closed",
};
const LIFE = {
  draft: { saved: "waiting", discarded: GONE }, // being tapped in
  waiting: SENT, // saved, and sent until the server answers
  closed: { ...SENT, unanswered: "waiting" }, // the link cannot score now, so it is tried less often
  refused: { saved: "waiting", discarded: "withdrawn", reopened: "draft" }, // incomplete or impossible
  conflict: { saved: "waiting", discarded: "withdrawn", retried: "waiting" }, // the player must choose
  withdrawn: { received: GONE, refused: GONE, closed: GONE }, // a copy may have arrived, so the server is told
};

// Each slip has a key of its own, so that two tabs cannot undo each other's work.
export const get = (id) => read(`slips/${id}`);
const put = (slip) => write(`slips/${slip.id}`, slip.state === GONE ? GONE : slip);
export const field = (slip, name) => new URLSearchParams(slip.fields ?? slip.edits).get(name) ?? "";
export const withFields = (fields, changed) => [
  ...fields.filter(([name]) => !(name in changed)),
  ...Object.entries(changed),
];
export const kindOf = (slip) => (field(slip, "replaces") ? "correction" : field(slip, "kind"));
// A stint is a run of deals between two changes of players.
export const stintOf = (slip) => Number(field(slip, "stint"));
export const takesNumber = (slip) => kindOf(slip) === "piles" && !["draft", "withdrawn"].includes(slip.state);
export const draft = (number, edits, id = newToken()) => ({
  id,
  number,
  state: "draft",
  version: 0,
  edits: withFields(edits, { token: id }),
});

// In the order of sending: what changes the past, then the deals by their numbers.
export function all() {
  const place = (slip) => (slip.state === "withdrawn" ? -1 : kindOf(slip) === "correction" ? 0 : slip.number);
  const found = names()
    .filter((name) => name.startsWith("slips/"))
    .map(read)
    .filter(Boolean);
  return found.sort(
    (one, other) => place(one) - place(other) || (one.savedAt ?? Infinity) - (other.savedAt ?? Infinity) || 0,
  );
}

// A slip that another tab has moved on is no longer the one that the event is about.
export function move(slip, event, changes = {}) {
  const now = get(slip.id) ?? slip;
  const state = LIFE[now.state][event];
  if (state === undefined || now.version !== slip.version) return null;
  const moved = { ...now, state, reason: "", ...changes };
  put(moved);
  return moved;
}

// Another tab may have saved or discarded it. This is then a new slip, and the table can choose.
const ownCopy = (slip, edits) => (get(slip.id)?.version === slip.version ? get(slip.id) : draft(slip.number, edits));

export function edit(slip, edits) {
  const own = ownCopy(slip, edits ?? []);
  const edited = { ...own, edits: edits && withFields(edits, { token: own.id }) };
  put(edits || own.state !== "draft" ? edited : { ...edited, state: GONE });
  return edited;
}

export function save(slip, fields, number = numberOf(slip) || 1) {
  const own = ownCopy(slip, fields);
  const saved = { number, version: own.version + 1, fields: withFields(fields, { token: own.id }), edits: null };
  return move(own, "saved", { ...saved, savedAt: own.savedAt ?? Date.now() });
}

const isSpentClaim = (slip) => kindOf(slip) === "claim" && ["draft", "refused"].includes(slip.state);

// Changes that were begun while it waited become a correction of what has arrived.
export function receive(slip, stored) {
  const { edits } = get(slip.id) ?? slip;
  if (!move(slip, "received") || slip.state === "withdrawn") return;
  const target = stored.entry ? { replaces: stored.entry } : stored.own_pile ? { over: stored.own_pile } : {};
  const sequel = draft(slip.number, withFields(edits ?? slip.fields, target));
  if (edits) put(sequel);
  document.dispatchEvent(new CustomEvent("slip-received", { detail: { slip, sequel } }));
  if (kindOf(slip) !== "piles") return;
  for (const other of all()) {
    if (other.number > slip.number) move(other, "retried");
    else if (other.number === slip.number && isSpentClaim(other)) discard(other);
  }
}

// The player has said that this deal came earlier or later, so the ones after it did too.
export const followers = (slip) =>
  kindOf(slip) === "piles"
    ? all().filter(
        (other) => other.number > slip.number && kindOf(other) !== "correction" && other.state !== "withdrawn",
      )
    : [];
export function renumber(slip, number) {
  for (const later of followers(slip))
    put({
      ...later,
      number: later.number + number - slip.number,
      version: later.version + Number(later.state !== "draft"),
    });
}

// The latest that this phone has heard of the match. A page from the cache repeats old news.
export const known = () => read("match");
export function hear(text, certain = false) {
  const news = JSON.parse(text);
  const isCurrent = certain || news.revision >= (known()?.revision ?? 0);
  if (isCurrent && JSON.stringify(news) !== JSON.stringify(known())) write("match", news);
}

// A correction follows its deal, which moves up when an earlier one is removed.
export const numberOf = (slip) => known().entries.indexOf(Number(field(slip, "replaces"))) + 1 || slip.number;

export const discard = (slip) => move(slip, "discarded", { version: slip.version + 1 });

export function nextNumber() {
  const after = all()
    .filter(takesNumber)
    .map((slip) => slip.number + 1);
  return Math.max(known().next, ...after);
}

// Storage would not take it, so it lasts only as long as the page.
export const isVolatile = (slip) => isUnkept(`slips/${slip.id}`);
export const wouldBeLost = () => all().some((slip) => isVolatile(slip) && !["draft", "conflict"].includes(slip.state));

hear(document.getElementById("outbox").dataset.known);
convertEarlierSlips(known());
