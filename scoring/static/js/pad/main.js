// Starts the pad: on its own page, and whenever a spare one takes a page's place.

import "../slips/list.js";
import "../stepper.js";
import { Keeper } from "./keeper.js";

let listening;

function start() {
  listening?.abort();
  listening = new AbortController();
  new Keeper(listening.signal);
}

document.addEventListener("pad-swapped-in", start);
if (document.getElementById("entry")) start();
