// Converts what earlier releases left on a phone into today's slips. Nothing else knows their forms.

import { COUNTS, without } from "../pad/taps.js";
import { newToken } from "../page.js";
import { names, read, write } from "./storage.js";

const PILE_FIELD = /^(pile\d|own|claim)-/;
const REPLACED_FIELD = /^(whole|check|typed|rest|most-.*)$/;

export function convertEarlierSlips(known) {
  // The old copy goes only once the new one is safely stored.
  function take(slips, oldName) {
    const stored = slips.map((slip) => read(`slips/${slip.id}`) ?? write(`slips/${slip.id}`, converted(slip, known)));
    if (stored.every(Boolean)) write(oldName, null);
  }

  for (const name of names()) {
    const [, draftKind, number] = name.match(/^(piles|claim|own|edit)\/(\d+)/) ?? [];
    if (name.startsWith("slip/")) take([read(name)].filter(Boolean), name);
    else if (name === "outbox") take((read(name) ?? []).map(firstReleaseSlip), name);
    else if (draftKind && read("handed-in") === name) write(name, null);
    else if (draftKind) take([firstReleaseDraft(read(name), draftKind === "edit" ? 0 : Number(number))], name);
    else if (name === "known") write(name, null);
  }
}

// The first release kept one list for the outbox, and each draft under the name of its place.
function firstReleaseSlip({ number, fields }, place) {
  const id = new URLSearchParams(fields).get("token");
  return { id, number, fields: dated(fields), state: "waiting", version: 1, savedAt: Date.now() + place };
}

function firstReleaseDraft(fields, number) {
  const edits = new URLSearchParams(dated(fields));
  edits.set("token", newToken());
  return { id: edits.get("token"), number, edits: [...edits], state: "draft", version: 0 };
}

function dated(pairs) {
  const fields = new URLSearchParams(pairs);
  fields.set("seen", fields.get("seen") || "0");
  return [...fields];
}

function converted(slip, known) {
  const now = { ...slip, edits: slip.edits && convertedFields(slip.edits, known, false) };
  if (!slip.fields) return now;
  const firstSent = { version: slip.version, fields: namingFields(slip) };
  return { ...now, fields: convertedFields(slip.fields, known, true), firstSent };
}

// What the server named this version by. With it, a copy that has arrived is still recognised.
function namingFields({ fields, version }) {
  const named = new URLSearchParams(fields);
  if (version > 1) named.set("version", version);
  if ((named.get("kind") ?? "piles") === "piles" && !named.has("most-cards")) named.delete("side");
  return named.toString();
}

function convertedFields(pairs, { sides, worths }, isSaved) {
  const old = new URLSearchParams(pairs);
  const kind = old.get("kind") ?? "piles";
  const now = new URLSearchParams(pairs.filter(([name]) => !PILE_FIELD.test(name) && !REPLACED_FIELD.test(name)));
  const add = (name, values) => {
    for (const value of values.filter(Boolean)) now.append(name, value);
  };

  now.set("kind", kind);
  add("way", [old.get("typed") ? "typed" : old.get("check") && "check"]);
  for (const count of COUNTS) {
    const most = old.getAll(`most-${count}`);
    add(`most-${count}`, most.includes("tie") ? sides : most);
  }

  const piles = (kind === "piles" ? sides.map((side) => `pile${side}`) : [kind]).map((name) => oldPile(old, name));
  const shown = kind === "piles" ? `pile${old.get("side") ?? sides[0]}` : kind;
  const untouched = piles.filter((pile) => !pile.isTouched);
  for (const pile of piles) {
    // The pile that was showing counted as given with nothing tapped, unless it was the rest.
    const isRest = untouched.length === 1 && !old.get("check");
    const givenEmpty = isSaved && pile.name === shown && !isRest && !pile.isWhole;
    if (!pile.isTouched && !givenEmpty) continue;
    const pointCards = pile.cards.filter((card) => card in worths.cards || !pile.isWhole);
    add(`${pile.name}-given`, [pile.isWhole ? "whole" : "tokens"]);
    add(`${pile.name}-points`, pointCards);
    add(`${pile.name}-listed`, without(pile.cards, pointCards));
    if (!pile.isWhole) for (const count of COUNTS) add(`${pile.name}-${count}`, [old.get(`${pile.name}-${count}`)]);
  }

  const saidNothing = isSaved && piles[0].lacksCounts;
  if (kind === "own" && untouched.length && (old.get("rest") || saidNothing)) now.set("rest", "on");
  return [...now];
}

// An old pile held both its point cards and a list of every card, and either could be meant.
function oldPile(old, name) {
  const get = (field) => old.get(`${name}-${field}`);
  const [points, listed] = [old.getAll(`${name}-points`), old.getAll(`${name}-listed`)];
  const isCounted = COUNTS.some(get);
  const isListed = listed.length > 0 || Boolean(get("empty"));
  const lacksCounts = COUNTS.some((count) => !get(count) && !old.has(`most-${count}`));

  let isWhole;
  if (get("way") && (isCounted || isListed)) {
    isWhole = get("way") === "listed" || (get("way") === "either" && lacksCounts);
  } else {
    const hasPlainCards = Boolean(get("empty")) || without(listed, points).length > 0;
    isWhole = Boolean(old.get("whole")) && !get("bare") && (hasPlainCards || !isCounted);
  }
  const isTouched = Boolean(get("bare")) || (isWhole ? isListed : isCounted || points.length > 0);
  return { name, isWhole, isTouched, lacksCounts, cards: isWhole ? listed : points };
}
