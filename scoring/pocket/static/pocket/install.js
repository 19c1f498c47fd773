// The page that the host serves. It installs the worker, which has the address from then on.

import { inIPhoneTab } from "./iphone.js";

const scope = new URL(".", location.href).href;
const parts = [...document.querySelectorAll("main[lang]")];
const wanted = navigator.languages.map((tag) => parts.find((part) => part.lang === tag.split("-")[0]));
const main = wanted.find(Boolean) ?? parts[0];
let hasFailed = false;

function show(step, detail = "") {
  for (const part of main.querySelectorAll("[data-step]")) part.hidden = !part.dataset.step.split(" ").includes(step);
  main.querySelector("[data-detail]").textContent = detail;
}

function fail(cause, detail = "") {
  if (!hasFailed) show(cause, cause === "signal" ? "" : detail);
  hasFailed = true;
}

const megabytes = (bytes) =>
  (bytes / 1e6).toLocaleString(main.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

function hear({ failure, detail, preparing, arrived, total }) {
  const bar = main.querySelector("progress");
  if (failure || hasFailed) return fail(failure, detail);
  if (preparing) {
    bar.removeAttribute("value");
    return show("preparing");
  }
  Object.assign(bar, { max: total, value: arrived });
  main.querySelector("[data-arrived]").textContent = `${megabytes(arrived)} / ${megabytes(total)} MB`;
}

// The name of a file that the worker needs, and that the host lacks or serves wrongly.
async function missingScript() {
  const list = await fetch("scripts.json", { cache: "no-store" });
  const hashes = await list.json().catch(() => null);
  if (!hashes) return "scripts.json";
  for (const [name, hash] of Object.entries(hashes)) {
    const reply = await fetch(name, { cache: "no-store" });
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await reply.arrayBuffer()));
    const isScript = reply.headers.get("Content-Type")?.includes("script");
    if (!isScript || btoa(String.fromCharCode(...digest)) !== hash) return name;
  }
  return null;
}

async function register() {
  const registration = await navigator.serviceWorker.register("worker.js", { type: "module" });
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  const follow = () => {
    if (worker.state === "activated") location.replace(scope);
    if (worker.state === "redundant") setTimeout(fail, 1000, "signal"); // its own word may be on the way
  };
  worker.addEventListener("statechange", follow);
  follow();
}

// A browser refuses a worker with the same error whatever the cause. It is blamed only when all else is well.
async function findOutWhy() {
  const missing = await missingScript().catch(() => undefined);
  if (missing === undefined) return fail("signal");
  if (missing) return fail("incomplete", missing);
  await register().catch((error) => fail("unable", String(error)));
}

function install() {
  show("fetching");
  new BroadcastChannel(`kasino-pocket ${scope}`).onmessage = ({ data }) => hear(data);
  register().catch(findOutWhy);
}

for (const part of parts) part.hidden = part !== main;
document.documentElement.lang = main.lang;
main.querySelector("[data-in-this-tab]").addEventListener("click", install);

if (!isSecureContext) show("insecure");
else if (!navigator.serviceWorker || !window.DecompressionStream || !window.WebAssembly) show("unable");
else if (inIPhoneTab) show("home-screen");
else install();
