// Ties the pad to one slip: keeps what is tapped, and hands it to the outbox on Save.
// The address ends in #deal=N for a new deal, #slip=ID for one on this phone, or #board.
// With #deal=next&side=ID&adjust=POINTS, the referee has given that side a penalty.

import { reachable } from "../page.js";
import * as outbox from "../slips/outbox.js";
import * as sparePad from "../slips/spare-pad.js";
import * as slips from "../slips/store.js";
import { expected } from "../slips/waiting.js";
import { Pad } from "./pad.js";
import { PRIZE_FIELDS, Taps } from "./taps.js";
import { words } from "./words.js";

const RETRY = 3000;
const SAID_BY_OTHERS = ["rest", "own-points", ...Object.values(PRIZE_FIELDS)];

export class Keeper {
  slip = null; // null while the stand-in scoreboard shows
  original = []; // the fields that the slip's unsaved changes began from
  untouched = ""; // their content
  isSaving = false;
  newsHeard = 0;

  constructor(signal) {
    this.signal = signal;
    this.pad = new Pad(this, signal);
    this.drawnFields = JSON.parse(this.pad.form.dataset.fields);
    const on = (target, event, listener) => target.addEventListener(event, listener, { signal });

    on(document.querySelector("#resumed button"), "click", () => this.dropChanges());
    on(document, "slip-received", ({ detail }) => this.onArrival(detail));
    for (const event of ["news", "reconnected"]) on(document, event, () => this.onNews());
    on(window, "hashchange", () => this.followAddress());
    on(window, "online", () => this.leaveBoard());
    on(window, "pageshow", ({ persisted }) => persisted && this.onReturn());
    const looking = setInterval(() => this.leaveBoard(), RETRY);
    signal.onabort = () => clearInterval(looking);
    this.followAddress();
    document.dispatchEvent(new Event("slips"));
  }

  followAddress() {
    const asked = new URLSearchParams(location.hash.slice(1));
    const named = slips.get(asked.get("slip"));
    const isGone = asked.has("slip") && (!named || named.state === "withdrawn");
    if (asked.has("board") || isGone) return this.showBoard();
    if (named) {
      this.open(named, slips.kindOf(named) === "correction" ? [] : this.blankFields());
    } else if (asked.has("deal") || "sparePad" in this.pad.form.dataset) {
      this.openPlace(Number(asked.get("deal")) || slips.nextNumber(), this.blankFields());
    } else {
      this.openPlace(Number(this.pad.form.dataset.number), this.drawnFields);
    }
    if (asked.has("seen")) this.pad.taps.set("seen", asked.get("seen"));
    if (asked.has("adjust")) this.takePenalty(asked.get("side"), Number(asked.get("adjust")));
  }

  // The deal is still being played, so the penalty waits in its draft, which the scoreboard shows.
  takePenalty(side, points) {
    history.replaceState(null, "", location.pathname); // or a reload would give it again
    this.pad.adjust(side, points);
    if (!slips.isVolatile(this.slip)) sparePad.leaveFor(outbox.root);
  }

  // A pad that was drawn under other rules or seats must say so, or the server could not notice.
  blankFields() {
    const [known, drawn] = [slips.known(), this.pad.drawnFor];
    const seen = known.pad === drawn.pad ? known.revision : drawn.revision;
    return [...this.drawnFields.filter(([name]) => ["kind", "side", "stint"].includes(name)), ["seen", String(seen)]];
  }

  // Takes up the slip that this phone already has for the same deal, if there is one.
  openPlace(number, fields) {
    const wanted = slips.draft(number, fields);
    const same = (slip, name) => slips.field(slip, name) === slips.field(wanted, name);
    const isInPlace = (slip) =>
      slip.state !== "withdrawn" &&
      same(slip, "kind") &&
      same(slip, "replaces") &&
      slips.stintOf(slip) === slips.stintOf(wanted) &&
      (slips.kindOf(slip) === "correction" || slip.number === number) &&
      (slips.kindOf(slip) !== "own" || same(slip, "side"));
    const begun = slips.all().findLast(isInPlace);
    this.open(begun ?? wanted, fields);
    if (!begun && slips.kindOf(wanted) === "piles") this.takeOverPenalties(number);
  }

  // After a change of players, a draft of the earlier ones that holds only penalties is for this deal.
  takeOverPenalties(number) {
    const { pad } = this;
    const isAdjustment = ([name]) => name.startsWith("adjust-");
    for (const slip of slips.all()) {
      if (slip.state !== "draft" || slips.kindOf(slip) !== "piles" || slip.number !== number) continue;
      const others = slip.edits.filter((field) => !isAdjustment(field));
      if (new Taps(others, pad.drawnFor).content() !== this.untouched) continue;
      for (const side of pad.taps.sides) pad.taps.set(`adjust-${side}`, slips.field(slip, `adjust-${side}`));
      slips.edit(slip, null);
      this.keep();
      pad.update();
    }
  }

  open(slip, blank) {
    const { pad } = this;
    [this.slip, this.original, this.isSaving] = [slip, slip.fields ?? blank, false];
    pad.open(this.original);
    this.untouched = pad.taps.content();
    const edits = slips.get(slip.id)?.edits;
    if (edits) pad.open(edits);
    if (slip.state === "refused" && !edits) pad.refusal = slip.reason;
    const changesSomething = slip.fields || pad.taps.get("replaces") || pad.taps.get("over");
    const hasChanges = pad.taps.content() !== this.untouched;
    this.tell(hasChanges && changesSomething ? "draft" : slip.state === "waiting" ? "queued" : "");
    showView("pad");
    pad.update();
  }

  tell(why) {
    const notice = document.getElementById("resumed");
    notice.hidden = !why;
    notice.firstElementChild.textContent = words().resumed[why] ?? "";
    notice.querySelector("button").hidden = why !== "draft";
  }

  place() {
    const replaced = slips.known().entries.indexOf(Number(this.pad.taps.get("replaces"))) + 1;
    const number = replaced || this.slip?.number || 0;
    return { number, start: expected(number || 1) };
  }

  // Null while earlier deals wait, because the server would score this one without them.
  engineAddress() {
    const isBehind = this.slip && !this.pad.taps.get("replaces") && outbox.isBehind(this.slip);
    return this.slip && !isBehind ? `${outbox.root}deals/${this.place().number || 1}/preview/` : null;
  }

  keep() {
    const { taps, answer } = this.pad;
    if (!this.slip || this.isSaving) return;
    // A claim that the engine has found short is answered, and there is nothing to come back to.
    const isSettled = taps.content() === this.untouched || (answer?.fallsShort && !answer.isStale);
    this.slip = slips.edit(this.slip, isSettled ? null : [...taps.fields]);
  }

  answered({ fallsShort, saidByOthers }) {
    const { taps } = this.pad;
    if (fallsShort) this.keep();
    const isBlank = taps.content() === this.untouched && !taps.get("over") && !this.slip?.fields;
    if (!saidByOthers || !(isBlank || taps.acceptsRest)) return;
    const said = new URLSearchParams(saidByOthers);
    const before = SAID_BY_OTHERS.map((name) => taps.all(name));
    if (String(before) === String(SAID_BY_OTHERS.map((name) => said.getAll(name)))) return;
    for (const name of SAID_BY_OTHERS) taps.set(name, ...said.getAll(name));
    if (isBlank) this.untouched = taps.content();
  }

  dropChanges() {
    const dropped = slips.edit(this.slip, null);
    if (dropped.fields || this.original.length) this.open(dropped, this.original);
    else sparePad.leaveFor(outbox.root);
  }

  async save() {
    const { pad } = this;
    if (this.isSaving) return;
    this.isSaving = true;
    const wasDraft = !this.slip.fields;
    pad.taps.set("stopped", pad.start.sweepsStopped ? "on" : "");
    const sent = slips.save(this.slip, pad.taps.toSend(), pad.number || 1);
    this.slip = sent;
    pad.form.classList.add("saving");
    const now = await outbox.send(sent);
    pad.form.classList.remove("saving");

    if (this.slip !== sent || this.signal.aborted) return; // the player has gone on
    if (!now) return location.replace(slips.wouldBeLost() ? "#board" : outbox.pageAfter(sent));
    if (now.state === "conflict") return outbox.ask(now);
    if (now.state !== "refused") return location.replace("#board");
    this.onRefusal(now, wasDraft);
  }

  // Refused on the spot, a draft is a draft again. One that had waited stays on the list.
  onRefusal(slip, wasDraft) {
    const { pad } = this;
    if (wasDraft) {
      this.slip = slips.move(slip, "reopened", { edits: [...pad.taps.fields], fields: null, savedAt: null });
      if (slip.fallsShort) this.slip = slips.edit(this.slip, null);
    } else {
      [this.slip, this.original, this.untouched] = [slip, slip.fields, pad.taps.content()];
    }
    this.isSaving = false;
    pad.refusal = slip.reason;
    this.tell("");
    pad.update();
  }

  // If the slip on the pad has arrived meanwhile, saving it again is a correction.
  onArrival({ slip, sequel }) {
    const { taps } = this.pad;
    if (slip.id === this.slip?.id && !this.isSaving) {
      this.slip = sequel;
      for (const name of ["token", "replaces", "over"]) taps.set(name, slips.field(sequel, name));
      this.original = [];
      if (taps.content() !== this.untouched) this.untouched = "";
      this.tell("arrived");
      history.replaceState(null, "", `#slip=${sequel.id}`);
    }
    this.onNews();
  }

  onNews() {
    this.newsHeard++;
    if (this.slip && !this.isSaving) this.pad.update({ askAgain: true });
  }

  // Back from the next page, with a slip that may have moved on since.
  onReturn() {
    const hasMovedOn = this.slip && this.slip.version !== (slips.get(this.slip.id)?.version ?? 0);
    if (this.isSaving || hasMovedOn) location.replace("#board");
  }

  showBoard() {
    this.slip = null;
    showView("board");
    this.leaveBoard();
  }

  // The real scoreboard is better, as soon as there is a connection and nothing would be lost.
  async leaveBoard() {
    if (this.slip !== null || document.hidden || !(await reachable())) return;
    await outbox.flush();
    const opens = await reachable(undefined, outbox.root); // the link may have been replaced
    if (opens && !slips.wouldBeLost() && this.slip === null && !this.signal.aborted) location.replace(outbox.root);
  }
}

function showView(view) {
  for (const part of document.querySelectorAll("[data-view]")) part.hidden = part.dataset.view !== view;
  scrollTo(0, 0);
}
