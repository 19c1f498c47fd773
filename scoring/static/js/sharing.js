// Copies a link, or sends a link, a text or a picture of the result to another app.

import { element } from "./page.js";

const canShareFiles = () => navigator.canShare?.({ files: [new File([], "result.png", { type: "image/png" })] });

// Fetched ahead, because Safari opens the share sheet only straight after a tap.
let drawResult;
htmx.onLoad(async () => {
  if (!document.querySelector("[data-share-picture]") || !canShareFiles()) return;
  ({ drawResult } = await import("./result-picture.js").catch(() => ({ drawResult: null })));
});

function whatToShare(button) {
  const { share: address, shareText: text, sharePicture } = button.dataset;
  if (address) return { url: new URL(address, document.documentElement.dataset.origin).href };
  if (sharePicture !== undefined && drawResult) return { text, files: [drawResult(document.querySelector(".finish"))] };
  return { text };
}

// On plain http there is neither a share sheet nor a clipboard API, but a selection can be copied.
function copy(button, value) {
  const field = element("textarea", { value, rows: value.split("\n").length + 1, readOnly: true });
  button.after(field);
  field.select();
  if (!document.execCommand("copy")) return button.remove(); // the field stays, to be copied by hand
  field.remove();
  button.textContent = button.dataset.copied;
  button.focus();
}

document.addEventListener("click", ({ target }) => {
  const copier = target.closest("[data-copy]");
  if (copier) return copy(copier, copier.dataset.copy);
  const button = target.closest("[data-share], [data-share-text]");
  if (!button) return;
  const shared = whatToShare(button);
  if (navigator.share)
    navigator.share(shared).catch(() => {}); // rejects when cancelled
  else copy(button, shared.text ?? shared.url);
});
