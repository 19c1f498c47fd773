// Runs before a page's own scripts: says when the page is at rest, and what `look` then sees.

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

  const pause = () => new Promise((resolve) => setTimeout(resolve, 4));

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
