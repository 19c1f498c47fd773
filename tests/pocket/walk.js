// Run in a page of the app. It sends a page's form as a tap would, without drawing the page.

const root = document.documentElement.dataset.pocket;
const parsed = async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html");
const open = async (path) => parsed(await fetch(root + path));

// Gives the next page, or null if this one has no such button.
async function press(page, path, selector, fields = {}) {
  const button = page.querySelector(selector);
  if (!button) return null;
  const body = new URLSearchParams(new FormData(button.form));
  if (button.name) body.set(button.name, button.value);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const address = button.getAttribute("formaction") ?? button.form.getAttribute("action") ?? root + path;
  const reply = await fetch(address, { method: "POST", body });
  if (reply.status >= 500) throw new Error(`${address} answers ${reply.status}.`);
  return parsed(reply);
}

window.walk = {
  send: async (path, selector, fields) => Boolean(await press(await open(path), path, selector, fields)),

  // `choices` are numbers from 0 to 1, one for each card.
  async play(path, choices) {
    let page = await open(path);
    for (const choice of choices) {
      const cards = page?.querySelectorAll("button[name=play]") ?? [];
      if (!cards.length) return;
      const asked = await open(`${path}?play=${cards[Math.floor(choice * cards.length)].value}`);
      page = await press(asked, path, "button[name=take], button[value=trail]");
    }
  },

  async stored() {
    const bytes = new Uint8Array(await (await fetch(`${root}backup`)).arrayBuffer());
    const database = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return { database, storage: { ...localStorage } };
  },
};
