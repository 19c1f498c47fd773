// Holds pads in this page's memory, and puts one in its place when there is no signal.
// Loading a page would not do: plain http has no service worker, and WebKit does not open a page
// from its cache that a script put there.

import { cutOff, element, inPocket, reachable, reportCutOff } from "../page.js";
import * as outbox from "./outbox.js";
import * as slips from "./store.js";

const PATIENCE = 2000;
const GLANCE = 120; // a pocket engine that takes longer is still waking, and need not be waited for
const STATIC_ROOT = new URL("../..", import.meta.url).pathname; // it holds the files' version
const held = new Map();
let holding;
const drawn = () =>
  JSON.parse((document.querySelector("[data-live][data-known]") ?? document.getElementById("outbox")).dataset.known);
const kindOf = (page) => page.replace(/v=\w+/, "");

export function address(slip) {
  const kind = slip ? slips.field(slip, "kind") : "piles";
  const own = kind === "own" ? `&side=${slips.field(slip, "side")}` : "";
  const stint = slip ? slips.stintOf(slip) : drawn().stint;
  return `${outbox.root}pad/?v=${drawn().pad}&stint=${stint}${kind === "piles" ? "" : `&kind=${kind}${own}`}`;
}

const filesOf = (page) => [...page.querySelectorAll("head > script[src], head > link[rel=stylesheet]")];
const sourceOf = (file) => file.getAttribute("src") ?? file.getAttribute("href");
const loading = new Map(filesOf(document).map((file) => [sourceOf(file), Promise.resolve()]));

function load(file) {
  const source = sourceOf(file);
  if (loading.has(source)) return loading.get(source);
  if (!source.startsWith(STATIC_ROOT)) throw new Error("The server has been upgraded.");
  const copy =
    file.localName === "link"
      ? element("link", { rel: "stylesheet", href: source })
      : element("script", { type: "module", src: source });
  loading.set(
    source,
    new Promise((onload, fail) => Object.assign(copy, { onload, onerror: () => fail(loading.delete(source)) })),
  );
  document.head.append(copy);
  return loading.get(source);
}

async function hold(page) {
  if (held.get(kindOf(page))?.page === page) return;
  const reply = await fetch(page, { signal: AbortSignal.timeout(4 * PATIENCE) });
  const parsed = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!parsed.getElementById("entry")) throw new Error(reply.statusText);
  const files = filesOf(parsed).map(load);
  // The scripts' imports then load side by side. An older browser ignores these, so none is awaited.
  document.head.append(...parsed.querySelectorAll("link[rel=modulepreload]"));
  await Promise.all(files);
  held.set(kindOf(page), { page, body: parsed.body });
}

async function holdAhead() {
  const linked = [...document.querySelectorAll("[data-spare]")].map((link) => link.dataset.spare.split("#")[0]);
  if (!linked.length) return;
  for (const page of new Set([address(), ...linked])) await hold(page);
  document.documentElement.setAttribute("data-spare-ready", "");
  document.dispatchEvent(new Event("spare-ready"));
}

// A pad that was drawn under older rules is better than none, and the server will notice it.
async function open(target) {
  const [page, view] = target.split("#");
  const here = () => document.getElementById("entry")?.dataset.address;
  if (here() && (here() === page || view === "board")) return location.replace(`#${view}`);
  const failed = await hold(page).catch(() => true);
  if (failed && (await reachable(PATIENCE))) return location.assign(target);
  if (failed && here() && kindOf(here()) === kindOf(page)) return location.replace(`#${view}`);
  const spare = held.get(kindOf(page));
  if (!spare) return reportCutOff();
  history.replaceState(null, "", `${spare.page}#${view}`);
  document.body.replaceWith(document.importNode(spare.body, true));
  htmx.process(document.body);
  document.dispatchEvent(new Event("pad-swapped-in"));
  if (cutOff()) reportCutOff();
}

// Asks first, because a page that fails to load takes this one with it.
async function go(page, spare, how) {
  if (inPocket) await holding; // asking wakes the engine, which would hold up the pad's files
  const answers = await reachable(inPocket ? GLANCE : PATIENCE);
  if (answers && !slips.wouldBeLost()) return location[how](page);
  if (!answers && !inPocket) reportCutOff();
  open(spare);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-spare]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link.href.includes("#")) open(link.dataset.spare);
  else go(link.href, link.dataset.spare, "assign");
});

// A failure here shows through the next poll, and the next change tries again.
for (const event of ["news", "reconnected", "DOMContentLoaded"])
  document.addEventListener(event, () => (holding = holdAhead().catch(() => {})));

export const openSlip = (slip, more = "") => open(`${address(slip)}#slip=${slip.id}${more}`);
export const leaveFor = (page) => go(page, `${address()}#board`, "replace");
