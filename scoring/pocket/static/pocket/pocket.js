// What every page of the pocket edition needs.

import "./downloads.js";
import "./safety.js";

const HEARTBEAT = 10000; // browsers stop a worker that has been idle for 30 s
const SETTLE = 100; // a waking engine would hold up what the page still fetches

const wake = () => document.hidden || navigator.serviceWorker.controller?.postMessage("wake");
// A match's page goes on to fetch the pad, and says when it has it.
const fetchingPad = () => document.querySelector("html:not([data-spare-ready]) [data-spare]");
window.addEventListener("pageshow", () => fetchingPad() || setTimeout(wake, SETTLE));
document.addEventListener("spare-ready", wake, { once: true });
document.addEventListener("visibilitychange", wake);
setInterval(wake, HEARTBEAT);
