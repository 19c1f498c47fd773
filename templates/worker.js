// Keeps recent matches and the rulebook for when there is no connection. The network comes first.
"use strict";

const words = {{ words|safe }};
const [PAGES, FILES] = ["pages", "files"];
const MOST_PAGES = 60;
const MOST_FILES = 120;
const PATIENCE = 4000;

const isFile = (url) => url.pathname.startsWith("/static/");
const isKept = (url) => /^\/(|rules\/|m\/\w+\/(|pad\/))$/.test(url.pathname);

async function keep(name, most, address, response) {
  const cache = await caches.open(name);
  if (response.status === 404) await cache.delete(address, { ignoreVary: true });
  if (!response.ok || response.redirected) return;
  await cache.put(address, response); // moves it to the end
  for (const old of (await cache.keys()).slice(0, -most)) await cache.delete(old, { ignoreVary: true });
}

const kept = (address) => caches.match(address, { ignoreVary: true });

async function file(address) {
  const response = (await kept(address)) ?? (await fetch(address));
  await keep(FILES, MOST_FILES, address, response.clone());
  return response;
}

async function page(request) {
  const fresh = fetch(request).then(async (response) => {
    await keep(PAGES, MOST_PAGES, request.url, response.clone());
    return response;
  });
  const old = await kept(request.url);
  if (!old) return fresh.catch(apology);
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE, old));
  return Promise.race([fresh.then((response) => (response.status < 500 ? response : old), () => old), tooSlow]);
}

function apology() {
  const head = '<!DOCTYPE html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Kasino Referee</title>';
  return new Response(`${head}<p>${words[0]}<p><a href="/">${words[1]}</a>`, { status: 503, headers: { "Content-Type": "text/html" } });
}

// A page that is kept is of no use without its styles and scripts.
async function fetchAhead(address) {
  const text = await (await page(new Request(address))).text();
  const files = [...text.matchAll(/"(\/static\/[^"#]+)/g)].map((found) => found[1]);
  await Promise.all([...new Set(files)].map(file));
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(clients.claim()));

self.addEventListener("message", (event) => {
  const wanted = event.data.filter((address) => isKept(new URL(address, location)));
  const missing = async (address) => (await kept(address)) || fetchAhead(address);
  event.waitUntil(Promise.allSettled(wanted.map(missing)).then(() => event.source.postMessage("kept")));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET") return;
  if (isFile(url)) event.respondWith(file(url.pathname + url.search));
  else if (isKept(url)) event.respondWith(page(request));
  else if (request.mode === "navigate") event.respondWith(fetch(request).catch(apology));
});
