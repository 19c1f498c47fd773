// Each tap here loads a new page, and the second half of a double tap would land on whatever lies there.

import { newToken } from "./page.js";

const PAUSE = 500;
const REACH = 24;
const PAGE = newToken();

window.addEventListener(
  "click",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    if (!event.detail || !target.closest("button, a[href], summary, .pick")) return; // a key has no place
    const tap = { x: event.clientX, y: event.clientY, at: Date.now(), page: PAGE };
    try {
      const last = JSON.parse(sessionStorage.getItem("last-tap")) ?? tap;
      const near = Math.hypot(last.x - tap.x, last.y - tap.y) < REACH;
      if (last.page !== tap.page && near && tap.at - last.at < PAUSE) event.preventDefault();
      else sessionStorage.setItem("last-tap", JSON.stringify(tap));
    } catch {
      // With storage off a stray tap gets through, and Undo takes it back.
    }
  },
  true,
);
