// Reads the pad, the scoreboard and the pages around them for the random walk, which calls `look`.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const allShown = (selector) => all(selector).filter((part) => part.checkVisibility());
const shown = (selector) => allShown(selector)[0];
const text = (selector) => shown(selector)?.innerText.trim() ?? "";
const cardsIn = (part) => all(":is(.hand, .chip) > [aria-label]", part).map((card) => card.ariaLabel);

// The first side's point cards, or else its points.
function markIn(selector) {
  const side = shown(`${selector} .breakdown .breakdown__side`);
  const cards = side ? cardsIn(side) : [];
  return cards.length ? cards : Number(side?.querySelector(".breakdown__sum").innerText ?? 0);
}

// A side's pile, on any page. Its text holds the counts and the sweeps.
function pileIn(part, texts = ".quiet") {
  return {
    side: Number(part.className.match(/side-(\d+)/)[1]),
    cards: cardsIn(part),
    text: all(texts, part)
      .map((line) => line.textContent)
      .join(", "),
  };
}

function pad() {
  const pressed = (selector) => allShown(selector).map((button) => [button.value, button.ariaPressed]);
  const offered = all(".popover li:not([hidden]) [data-do]");
  return {
    step: shown("#entry").dataset.step,
    question: text(".question"),
    isOwnPile: document.querySelector("[data-leave]").pathname.endsWith("/together/"),
    offersTheRest: Boolean(shown("[data-hint=own]")),
    side: Number(document.querySelector(".pile__name[aria-pressed=true]")?.value),
    tokens: Object.fromEntries(pressed("[data-do=token], [data-do=listCard]")),
    boxes: allShown(".box[data-side] input").map((box) => box.value),
    piles: all(".pile").map((row) => ({
      ...pileIn(row, ".pile__note, [data-do=addSweep] span"),
      chips: all(".chip", row).map((chip) => chip.textContent.trim()),
    })),
    menu: offered.map((item) => item.dataset.do),
    saves: text("[data-save]"),
  };
}

// biome-ignore lint/correctness/noUnusedVariables: watch.js calls it
function look() {
  const views = {
    pad: "#entry",
    spare: "div[data-view=board]",
    conflict: "#conflict",
    board: "#match-title",
    deal: "#why",
    piles: ".own-pile",
  };
  const view = Object.keys(views).find((name) => shown(views[name])) ?? "elsewhere";
  const slipInAddress = new URLSearchParams(location.hash.slice(1)).get("slip");
  const handedIn = ".own-pile:not(:has(.badge)), [aria-labelledby=stored] > .breakdown__side";
  return {
    view,
    heading: text("h1"),
    notice: allShown(".notice")
      .map((notice) => notice.innerText)
      .join(" "),
    pad: view === "pad" ? pad() : null,
    row: view === "conflict" ? shown("#conflict").elements.token.value : slipInAddress,
    rows: all(".slip").map((row) => ({
      id: row.dataset.slip,
      title: row.querySelector("[data-title]").textContent,
      why: row.querySelector("[data-why]").textContent,
      state: row.dataset.state,
    })),
    deals: all(".deals tbody a").map((link) => Number(link.pathname.split("/").at(-2))),
    stored: markIn("[aria-labelledby=stored]") || markIn("[aria-labelledby=why]"),
    mine: markIn("[aria-labelledby=sent]"),
    handed_in: all(handedIn).map((part) => pileIn(part)),
    my_pile: all("[aria-labelledby=sent] > .breakdown__side").map((part) => pileIn(part))[0] ?? null,
    saves_piles: Boolean(shown("#save")),
    answers: allShown("#conflict .button").map((button) => button.innerText),
    followers: Boolean(shown("[data-followers]")),
    next_number: Number(shown("[data-as-next]")?.dataset.number),
  };
}
