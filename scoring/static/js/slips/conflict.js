// The page that asks which version is right. The answer goes through the outbox like any slip.

import * as outbox from "./outbox.js";
import * as sparePad from "./spare-pad.js";
import { hasFailed } from "./storage.js";
import * as slips from "./store.js";

const form = document.getElementById("conflict");
const version = Number(form.elements.version?.value ?? 0);
const sent = (button) =>
  [...new FormData(form), ...(button?.name ? [[button.name, button.value]] : [])].filter(
    ([name]) => !["csrfmiddlewaretoken", "version", "waited", "first_sent"].includes(name),
  );
const stored = slips.get(form.elements.token?.value);
// The phone may have had no room for it, or this page may be from its history.
const slip = stored ?? slips.draft(Number(form.dataset.number), sent());
const fromHistory = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
const settledSince = stored ? stored.version > Math.max(1, version) : fromHistory && !hasFailed();
if (settledSince) {
  form.hidden = true; // an answer would save it a second time
  sparePad.leaveFor(outbox.root);
}
for (const way of form.querySelectorAll(".needs-script")) way.hidden = !stored; // they need it on the phone
let answered = settledSince;

for (const note of form.querySelectorAll("[data-followers]")) note.hidden = !slips.followers(slip).length;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (answered) return;
  answered = true;
  const button = event.submitter;
  const number = Number(button.dataset.number ?? slip.number);
  if ("asNext" in button.dataset) slips.renumber(slip, number);
  const now = await outbox.send(slips.save(slip, sent(button), number));
  if (now?.state === "conflict") outbox.ask(now);
  else sparePad.leaveFor(now ? outbox.root : outbox.pageAfter({ ...slip, number }));
});

form.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-discard-mine]");
  // What has changed in the match has now been shown.
  if (event.target.closest("[data-mend]")) sparePad.openSlip(slip, `&seen=${form.elements.seen.value}`);
  if (!link) return;
  event.preventDefault();
  if (answered) return;
  answered = true;
  if (stored) slips.discard(slip);
  await outbox.send(slip);
  sparePad.leaveFor(link.href);
});

window.addEventListener("pageshow", ({ persisted }) => persisted && sparePad.leaveFor(outbox.root));
