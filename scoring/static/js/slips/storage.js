// This match's part of the phone's storage. What storage will not take lasts as long as the page.

const { match } = document.getElementById("outbox").dataset;
const unkept = new Map();

export function read(name) {
  try {
    return unkept.get(name) ?? JSON.parse(localStorage.getItem(`${match}/${name}`));
  } catch {
    return null;
  }
}

// Null removes it. Returns whether storage took it.
export function write(name, value) {
  unkept.delete(name);
  try {
    if (value === null) localStorage.removeItem(`${match}/${name}`);
    else localStorage.setItem(`${match}/${name}`, JSON.stringify(value));
  } catch {
    if (value !== null) unkept.set(name, value);
  }
  document.dispatchEvent(new Event("slips"));
  return !unkept.has(name);
}

export function names() {
  try {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(`${match}/`));
    return [...new Set([...stored.map((key) => key.slice(match.length + 1)), ...unkept.keys()])];
  } catch {
    return [...unkept.keys()];
  }
}

export const isUnkept = (name) => unkept.has(name);
export const hasFailed = () => unkept.size > 0;
