// Shows each part with `data-when` if all that it names is true of this phone.

import { lastBackupIsOld } from "./backup-file.js";
import { inIPhoneApp, inIPhoneTab } from "./iphone.js";

let isKept;
let wasJustBackedUp = false;

function show() {
  const facts = {
    "iphone-tab": inIPhoneTab,
    "iphone-app": inIPhoneApp,
    "no-iphone-tab": !inIPhoneTab,
    "in-browser": !inIPhoneApp && !matchMedia("(display-mode: standalone)").matches,
    kept: isKept === true,
    "not-kept": isKept === false,
    "backup-due": lastBackupIsOld(),
    "just-backed-up": wasJustBackedUp,
  };
  for (const part of document.querySelectorAll("[data-when]"))
    part.hidden = !part.dataset.when.split(" ").every((fact) => facts[fact]);
}

// Firefox asks the player, who may never answer. So only the pages that show the answer ask.
async function askToKeep() {
  const asked = navigator.storage?.persist?.().catch(() => false);
  const unanswered = new Promise((resolve) => setTimeout(resolve, 500, false));
  for (const answer of [Promise.race([asked, unanswered]), asked]) {
    isKept = Boolean(await answer) && !inIPhoneTab;
    show();
  }
}

show();
document.addEventListener("backed-up", () => {
  wasJustBackedUp = true;
  show();
});
if (document.querySelector("[data-when*=kept]")) askToKeep();
