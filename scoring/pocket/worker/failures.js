// Why a version could not be installed. Nobody watches an update, so its failure is kept for later.

import { download, Incomplete } from "./files.js";
import { readNote, writeNote } from "./store.js";

const NOTE = "failed update";
const PATIENCE = 5000;

export function causeOf(error, hasAllFiles) {
  if (error.name === "QuotaExceededError") return "full";
  if (error instanceof Incomplete) return "incomplete";
  return hasAllFiles ? "unable" : "signal";
}

export const noteFailure = (cause) => writeNote(NOTE, cause);
export const forgetFailure = () => writeNote(NOTE, null);

// Empty if the host has none, and null if it cannot be reached.
async function versionAtTheHost() {
  try {
    const reply = await download(location.href, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) });
    return (await reply.text()).match(/^const version = "(\w+)"/)?.[1] ?? "";
  } catch {
    return null;
  }
}

// `wasRefused` says that the browser would not even start the host's worker, which then leaves no note.
export async function failedUpdate(ownVersion, wasRefused) {
  const failure = await readNote(NOTE);
  if (!failure && !wasRefused) return "";
  const offered = await versionAtTheHost();
  if (offered === ownVersion) await forgetFailure();
  else if (wasRefused && offered !== null) await noteFailure("incomplete");
  return (await readNote(NOTE)) ?? "";
}
