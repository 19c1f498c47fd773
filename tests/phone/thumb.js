// Finds what a player's thumb would land on. It is sent along with each tap, and leaves nothing in the page.

const isShown = (part) => part.checkVisibility({ visibilityProperty: true }) && part.getClientRects().length > 0;

function wordsIn(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.getAttribute("aria-hidden") === "true") return "";
  const { display } = getComputedStyle(node);
  if (display === "none") return "";
  if (node.hasAttribute("aria-label")) return ` ${node.getAttribute("aria-label")} `;
  const words = [...node.childNodes].map(wordsIn).join("");
  return display === "inline" ? words : ` ${words} `;
}

// What a screen reader would call it.
function nameOf(part) {
  const isLabelled = part.labels?.length && !part.hasAttribute("aria-label");
  const words = wordsIn(isLabelled ? part.labels[0] : part);
  return words.replace(/\s+/g, " ").trim();
}

// The element on top at the middle of `part`, if touching that works `part`.
function underThumb(part) {
  const { x, y, width, height } = part.getClientRects()[0];
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  const top = hit?.closest("svg:has(> use)")?.parentElement ?? hit; // Firefox's driver cannot click an icon
  const isItsLabel = top && !top.matches("input") && top.closest("label")?.control === part;
  return part.contains(top) || isItsLabel ? top : null;
}

// Gives the element to touch, or a sentence that says why there is none.
// A selector alone means the first that can be used. A name must fit only one.
// biome-ignore lint/correctness/noUnusedVariables: the script that is sent after this one calls it
function aim({ selector, name, exact }) {
  if (document.readyState !== "complete") return "the page is still loading";
  let found = [...document.querySelectorAll(selector)].filter(isShown);
  if (name) found = found.filter((part) => (exact ? nameOf(part) === name : nameOf(part).includes(name)));
  if (!found.length) return "the page shows none";
  if (name && found.length > 1) return `several have that name: ${found.map(nameOf).join("; ")}`;
  const part = found.find((one) => !one.matches(":disabled, [aria-disabled=true]"));
  if (!part) return "it is disabled";
  for (const block of ["center", "end", "start"]) {
    if (!underThumb(part)) part.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  }
  // No thumb is as quick as a test, whose two taps could pass for one double tap.
  if (location.pathname.includes("/follow/")) sessionStorage.removeItem("last-tap");
  return underThumb(part) ?? "something covers it";
}
