// What a player would see as broken on this screen, one line for each.
(names) => {
  const faults = [];
  const shown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, svg, [inert]");
  const tell = (element) =>
    `${element.localName}[${element.name ?? element.className}] "${(element.labels?.[0] ?? element).textContent.trim().slice(0, 30)}"`;
  const menu = document.querySelector(".popover[open] .popover__list"); // it lies over the page on purpose
  const within = menu ?? document.body;

  for (const control of [...within.querySelectorAll("a[href], button, input, select, textarea, summary")].filter(
    shown,
  )) {
    control.scrollIntoView({ block: "center", inline: "center" });
    const box = control.getClientRects()[0];
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const target = control.closest(".pick--twins") ?? control; // twins share one, and take turns
    if (!hit || !(target.contains(hit) || hit.closest("label")?.control === control))
      faults.push(`${tell(control)} cannot be reached`);
  }

  scrollTo(0, document.documentElement.scrollHeight); // where the dock covers nothing
  const words = [];
  const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement;
    if (!shown(holder) || holder.closest(".trouble, .fan, textarea, option")) continue;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = [...range.getClientRects()];
      if (names.includes(word) && new Set(lines.map(({ top }) => Math.round(top))).size > 1)
        faults.push(`${word} is broken in ${tell(holder)}`);
      for (const line of lines) words.push({ word, text, holder, ...visiblePart(line, holder) });
    }
  }

  // Letters fill about the middle three fifths of their line's box.
  function visiblePart({ left, right, top, bottom, height }, holder) {
    const part = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
    for (let outer = holder; outer !== document.body; outer = outer.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(outer);
      const box = outer.getBoundingClientRect();
      if (overflowX !== "visible")
        Object.assign(part, { left: Math.max(part.left, box.left), right: Math.min(part.right, box.right) });
      if (overflowY !== "visible")
        Object.assign(part, { top: Math.max(part.top, box.top), bottom: Math.min(part.bottom, box.bottom) });
    }
    return part;
  }

  words.forEach((one, n) => {
    for (const other of words.slice(n + 1)) {
      const wide = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      const high = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
      if (one.text !== other.text && wide > 1.5 && high > 1.5)
        faults.push(`"${one.word}" in ${tell(one.holder)} lies on "${other.word}"`);
    }
  });
  scrollTo(0, 0);
  return faults;
};
