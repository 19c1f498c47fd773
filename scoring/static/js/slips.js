// A slip is a deal, a correction, a claim or an own pile that is on this phone and not yet in the
// match. This file holds its whole life cycle. Nothing else changes a slip's state.
"use strict";

const slips = (() => {
  // For each state, where each event leads. GONE takes the slip off the phone.
  const GONE = null;
  const SENT = {
    saved: "waiting",
    discarded: "withdrawn",
    received: GONE,
    refused: "refused",
    conflict: "conflict",
    closed: "closed",
  };
  const LIFE = {
    draft: { saved: "waiting", discarded: GONE }, // being tapped in
    waiting: SENT, // saved, and sent until the server answers
    closed: { ...SENT, unanswered: "waiting" }, // the link cannot score now, so it is tried less often
    refused: { saved: "waiting", discarded: "withdrawn", reopened: "draft" }, // incomplete or impossible
    conflict: { saved: "waiting", discarded: "withdrawn", retried: "waiting" }, // the player must choose
    withdrawn: { received: GONE, refused: GONE, closed: GONE }, // a copy may have arrived, so the server is told
  };

  const { match, known: drawn } = document.getElementById("outbox").dataset;
  const unkept = new Map(); // what storage would not take lasts as long as the page

  function read(name) {
    try {
      return unkept.get(name) ?? JSON.parse(localStorage.getItem(`${match}/${name}`));
    } catch {
      return null;
    }
  }

  function write(name, value) {
    unkept.delete(name);
    try {
      if (value === GONE) localStorage.removeItem(`${match}/${name}`);
      else localStorage.setItem(`${match}/${name}`, JSON.stringify(value));
    } catch {
      if (value !== GONE) unkept.set(name, value);
    }
    document.dispatchEvent(new Event("slips"));
    return !unkept.has(name);
  }

  function names() {
    try {
      const stored = Object.keys(localStorage).filter((key) => key.startsWith(`${match}/`));
      return [...new Set([...stored.map((key) => key.slice(match.length + 1)), ...unkept.keys()])];
    } catch {
      return [...unkept.keys()];
    }
  }

  // Each slip has a key of its own, so that two tabs cannot undo each other's work.
  const get = (id) => read(`slip/${id}`);
  const put = (slip) => write(`slip/${slip.id}`, slip.state === GONE ? GONE : slip);
  const field = (slip, name) => new URLSearchParams(slip.fields ?? slip.edits).get(name) ?? "";
  const withFields = (fields, changed) => [
    ...fields.filter(([name]) => !(name in changed)),
    ...Object.entries(changed),
  ];
  const kindOf = (slip) => (field(slip, "replaces") ? "correction" : field(slip, "kind"));
  const takesNumber = (slip) => kindOf(slip) === "piles" && !["draft", "withdrawn"].includes(slip.state);
  const draft = (number, edits, id = newToken()) => ({
    id,
    number,
    state: "draft",
    version: 0,
    edits: withFields(edits, { token: id }),
  });

  // In the order of sending: what changes the past, then the deals by their numbers.
  function all() {
    const place = (slip) => (slip.state === "withdrawn" ? -1 : kindOf(slip) === "correction" ? 0 : slip.number);
    const found = names()
      .filter((name) => name.startsWith("slip/"))
      .map(read)
      .filter(Boolean);
    return found.sort(
      (one, other) => place(one) - place(other) || (one.savedAt ?? Infinity) - (other.savedAt ?? Infinity) || 0,
    );
  }

  // A slip that another tab has moved on is no longer the one that the event is about.
  function move(slip, event, changes = {}) {
    const now = get(slip.id) ?? slip;
    const state = LIFE[now.state][event];
    if (state === undefined || now.version !== slip.version) return null;
    const moved = { ...now, state, reason: "", ...changes };
    put(moved);
    return moved;
  }

  // Another tab may have saved or discarded it. This is then a new slip, and the table can choose.
  const ownCopy = (slip, edits) => (get(slip.id)?.version === slip.version ? get(slip.id) : draft(slip.number, edits));

  function edit(slip, edits) {
    const own = ownCopy(slip, edits ?? []);
    const edited = { ...own, edits: edits && withFields(edits, { token: own.id }) };
    put(edits || own.state !== "draft" ? edited : { ...edited, state: GONE });
    return edited;
  }

  function save(slip, fields, number = numberOf(slip) || 1) {
    const own = ownCopy(slip, fields);
    const saved = { number, version: own.version + 1, fields: withFields(fields, { token: own.id }), edits: null };
    return move(own, "saved", { ...saved, savedAt: own.savedAt ?? Date.now() });
  }

  // Changes that were begun while it waited become a correction of what has arrived.
  function receive(slip, stored) {
    const { edits } = get(slip.id) ?? slip;
    if (!move(slip, "received") || slip.state === "withdrawn") return;
    const target = stored.entry ? { replaces: stored.entry } : stored.own_pile ? { over: stored.own_pile } : {};
    const sequel = draft(slip.number, withFields(edits ?? slip.fields, target));
    if (edits) put(sequel);
    document.dispatchEvent(new CustomEvent("slip-received", { detail: { slip, sequel } }));
    if (kindOf(slip) !== "piles") return;
    for (const other of all()) {
      if (other.number > slip.number) move(other, "retried");
      else if (other.number === slip.number && other.state === "draft" && kindOf(other) === "claim")
        move(other, "discarded");
    }
  }

  // The player has said that this deal came earlier or later, so the ones after it did too.
  const followers = (slip) =>
    kindOf(slip) === "piles"
      ? all().filter(
          (other) => other.number > slip.number && kindOf(other) !== "correction" && other.state !== "withdrawn",
        )
      : [];
  function renumber(slip, number) {
    for (const later of followers(slip))
      put({
        ...later,
        number: later.number + number - slip.number,
        version: later.version + Number(later.state !== "draft"),
      });
  }

  // The latest that this phone has heard of the match. A page from the cache repeats old news.
  const known = () => read("known");
  function hear(text, certain = false) {
    const news = JSON.parse(text);
    if (news.revision > (known()?.revision ?? -1) || (certain && news.revision < known().revision))
      write("known", news);
  }

  // A correction follows its deal, which moves up when an earlier one is removed.
  const numberOf = (slip) => known().entries.indexOf(Number(field(slip, "replaces"))) + 1 || slip.number;

  // Release 1 kept one list for the outbox, and each draft under the name of its place.
  function takeOverOldStorage() {
    const dated = (fields) => withFields(fields, { seen: new URLSearchParams(fields).get("seen") || 0 });
    const waiting = (read("outbox") ?? []).map(({ number, fields }, place) => {
      const id = new URLSearchParams(fields).get("token");
      return (
        get(id) || put({ id, number, fields: dated(fields), state: "waiting", version: 1, savedAt: Date.now() + place })
      );
    });
    if (waiting.length && waiting.every(Boolean)) write("outbox", GONE);
    for (const name of names()) {
      const [, kind, number] = name.match(/^(piles|claim|own|edit)\/(\d+)/) ?? [];
      if (!kind) continue;
      const handedIn = read("handed-in") === name;
      if (handedIn || put(draft(kind === "edit" ? 0 : Number(number), dated(read(name))))) write(name, GONE);
    }
  }

  hear(drawn);
  takeOverOldStorage();

  return {
    ...{ all, get, field, withFields, kindOf, numberOf, takesNumber, followers, known, hear },
    ...{ draft, edit, save, receive, renumber, move },
    discard: (slip) => move(slip, "discarded", { version: slip.version + 1 }),
    nextNumber: () =>
      Math.max(
        known().next,
        ...all()
          .filter(takesNumber)
          .map((slip) => slip.number + 1),
      ),
    isUnkept: (slip) => unkept.has(`slip/${slip.id}`),
    wouldBeLost: () =>
      all().some((slip) => unkept.has(`slip/${slip.id}`) && !["draft", "conflict"].includes(slip.state)),
    storageFails: () => unkept.size > 0,
  };
})();
