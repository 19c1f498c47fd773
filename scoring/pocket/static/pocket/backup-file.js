// A backup is the worker's database, followed by the deals that are not scored yet. `backups/slips.py` says why.

import { fetchFile } from "./fetch-file.js";

const root = new URL(import.meta.url.replace(/static\/(\w+\/)?pocket\/backup-file\.js$/, ""));
const LAST_BACKUP = `kasino-pocket ${root.pathname} last backup`;
const DAY = 24 * 60 * 60 * 1000;
const OF_A_MATCH = /^(\w{22})\/(.+)/;
const isSlip = (name) => /^slips?\//.test(name);

// By its whole name, each thing that storage holds of a match. Only slips are given with their values.
export function unscored() {
  const found = {};
  try {
    for (const wholeName of Object.keys(localStorage)) {
      const name = wholeName.match(OF_A_MATCH)?.[2];
      if (name) found[wholeName] = isSlip(name) || name === "backed-up" ? JSON.parse(localStorage[wholeName]) : null;
    }
  } catch {
    // storage is switched off
  }
  return found;
}

// Null removes a thing. Removals come first, to make room.
export function store(values) {
  for (const [name, value] of Object.entries(values)) if (value === null) localStorage.removeItem(name);
  for (const [name, value] of Object.entries(values)) if (value !== null) localStorage[name] = JSON.stringify(value);
}

// So that restoring this backup does not bring a slip back after it has been saved or discarded.
function noteAsBackedUp(slips) {
  const lists = {};
  for (const [wholeName, slip] of Object.entries(slips)) {
    const [, match, name] = wholeName.match(OF_A_MATCH);
    const listName = `${match}/backed-up`;
    if (!isSlip(name)) continue;
    const list = lists[listName] ?? slips[listName] ?? [];
    lists[listName] = [...list.filter((one) => JSON.stringify(one) !== JSON.stringify(slip)), slip];
  }
  try {
    store(lists);
  } catch {
    // a full phone needs its backup all the more
  }
}

export async function backupFile() {
  const database = await fetchFile(new URL("backup", root));
  // A site at the same host name keeps its own slips in this storage too.
  const text = new TextDecoder("latin1").decode(await database.arrayBuffer());
  const isOwn = ([name, value]) => value && text.includes(name.match(OF_A_MATCH)[1]);
  const slips = Object.fromEntries(Object.entries(unscored()).filter(isOwn));
  noteAsBackedUp(slips);
  return new File([database, JSON.stringify(slips)], database.name, { type: database.type });
}

export function noteBackup() {
  try {
    localStorage[LAST_BACKUP] = Date.now();
  } catch {
    // it is then offered again
  }
  document.dispatchEvent(new Event("backed-up"));
}

export function lastBackupIsOld() {
  try {
    return !(Math.abs(Date.now() - Number(localStorage[LAST_BACKUP])) < DAY);
  } catch {
    return true;
  }
}
