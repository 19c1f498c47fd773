// The page's part in a restore: it sends the phone's own slips along, and stores the ones that come back.

import { store, unscored } from "./backup-file.js";

for (const form of document.querySelectorAll("form[data-restores]"))
  form.addEventListener("submit", () => {
    form.elements.unscored.value = JSON.stringify(unscored());
  });

const outcome = document.getElementById("restoring")?.dataset;
if (outcome) {
  try {
    store(JSON.parse(document.getElementById("to-store").textContent));
    location.replace(outcome.ifStored);
  } catch {
    location.replace(outcome.ifNot);
  }
}
