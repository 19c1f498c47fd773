// Chromium sends a download past the worker, to a host that has no such file. So the page fetches it.

import { backupFile, noteBackup } from "./backup-file.js";
import { fetchFile } from "./fetch-file.js";

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-backup], a[download]:not([href^='blob:'])");
  if (!link) return;
  event.preventDefault();
  const isBackup = "backup" in link.dataset;
  const file = await (isBackup ? backupFile() : fetchFile(link.href)).catch(() => null);
  if (!file) return location.assign(link.href); // to be told why
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  if (isBackup) noteBackup();
});
