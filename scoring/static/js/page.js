// What any script may need to know of its page and its connection.

const root = document.documentElement;

// The page's language, with the reader's region where they agree, because that decides the clock.
export const locale = navigator.languages.find((tag) => tag.split(/\W/)[0] === root.lang)?.split("@")[0] ?? root.lang;

// In the pocket edition the site is on the phone itself, under any path, and needs no signal.
export const inPocket = "pocket" in root.dataset;
export const siteRoot = root.dataset.pocket ?? "/";

export const cutOff = () => !(navigator.onLine || inPocket) || root.hasAttribute("data-cut-off");
export const reportCutOff = () => document.dispatchEvent(new Event("cut-off"));
export const reachable = (patience = 8000, page = `${siteRoot}healthz`) =>
  fetch(page, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(patience) }).then(
    ({ ok }) => ok,
    () => false,
  );

export const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join(""); // plain http has no randomUUID
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Text that is written again is laid out again, and a screen reader may repeat it.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const figure = (number) => String(number).replace("-", "−");
export const signed = (number) => (number < 0 ? figure(number) : `+${number}`);
