// The referee's page. Taps queue beside the question until a reply that has seen them is drawn,
// so a quick thumb or a lost connection drops none.

const form = document.getElementById("ask");
const stage = document.getElementById("stage");
const pack = document.getElementById("pack");
const asked = () => document.getElementById("asked");
let packAt;
let offPack = false;

form.addEventListener("submit", (event) => {
  const button = /** @type {Part} */ (event.submitter);
  if (button?.name !== "tap") return;
  event.preventDefault();
  asked().append(Object.assign(document.createElement("input"), { type: "hidden", name: "tap", value: button.value }));
  if (pack.contains(button) && !button.matches(".gone")) button.setAttribute("aria-pressed", "true");
  offPack = !pack.contains(button);
  form.classList.add("stale");
  htmx.trigger(stage, "ask");
});

// A link to a place on the page would leave a step in the history with an older question in it.
document.addEventListener("click", (event) => {
  const place = document.getElementById(event.target.closest("a[href^='#']")?.getAttribute("href").slice(1));
  if (!place) return;
  event.preventDefault();
  if (place instanceof HTMLDetailsElement) place.open = true;
  place.scrollIntoView();
  (place.querySelector(":scope > summary") ?? place).focus({ preventScroll: true });
});

stage.addEventListener("htmx:beforeSwap", () => {
  packAt = pack.getBoundingClientRect().top;
});

stage.addEventListener("htmx:afterSwap", () => {
  const { address, chosen, gone } = asked().dataset;
  for (const button of pack.querySelectorAll("button")) {
    const card = button.value.split(":")[1];
    const times = chosen.split(" ").filter((one) => one === card).length;
    button.setAttribute("aria-pressed", String(times > 0));
    button.classList.toggle("twice", times > 1);
    button.classList.toggle("gone", gone.split(" ").includes(card));
  }
  form.classList.remove("stale");
  history.replaceState(null, "", address);
  const verdict = stage.querySelector(".verdict");
  document.getElementById("spoken").textContent = verdict.textContent;
  if (offPack && !form.contains(document.activeElement)) verdict.focus({ preventScroll: true });
  // The pack stays under the thumb when the picture grows.
  if (offPack) scrollTo(0, 0);
  else scrollBy(0, pack.getBoundingClientRect().top - packAt);
});

document.addEventListener("reconnected", () => form.matches(".stale") && htmx.trigger(stage, "ask"));
