// The names on this screen that a box around them cuts short.
(names) => {
  function isCut(line, holder) {
    for (let outer = holder; outer !== document.body; outer = outer.parentElement) {
      if (outer.matches("[data-pages]")) return false; // the rest comes on a later page
      const { overflowX, overflowY } = getComputedStyle(outer);
      if ([overflowX, overflowY].includes("auto")) return false; // it can be scrolled to
      const box = outer.getBoundingClientRect();
      if (overflowX !== "visible" && line.right > box.right + 1) return true;
      if (overflowY !== "visible" && line.top + line.height / 2 > box.bottom) return true;
    }
    return false;
  }

  const cut = new Set();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const holder = text.parentElement;
    if (!holder.checkVisibility() || holder.closest(".unseen, textarea, option")) continue;
    for (const name of names.filter((name) => text.data.includes(name))) {
      const range = new Range();
      range.setStart(text, text.data.indexOf(name));
      range.setEnd(text, text.data.indexOf(name) + name.length);
      if ([...range.getClientRects()].some((line) => isCut(line, holder))) cut.add(name);
    }
  }
  return [...cut];
};
