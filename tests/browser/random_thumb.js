// Taps on the pad at random, and then goes on until it offers Save. Every choice is drawn from `dice`.

([dice, taps]) => {
  const roll = (faces) => dice.pop() % faces;
  const usable = (selector) =>
    [...document.querySelectorAll(selector)].filter((control) => control.checkVisibility() && !control.disabled);
  const step = () => document.getElementById("entry").dataset.step;
  const ONWARD = "[data-main]:not([data-save])";
  const MENU = ["swap", "swap", "count", "count", "count", "wholePile", "typePoints", "clear"];

  function tapAny(selector) {
    const found = usable(selector);
    found[roll(found.length)]?.click();
    return found.length > 0;
  }

  // Near an even share, so that most counts are possible and some are level.
  function numberFor(box) {
    if (step() === "typed") return roll(9);
    const { worths, sides } = JSON.parse(document.getElementById("outbox").dataset.known);
    const { whole } = worths.prizes[box.name.split("-")[1]];
    return Math.floor(whole / sides.length) + roll(2);
  }

  function answer() {
    const [box] = usable(".box input[aria-current=true]");
    if (box?.value === "") {
      for (const digit of String(numberFor(box))) tapAny(`[data-do=digit][value="${digit}"]`);
    }
    if (!tapAny(ONWARD)) tapAny("[data-do=side], [data-do=tie]");
  }

  for (let tap = 0; tap < taps; tap++) {
    const choice = roll(40);
    if (!["pile", "whole"].includes(step())) answer();
    else if (choice < 21) tapAny("[data-do=token], [data-do=listCard]");
    else if (choice < 25) tapAny("[data-do=addSweep], [data-do=dropSweep]");
    else if (choice < 28) tapAny("[data-do=side]");
    else if (choice < 32) tapAny(ONWARD);
    else if (choice < 36) tapAny("[data-do=tieOfTwo], .top [data-do=back]");
    else document.querySelector(`.popover li:not([hidden]) > [data-do=${MENU[roll(MENU.length)]}]`)?.click();
  }
  for (let tap = 0; tap < 60 && !usable("[data-save]").length; tap++) answer();

  const typed = usable(".box[data-side] input").map((box) => box.value);
  const added = usable(".pile__points").map((points) => points.textContent);
  return { shown: step() === "typed" ? typed : added, canSave: usable("[data-save]").length > 0 };
};
