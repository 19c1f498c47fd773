// Sends a match to the site. Sending it again is harmless, so a lost reply costs only a second tap.

import * as outbox from "../js/slips/outbox.js";
import * as slips from "../js/slips/store.js";

const form = document.getElementById("online");
const { address, toSend, attempt, unreachable, waiting } = form.dataset;
const button = form.querySelector(".button--main");
const passphrase = document.getElementById("passphrase");
const fault = form.querySelector("[role=alert]");

async function send() {
  await outbox.flush();
  if (slips.all().some((slip) => slip.state !== "withdrawn")) return waiting;
  const headers = { "Idempotency-Key": attempt, "Accept-Language": document.documentElement.lang };
  // A header holds bytes, and the site reads them as UTF-8.
  const typed = String.fromCharCode(...new TextEncoder().encode(passphrase.value.trim()));
  if (typed) headers.Authorization = `Bearer ${typed}`;
  const reply = await fetch(address, { method: "POST", headers, body: toSend, signal: AbortSignal.timeout(20000) });
  const { key, errors } = await reply.json();
  if (reply.status === 401) {
    passphrase.parentElement.hidden = false;
    passphrase.focus();
    return typed ? form.dataset.wrong : form.dataset.locked;
  }
  if (!reply.ok) return errors.map(({ message }) => message).join(" ");
  form.elements.key.value = key;
  // A poll would hear that the match has gone online, and turn back from the site's page while it loads.
  document.querySelector("[data-live]")?.remove();
  HTMLFormElement.prototype.submit.call(form);
  return "";
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  fault.textContent = await send().catch(() => unreachable);
  fault.hidden = !fault.textContent;
  button.disabled = false;
});
