// Deals wait here, in order, until the server gives a receipt. Sending one twice is harmless.
"use strict";

const outbox = (() => {
  const box = document.getElementById("outbox");
  const { match, root, nextDeal } = box.dataset;
  const PATIENCE = 10000;
  const RETRY = 3000;
  let { settling } = box.dataset; // the deal that this page shows for mending
  let returned = false;
  let closed = false;
  let sending = null;
  let timer;

  // Storage may be switched off or full. Forms are then sent the ordinary way.
  function read(name) {
    try {
      return JSON.parse(localStorage.getItem(`${match}/${name}`));
    } catch {
      return null;
    }
  }

  function write(name, value) {
    try {
      if (value === null) localStorage.removeItem(`${match}/${name}`);
      else localStorage.setItem(`${match}/${name}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  const waiting = () => read("outbox") ?? [];
  const field = (deal, name) => deal.fields.find(([key]) => key === name)?.[1];
  const isNew = (deal) => field(deal, "kind") === "piles" && !field(deal, "replaces");
  const address = (deal) => `${root}deals/${deal.number}/${deal.page}/`;
  const signed = (deal) => [...deal.fields, ["csrfmiddlewaretoken", csrfToken()]];

  function store(deals) {
    const stored = write("outbox", deals.length ? deals : null);
    show();
    return stored;
  }

  function show() {
    const deals = waiting().filter((deal) => field(deal, "token") !== settling);
    const list = box.querySelector("[data-list]");
    list.textContent = deals.map((deal) => list.dataset.deal.replace("#", deal.number)).join(", ");
    box.querySelector("[data-returned]").hidden = !returned;
    box.querySelector("[data-closed]").hidden = !closed;
    box.querySelector("[data-discard]").parentElement.hidden = !(returned || closed);
    box.querySelector("[data-open]").hidden = !returned;
    box.hidden = !deals.length;
  }

  // The deals after the one at `place` follow it, and so does a draft after the last of them.
  function renumber(deals, place, by) {
    const next = deals.findLast(isNew).number + 1;
    const draft = read(`piles/${next}`);
    for (const later of deals.slice(place + 1).filter(isNew)) later.number += by;
    if (!draft) return;
    write(`piles/${next}`, null);
    write(`piles/${next + by}`, draft);
  }

  function add(form, submitter) {
    const target = new URL(submitter?.getAttribute("formaction") ?? form.action, location).pathname;
    const [, number, page] = target.match(/deals\/(\d+)\/(\w+)\/$/);
    const deals = waiting();
    const { token } = form.elements;
    const place = deals.findIndex((other) => field(other, "token") === token.value);
    // Another tab may have queued its own version of the same draft. Then both go, and the table chooses.
    const mends = place >= 0 && (token.value === settling || !isNew(deals[place]));
    if (place >= 0 && !mends) token.value = newToken();
    const fields = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
    if (submitter?.name) fields.push([submitter.name, submitter.value]);
    const deal = { number: Number(number), page, fields };
    if (mends && isNew(deal) && isNew(deals[place])) renumber(deals, place, deal.number - deals[place].number);
    deals[mends ? place : deals.length] = deal;
    settling = "";
    returned = false;
    return write("outbox", deals);
  }

  const drop = (token) => store(waiting().filter((deal) => field(deal, "token") !== token));

  async function post(deal) {
    const stop = new AbortController();
    const giveUp = setTimeout(() => stop.abort(), PATIENCE);
    const request = { method: "POST", body: new URLSearchParams(signed(deal)), headers: { "X-Outbox": "1" }, signal: stop.signal };
    const reply = await fetch(address(deal), request).catch(() => null);
    clearTimeout(giveUp);
    if (reply?.headers.get("X-Outbox") === "received") return "sent";
    closed = [403, 404].includes(reply?.status);
    return [400, 409].includes(reply?.status) ? "returned" : "waiting";
  }

  async function sendAll() {
    for (let deal; (deal = waiting()[0]); ) {
      if (field(deal, "token") === settling) return "returned";
      const outcome = await post(deal);
      if (outcome !== "sent") return outcome;
      // Only this very version: it may have been mended while it was on its way.
      store(waiting().filter((other) => JSON.stringify(other) !== JSON.stringify(deal)));
    }
    return "sent";
  }

  function flush() {
    clearTimeout(timer);
    if (!waiting().length) return Promise.resolve("sent");
    sending ??= sendAll().then((outcome) => {
      sending = null;
      returned = outcome === "returned" && !settling;
      show();
      if (outcome === "waiting") timer = setTimeout(flush, closed ? 10 * RETRY : RETRY);
      if (outcome === "sent") document.dispatchEvent(new Event("outbox-sent"));
      return outcome;
    });
    return sending;
  }

  // Sends the first deal as an ordinary form, so that the server's answer is the next page.
  function open() {
    const form = Object.assign(document.createElement("form"), { method: "post", action: address(waiting()[0]) });
    for (const [name, value] of signed(waiting()[0])) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    document.body.appendChild(form).submit();
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-drop]")) drop(target.closest("[data-drop]").dataset.drop);
    if (target.closest(".outbox [data-open]")) open();
    if (target.closest(".outbox [data-discard]") && confirm(target.dataset.discard)) {
      const deals = waiting();
      if (isNew(deals[0])) renumber(deals, 0, -1);
      returned = false;
      store(deals.slice(1));
      flush();
    }
  });

  document.addEventListener("submit", async (event) => {
    if (!event.target.matches("[data-outbox]") || !add(event.target, event.submitter)) return;
    event.preventDefault();
    if ((await flush()) === "returned") open();
    else if (!waiting().length) location.replace(root);
    else document.addEventListener("outbox-sent", () => location.replace(root));
  });

  if ("reload" in box.dataset) document.addEventListener("outbox-sent", () => location.reload());
  window.addEventListener("online", flush);
  window.addEventListener("storage", show);
  window.addEventListener("pageshow", () => (show(), flush()));
  // A draft of a deal that has been saved must not turn up if that deal is removed.
  if (!waiting().length) for (let number = 1; number < nextDeal; number++) for (const kind of ["piles", "claim"]) write(`${kind}/${number}`, null);
  if ("received" in box.dataset && read("handed-in")) for (const name of [read("handed-in"), "handed-in"]) write(name, null);

  return {
    root,
    read,
    write,
    add,
    flush,
    open,
    show,
    isFirst: (token) => waiting().findIndex((deal) => field(deal, "token") === token) === 0,
    waitingBefore: (token) => waiting().length > 0 && field(waiting()[0], "token") !== token,
    lastNumber: () => Math.max(0, ...waiting().filter(isNew).map((deal) => deal.number)),
  };
})();
