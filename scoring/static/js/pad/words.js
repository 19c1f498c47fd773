// The pad's sentences, which the server has put on the page in the reader's language.

import { locale } from "../page.js";
import { COUNTS } from "./taps.js";

const pluralRules = new Intl.PluralRules(locale);
let read;

// Not read until it is needed, because a scoreboard loads the pad's scripts before it has a pad.
export const words = () => (read ??= JSON.parse(document.getElementById("words").textContent));

export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const counted = (forms, number) => fill(forms[pluralRules.select(number)] ?? forms.other, { number });

const rowOf = (side) => document.querySelector(`.pile[data-side="${side}"]`);
export const nameOf = (side) => rowOf(side).querySelector(".pile__name").textContent;
export const agreeing = (forms, side) => ("pair" in rowOf(side).dataset ? forms.pair : forms.one);

export function describeCounts(taps, side) {
  const counts = COUNTS.filter((count) => taps.countOf(side, count) !== null);
  return counts.map((count) => counted(words()[count], taps.countOf(side, count))).join(", ");
}
