// Runs before a page's own scripts: taps, says when the page is at rest, and what it then shows.
"use strict";

(() => {
  const PATIENCE = 30000;
  let busy = 1; // until the page has loaded
  let stirred = 0;
  const begin = () => (busy++, stirred++);
  const end = () => setTimeout(() => busy--); // after whatever was waiting for it
  for (const [owner, name] of [
    [window, "fetch"],
    [Response.prototype, "json"],
    [Response.prototype, "text"],
  ]) {
    const real = owner[name];
    owner[name] = function (...given) {
      begin();
      return real.apply(this, given).finally(end);
    };
  }
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    begin();
    this.addEventListener("loadend", end);
    send.call(this, body);
  };
  addEventListener("pageshow", end);
  addEventListener("beforeunload", begin);
  // A form leaves, and a new #view is drawn, only a moment after the page has asked for it.
  const { submit } = HTMLFormElement.prototype;
  HTMLFormElement.prototype.submit = function () {
    begin();
    submit.call(this);
  };
  addEventListener("load", () => addEventListener("submit", (event) => event.defaultPrevented || begin()));
  navigation.addEventListener(
    "navigate",
    ({ hashChange }) => hashChange && (begin(), addEventListener("hashchange", end, { once: true })),
  );
  // A spare pad's scripts and styles.
  new MutationObserver((changes) => {
    for (const file of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (document.readyState === "loading" || !file.matches?.("head > script[src], head > link[rel=stylesheet]"))
        continue;
      begin();
      file.addEventListener("load", end);
      file.addEventListener("error", end);
    }
  }).observe(document, { childList: true, subtree: true });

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
    const form = shown("#entry, #conflict");
    return {
      view,
      heading: text("h1"),
      notice: all(".notice")
        .filter((notice) => notice.checkVisibility())
        .map((notice) => notice.innerText)
        .join(" "),
      row: view === "conflict" ? form.elements.token.value : new URLSearchParams(location.hash.slice(1)).get("slip"),
      tapped: form ? [...new FormData(form)].filter(([, value]) => value) : [],
      corrects: Boolean(shown(".if-correction")),
      rows: all(".slip").map((row) => ({
        id: row.dataset.slip,
        title: row.querySelector("[data-title]").textContent,
        why: row.querySelector("[data-why]").textContent,
        state: row.dataset.state,
      })),
      deals: all(".sheet tbody a").map((link) => link.getAttribute("href")),
      stored: markIn("[aria-labelledby=stored]") || markIn("[aria-labelledby=why]"),
      mine: markIn("[aria-labelledby=sent]"),
      answers: all("#conflict .button")
        .filter((button) => button.checkVisibility())
        .map((button) => button.innerText),
      followers: Boolean(shown("[data-followers]")),
    };
  }

  const pause = () => new Promise((resolve) => setTimeout(resolve, 4));
  const nameOf = (part) => part.ariaLabel ?? part.innerText;

  function underThumb(part) {
    part.scrollIntoView({ block: "center", behavior: "instant" });
    const { x, y, width, height } = part.getClientRects()[0];
    return (part.closest("label") ?? part).contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }

  // Only what is shown, enabled and uncovered. Playwright's own tap waits for frames, ten times as long.
  window.thumb = async ([selector, name]) => {
    for (const until = Date.now() + PATIENCE; Date.now() < until; await pause()) {
      const part = all(selector).find((one) => one.checkVisibility() && !one.disabled && nameOf(one).includes(name));
      if (!part || !underThumb(part)) continue;
      part.focus();
      part.click();
      return true;
    }
    return false;
  };

  // With a connection, the stand-in board gives way to the real one and waiting deals go.
  window.atRest = async (connection) => {
    for (const until = Date.now() + PATIENCE; Date.now() < until; ) {
      const [idle, before] = [!busy, stirred];
      await pause();
      if (!idle || stirred !== before || navigator.onLine !== (connection !== "offline")) continue;
      const page = look();
      if (connection !== "offline" && page.view === "spare") continue;
      if (connection !== "online" || !page.rows.some(({ why }) => why.startsWith("Waits for the connection")))
        return page;
    }
    return { ...look(), restless: true };
  };
})();
