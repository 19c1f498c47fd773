// Marks the matches that have deals waiting on this phone.

function hasSlips(match) {
  const isSaved = (key) => !["draft", "withdrawn"].includes(JSON.parse(localStorage[key]).state);
  try {
    // Also under the names that earlier releases used, until the match is opened.
    const isWaiting = (key) => key === `${match}/outbox` || (key.startsWith(`${match}/slip`) && isSaved(key));
    return Object.keys(localStorage).some(isWaiting);
  } catch {
    return false; // storage is switched off
  }
}

window.addEventListener("pageshow", () => {
  for (const note of document.querySelectorAll("[data-outbox-of]")) note.hidden = !hasSlips(note.dataset.outboxOf);
});
