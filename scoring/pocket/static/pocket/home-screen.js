// Carries a backup from an iPhone's Safari to its home-screen app. The clipboard is all that they share.

import { backupFile } from "./backup-file.js";

const MARK = "Kasino Referee backup:";
const through = (blob, stream) => new Response(blob.stream().pipeThrough(stream)).blob();

function say(what) {
  for (const part of document.querySelectorAll("[data-said]")) part.hidden = part.dataset.said !== what;
}

async function backupAsText() {
  const packed = await through(await backupFile(), new CompressionStream("gzip"));
  const letters = Array.from(new Uint8Array(await packed.arrayBuffer()), (byte) => String.fromCharCode(byte));
  return new Blob([MARK, btoa(letters.join(""))], { type: "text/plain" });
}

// Safari writes only during the tap itself, so it is given a promise of the text.
const copy = () => navigator.clipboard.write([new ClipboardItem({ "text/plain": backupAsText() })]);

async function paste(form) {
  const text = await navigator.clipboard.readText();
  if (!text.startsWith(MARK)) throw new Error("The clipboard holds something else.");
  const packed = new Blob([Uint8Array.from(atob(text.slice(MARK.length)), (letter) => letter.charCodeAt(0))]);
  const chosen = new DataTransfer();
  chosen.items.add(new File([await through(packed, new DecompressionStream("gzip"))], "backup"));
  form.elements.file.files = chosen.files;
  form.requestSubmit();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#copy"))
    copy().then(
      () => say("copied"),
      () => say("not-copied"),
    );
  if (target.closest("#paste")) paste(target.closest("form")).catch(() => say("not-pasted"));
});
