// Shows every slip on this phone for what it is, and lets the player open or discard it.

import { cutOff, figure, locale, reportCutOff, signed } from "../page.js";
import * as outbox from "./outbox.js";
import * as sparePad from "./spare-pad.js";
import { hasFailed } from "./storage.js";
import * as slips from "./store.js";
import { expected, reachesTarget } from "./waiting.js";

const row = document.querySelector("#outbox template");
const words = row.dataset;
const shown = () => slips.all().filter((slip) => slip.state !== "withdrawn");

// A penalty is given in the middle of a deal, so it may wait in a draft for a long time.
function adjustments(slip) {
  if (slip.state !== "draft" || slips.kindOf(slip) !== "piles") return "";
  const names = JSON.parse(document.getElementById("outbox").dataset.names);
  const given = slips.known().sides.map((side) => [names[side], Number(slips.field(slip, `adjust-${side}`))]);
  return given.flatMap(([name, points]) => (points ? `${name} ${signed(points)}` : [])).join(", ");
}

function why(slip) {
  const overtaken = slips.kindOf(slip) !== "correction" && slip.number < slips.known().next;
  const begun = adjustments(slip) ? words.countsLater : words.draft;
  const states = {
    draft: overtaken ? words.overtaken : begun,
    waiting: outbox.isBehind(slip) ? words.behind : words.waiting,
    closed: slip.reason || words.closed,
  };
  const more = [slip.fields && slip.edits && words.edited, slips.isVolatile(slip) && words.volatile];
  return [states[slip.state] ?? slip.reason, ...more].filter(Boolean).join(" ");
}

function pointsLine({ points, sure }) {
  const names = JSON.parse(document.getElementById("outbox").dataset.names);
  const line = slips.known().sides.map((side) => `${names[side]} ${signed(points[side])}`);
  return sure ? line.join(", ") : `${line.join(", ")}. ${words.unsure}`;
}

function drawn(slip, brings) {
  const item = row.content.firstElementChild.cloneNode(true);
  Object.assign(item.dataset, { slip: slip.id, state: slip.state });
  const title = Object.assign(item.querySelector("[data-title]"), { id: `slip-${slip.id}` });
  title.textContent = words[slips.kindOf(slip)].replace("#", slips.numberOf(slip) || "?");
  if (slip.savedAt)
    item.querySelector("[data-time]").textContent = new Date(slip.savedAt).toLocaleTimeString(locale, {
      timeStyle: "short",
    });
  if (brings) item.querySelector("[data-points]").textContent = pointsLine(brings);
  else if (adjustments(slip))
    item.querySelector("[data-points]").textContent = `${words.adjusted}: ${adjustments(slip)}`;
  item.querySelector("[data-why]").textContent = why(slip);
  if (slip.state === "conflict") item.querySelector("[data-open]").textContent = words.settle;
  for (const button of item.querySelectorAll("button")) button.setAttribute("aria-describedby", title.id);
  return item;
}

// The next deal is the one after those that wait here.
function numberTheNextDeal() {
  const number = slips.nextNumber();
  for (const link of document.querySelectorAll("[data-enter]")) {
    link.textContent = link.dataset.enter.replace("#", String(number));
    link.dataset.spare = `${sparePad.address()}#deal=${number}`;
    link.dataset.drawnFor ??= link.id ? link.getAttribute("href") : "";
    const same = link.dataset.drawnFor.includes(`/deals/${number}/`);
    if (!link.id) link.hidden = slips.known().won;
    link.href = same ? link.dataset.drawnFor : link.dataset.spare;
  }
}

// The server's own totals are left as they are, unless waiting deals add to them or have done so.
function showTotals(totals, withWaiting) {
  const list = document.querySelector(".totals");
  if (!list || !(withWaiting || "fromMemory" in list.dataset)) return;
  list.dataset.fromMemory = "";
  list.classList.toggle("totals--unsaved", withWaiting);
  document.querySelector("[data-unsaved]").hidden = !withWaiting;
  document.querySelector("[data-may-be-won]").hidden = !(withWaiting && reachesTarget(totals));
  for (const item of list.querySelectorAll("[data-side]")) {
    const total = totals[item.dataset.side] ?? 0;
    item.querySelector(".totals__total").textContent = figure(total);
    item.querySelector("progress").value = total;
  }
}

function show() {
  const box = document.getElementById("outbox"); // a spare pad brings its own
  const list = box.querySelector("ul");
  const { totals, brought } = expected();
  const items = shown().map((slip) => drawn(slip, brought.get(slip.id)));
  // Rows that are drawn again would lose a tap, and be read out once more.
  if (items.map((item) => item.outerHTML).join("") !== list.innerHTML) list.replaceChildren(...items);
  list.parentElement.hidden = !items.length;
  const fails = hasFailed() && "scores" in box.dataset;
  for (const notice of document.querySelectorAll("[data-storage-full]")) notice.hidden = !fails;
  box.hidden = !items.length && !fails;
  for (const notice of document.querySelectorAll("[data-not-in-claim]")) {
    const waiting = shown().filter((slip) => slip.number === slips.nextNumber());
    notice.querySelector("b").textContent = waiting.map(adjustments).join("");
    notice.hidden = !waiting.some(adjustments);
  }
  showTotals(totals, brought.size > 0);
  numberTheNextDeal();
}

async function look(slip) {
  const now = await outbox.send(slips.move(slip, "retried") ?? slip);
  if (now?.state === "conflict") return outbox.ask(now);
  if (now?.state === "waiting") reportCutOff();
}

document.addEventListener("click", ({ target }) => {
  const slip = slips.get(target.closest("[data-slip]")?.dataset.slip);
  if (!slip) return;
  if (target.closest("[data-open]"))
    return slip.state === "conflict" && !cutOff() ? look(slip) : sparePad.openSlip(slip);
  if (
    !target.closest("[data-discard]") ||
    !confirm(`${target.closest("[data-slip]").querySelector("[data-title]").textContent}\n${words.confirm}`)
  )
    return;
  slips.discard(slip);
  outbox.flush();
});

window.addEventListener("beforeunload", (event) => {
  if (slips.wouldBeLost()) event.preventDefault();
});
for (const event of ["slips", "news"]) document.addEventListener(event, show);
for (const event of ["storage", "pageshow"]) window.addEventListener(event, show);
show();
