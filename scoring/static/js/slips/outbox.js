// Sends this phone's slips in order, until the server has answered for each. A repeat is harmless.

import { csrfToken, element } from "../page.js";
import * as slips from "./store.js";

export const { root } = document.getElementById("outbox").dataset;
const canScore = "scores" in document.getElementById("outbox").dataset;
const PATIENCE = 10000;
const RETRY = 3000;
const FIRST_WAIT = 2000; // then the page moves on, while the slip stays on its way
let sending = null;
let timer;

const address = (slip) => (slip.state === "withdrawn" ? `${root}withdraw/` : `${root}deals/${slip.number}/save/`);

function signed(slip) {
  const added = { version: slip.version, csrfmiddlewaretoken: csrfToken() };
  const waited = Math.round((Date.now() - slip.savedAt) / 1000);
  if (waited > 0 && waited < 365 * 86400) added.waited = waited; // not by a clock that has been reset
  if (slip.firstSent?.version === slip.version) added.first_sent = slip.firstSent.fields;
  return slips.withFields(slip.fields, added);
}

export const isBehind = (slip) =>
  slips.kindOf(slip) !== "correction" &&
  slip.state !== "withdrawn" &&
  slips.all().some((other) => slips.takesNumber(other) && other.number < slip.number);
const due = () =>
  slips.all().find((slip) => ["waiting", "closed", "withdrawn"].includes(slip.state) && !isBehind(slip));

async function post(slip) {
  try {
    const request = { method: "POST", body: new URLSearchParams(signed(slip)), headers: { "X-Outbox": "1" } };
    const reply = await fetch(address(slip), { ...request, signal: AbortSignal.timeout(PATIENCE) });
    const event = reply.headers.get("X-Outbox");
    if (event) return { event, ...(await reply.json()) };
    if ([403, 404].includes(reply.status)) return { event: "closed" };
  } catch {
    // no answer
  }
  return { event: "unanswered" };
}

async function sendAll() {
  let arrived = false;
  for (let slip; (slip = due()); ) {
    const { event, reason, fallsShort, known, ...stored } = await post(slip);
    if (known) slips.hear(known);
    if (event === "received") slips.receive(slip, stored);
    else if (slips.get(slip.id)) slips.move(slip, event, { reason, fallsShort });
    arrived ||= event === "received";
    if (["unanswered", "closed"].includes(event)) {
      navigator.storage?.persist?.().catch(() => {}); // only now, because Firefox asks the player
      timer = setTimeout(flush, event === "closed" ? 10 * RETRY : RETRY);
      return;
    }
  }
  if (arrived && document.querySelector("#outbox[data-reload]")) location.reload();
}

export function flush() {
  clearTimeout(timer);
  if (canScore) sending ??= sendAll().finally(() => (sending = null));
  return sending;
}

// The slip as it stands after a first try, or null once it has arrived.
export async function send(slip) {
  const tried = Promise.resolve(sending).then(flush);
  await Promise.race([tried, new Promise((resolve) => setTimeout(resolve, FIRST_WAIT))]);
  return slips.get(slip.id);
}

// Sends it as an ordinary form, so that the server's question is the next page.
export function ask(slip) {
  const form = element("form", { method: "post", action: address(slip) });
  for (const [name, value] of signed(slip)) form.append(element("input", { type: "hidden", name, value }));
  document.body.appendChild(form).submit();
}

export const pageAfter = (slip) => (slips.kindOf(slip) === "own" ? `${root}deals/${slip.number}/together/` : root);

for (const event of ["online", "pageshow"]) window.addEventListener(event, flush);
document.addEventListener("reconnected", flush);
const hear = (part, certain) => part?.dataset.known && slips.hear(part.dataset.known, certain);
document.addEventListener("news", () => hear(document.querySelector("[data-live]")));
// "Nothing new" vouches for the page, even if a restored backup has taken the match back.
htmx.on("htmx:afterRequest", ({ target, detail }) => detail.xhr.status === 204 && hear(target, true));
hear(document.querySelector("[data-live]"));
