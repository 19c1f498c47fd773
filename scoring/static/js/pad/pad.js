// The pad on the page: it turns taps into a deal, and knows nothing of where the deal is kept.

import { actions, turnTo, type } from "./actions.js";
import { draw } from "./draw.js";
import { askEngine, needsEngine } from "./engine.js";
import { isNothingTapped, mainButton, pendingPiles, pileStep } from "./steps.js";
import { Taps } from "./taps.js";

const DOUBLE_TAP = 400;

export class Pad {
  form = document.getElementById("entry");
  taps;
  step;
  number; // of the deal
  start; // the totals and pots that it begins with
  restShown = false;
  restAgreed = false; // the table has gone on from the rest's pile, or is correcting a deal
  tapped = null; // the latest button
  wentOnAt = -Infinity;
  answer = null; // the engine's latest
  isAsking = false;
  isCutOff = false; // the engine was needed, and could not be asked
  heldByOthers = {}; // for an own pile: the cards that other sides have handed in
  refusal = ""; // why the server did not take the deal as it is now

  // `keeper` is told of changes, and says where the deal stands in the match. `signal` ends the listening.
  constructor(keeper, signal) {
    this.keeper = keeper;
    this.drawnFor = JSON.parse(this.form.dataset.drawnFor);
    document.addEventListener("click", ({ target }) => this.onTap(target.closest("[data-do]")), { signal });
    this.form.querySelector(".pad__buttons").addEventListener("click", (event) => this.ignoreDoubleTap(event));
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.onMainButton();
    });
    this.form.addEventListener("focusin", ({ target }) => target.matches(".box input") && this.onBox(target));
    this.form.addEventListener("input", ({ target }) => this.onTyping(target));
  }

  open(fields) {
    this.taps = new Taps(fields, this.drawnFor);
    const { taps } = this;
    taps.set("stint", this.drawnFor.stint || ""); // the deal is for the players who are on the screen
    const correctsPiles = Boolean(taps.get("replaces")) && taps.kind === "piles" && !taps.isTyped;
    const arePilesIn = taps.entered.every((side) => taps.isGiven(side));
    this.restAgreed = correctsPiles && arePilesIn && !taps.isOneOrTheOther && taps.rest !== null;
    if (this.restAgreed) taps.set("side", taps.rest);
    this.step = pileStep(taps);
    this.restShown = taps.side === taps.rest || arePilesIn;
    this.answer = null;
    this.refusal = "";
  }

  // These buttons change as they are tapped, so a second tap would skip a pile or save unseen.
  ignoreDoubleTap(event) {
    if (event.detail === 0) return; // by a key
    if (event.timeStamp - this.wentOnAt > DOUBLE_TAP) {
      this.wentOnAt = event.timeStamp;
    } else {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  onTap(button) {
    if (!button || !this.taps) return;
    if (button.dataset.do === "saveNothing") return this.keeper.save();
    this.tapped = button;
    this.change(() => actions[button.dataset.do](this, button.value, button));
    this.tapped = null;
  }

  onTyping(input) {
    if (input.closest(".adjust")) this.change(() => this.taps.set(input.name, input.value));
    else this.change(() => type(this, input.value));
  }

  adjust(side, points) {
    const { taps } = this;
    if (!taps.sides.includes(side) || !Number.isInteger(points)) return;
    this.change(() => {
      taps.set(`adjust-${side}`, String(taps.adjustmentOf(side) + points));
      actions.adjust(this);
    });
  }

  onBox(input) {
    if (input.name !== this.step.field) actions.box(this, input.name);
    draw(this);
    input.select();
  }

  onMainButton() {
    const main = mainButton(this);
    if (main?.leave) return document.querySelector("[data-leave]").click();
    if (main?.save && !isNothingTapped(this.taps)) return this.keeper.save();
    if (!main) return;
    this.change(() => {
      const { taps } = this;
      if (main.side) {
        taps.give(taps.side);
        turnTo(this, main.side);
      } else {
        const leavesRest = taps.side === taps.rest && this.step.name !== "adjust";
        this.restAgreed ||= leavesRest && !taps.isOneOrTheOther && !pendingPiles(taps).length;
        this.step = main.step ?? { name: "nothing" };
      }
    });
  }

  change(act) {
    const place = () => [this.step.name, this.step.token, this.step.field, this.taps.side].join();
    const [placeBefore, sentBefore] = [place(), String(this.taps.toSend())];
    act();
    if (String(this.taps.toSend()) !== sentBefore) {
      this.refusal = "";
      if (this.answer) this.answer.isStale = true;
    }
    this.keeper.keep();
    this.update();
    if (place() !== placeBefore) this.moveFocus();
  }

  moveFocus() {
    const box = this.step.field && this.form.querySelector(`[name="${this.step.field}"]`);
    (box || this.form.querySelector(".question")).focus({ preventScroll: true });
    scrollTo(0, 0); // to the question, on a pad that is taller than the screen
  }

  // After a tap, and after news of the match.
  update({ askAgain = false } = {}) {
    const { number, start } = this.keeper.place();
    [this.number, this.start] = [number, start];
    if (askAgain && this.answer) this.answer.isStale = true;
    const isNeeded = needsEngine(this);
    const address = this.keeper.engineAddress();
    if (!isNeeded || !address) [this.answer, this.isCutOff] = [null, isNeeded];
    else if (!this.answer || this.answer.isStale) this.ask(address);
    draw(this);
  }

  // One question at a time. If the deal or the match has changed by the answer, it is asked again.
  async ask(address) {
    if (this.isAsking) return;
    const question = () => String([this.keeper.engineAddress(), this.keeper.newsHeard, this.taps.toSend()]);
    const asked = question();
    this.isAsking = true;
    const answer = await askEngine(address, this.taps.toSend());
    this.isAsking = false;
    if (question() !== asked) return this.update();
    [this.answer, this.isCutOff] = [answer, !answer];
    if (answer) {
      this.heldByOthers = answer.heldByOthers ?? {};
      this.keeper.answered(answer);
    }
    if (question() === asked) draw(this);
    else this.update({ askAgain: true });
  }
}
