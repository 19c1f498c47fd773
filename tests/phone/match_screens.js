// Reads the pad, the scoreboard and the pages around them for the random walk, which calls `look`.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const shown = (selector) => all(selector).find((part) => part.checkVisibility());
const text = (selector) => shown(selector)?.innerText.trim() ?? "";

function markIn(selector) {
  const side = shown(`${selector} .breakdown__side`);
  const cards = side ? all(".hand [aria-label]", side).map((card) => card.ariaLabel) : [];
  return cards.length ? cards : Number(side?.querySelector(".breakdown__sum").innerText ?? 0);
}

function look() {
  const views = {
    pad: "#entry",
    spare: "div[data-view=board]",
    conflict: "#conflict",
    board: "#tools",
    deal: "#why",
  };
  const view = Object.keys(views).find((name) => shown(views[name])) ?? "elsewhere";
  return {
    view,
    heading: text("h1"),
    notice: all(".notice")
      .filter((notice) => notice.checkVisibility())
      .map((notice) => notice.innerText)
      .join(" "),
    row: view === "conflict" ? shown("#conflict").elements.token.value : new URLSearchParams(location.hash.slice(1)).get("slip"),
    corrects: Boolean(shown(".if-correction")),
    rows: all(".slip").map((row) => ({
      id: row.dataset.slip,
      title: row.querySelector("[data-title]").textContent,
      why: row.querySelector("[data-why]").textContent,
      state: row.dataset.state,
    })),
    deals: all(".sheet tbody a").map((link) => Number(link.pathname.split("/").at(-2))),
    stored: markIn("[aria-labelledby=stored]") || markIn("[aria-labelledby=why]"),
    mine: markIn("[aria-labelledby=sent]"),
    answers: all("#conflict .button")
      .filter((button) => button.checkVisibility())
      .map((button) => button.innerText),
    followers: Boolean(shown("[data-followers]")),
  };
}
