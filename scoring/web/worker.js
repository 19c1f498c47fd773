// Keeps recent matches and the rulebook for when there is no connection. The network comes first.
// Storage may be full, off or stuck, so no reply waits for a write or depends on a read.
// pwa.py serves it, after a line that defines SITE.

const { apology: APOLOGY, bareApology: BARE_APOLOGY, always: ALWAYS } = SITE;
const MOST = { pages: 60, files: 120, apology: 1 };
const PATIENCE = 4000; // for the network, when there is a kept page to show instead
const GLANCE = 100; // for the cache, when the network could answer instead
const ANY = { ignoreVary: true };
const HTML = { "Content-Type": "text/html; charset=utf-8" };

const urlOf = (address) => Object.assign(new URL(address, location.href), { hash: "" });
const isFile = (url) => url.pathname.startsWith("/static/");
const isPad = (url) => url.pathname.endsWith("/pad/");
const isKept = (url) => url.origin === location.origin && /^\/(|rules\/|m\/\w+\/(|pad\/|more\/))$/.test(url.pathname);
const languageOf = (response) => response?.headers.get("Content-Language");
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const within = (time, promise) => Promise.race([promise, pause(time)]);
const present = (response) => response ?? Promise.reject(new Error("not kept"));

async function kept(url, options = ANY) {
  try {
    return await caches.match(url, options);
  } catch {
    return undefined;
  }
}

async function write(name, url, response) {
  const cache = await caches.open(name);
  if (response.status === 404) await cache.delete(url, ANY);
  if (!response.ok || response.redirected) return;
  try {
    await cache.put(url, response); // moves it to the end
  } catch {
    // The copy that stays would be out of date. Files and pads get a new address when they change.
    if (!isFile(url) && !isPad(url)) await cache.delete(url, ANY);
  }
  for (const old of (await cache.keys()).slice(0, -MOST[name])) await cache.delete(old, ANY);
}

// Writes to one address take turns, and a slow reply does not replace one that was asked for later.
const writes = new Map();
let turns = 0;

async function keep(name, url, reply) {
  const turn = ++turns;
  const response = await reply.then(
    (original) => original.clone(),
    () => null,
  );
  const last = writes.get(url.href);
  if (!response || last?.turn > turn) return last?.done;
  const done = Promise.resolve(last?.done)
    .then(() => write(name, url, response))
    .catch(() => {});
  writes.set(url.href, { turn, done });
  return done;
}

async function file(url) {
  const old = kept(url);
  return (await within(GLANCE, old)) ?? Promise.any([old.then(present), fetch(url)]);
}

function page(url, fresh) {
  const old = () => within(PATIENCE, kept(url));
  const answered = fresh.then(
    async (response) => (response.status < 500 ? response : ((await old()) ?? response)),
    async () => (await old()) ?? apology(),
  );
  return Promise.any([answered, pause(PATIENCE).then(old).then(present)]);
}

const keptApology = () => kept(urlOf(APOLOGY), { ...ANY, ignoreSearch: true }); // of any release

async function apology() {
  const styled = await within(PATIENCE, keptApology());
  return new Response(styled?.body ?? BARE_APOLOGY, { status: 503, headers: styled?.headers ?? HTML });
}

// A page that is kept is of no use without its styles, its scripts and its pad.
async function fetchAhead(url, name = "pages") {
  const fresh = fetch(url);
  await keep(name, url, fresh);
  const text = await (await fresh).text();
  const named = (pattern) =>
    [...new Set([...text.matchAll(pattern)].map((found) => found[1].replaceAll("&amp;", "&")))].map(urlOf);
  await Promise.all([
    ...named(/"(\/static\/[^"#]+)/g).map((address) => keep("files", address, file(address))),
    ...(isPad(url)
      ? []
      : named(/data-(?:spare|keep-offline)="([^"]+)/g)
          .filter(isKept)
          .map(fetchIfMissing)),
  ]);
  return fresh;
}

async function fetchIfMissing(url) {
  await writes.get(url.href)?.done;
  if (!(await kept(url))) await fetchAhead(url);
}

const keptPages = async () => (await (await caches.open("pages")).keys()).map((request) => urlOf(request.url));

// Each release gives every file a new address, and those soon push out the files that older pages need.
async function followRelease() {
  const isUpgraded = (await keptApology()) && !(await kept(urlOf(APOLOGY)));
  if (!isUpgraded) return;
  const pages = (await keptPages()).filter((url) => !isPad(url)); // a scoreboard brings its new pad
  await Promise.allSettled(pages.map((url) => fetchAhead(url)));
}

async function keptInOtherThan(language) {
  const urls = await keptPages();
  const languages = await Promise.all(urls.map((url) => kept(url).then(languageOf)));
  return urls.filter((_, n) => languages[n] !== language);
}

// What cannot be fetched now stays, as the wrong language is better than no page. The next page tries again.
async function followLanguage(shown) {
  if (languageOf(await kept(urlOf(APOLOGY))) === shown && !(await keptInOtherThan(shown)).length) return;
  const language = languageOf(await fetchAhead(urlOf(APOLOGY), "apology")); // the page that asks may be an old one
  if (!language) return; // a proxy's error page
  const others = await keptInOtherThan(language);
  await Promise.allSettled(others.filter((url) => !isPad(url)).map((url) => fetchAhead(url)));
  const left = await keptInOtherThan(language);
  const inUse = (pad) => left.some((url) => `${url.pathname}pad/` === pad.pathname);
  for (const pad of left.filter((url) => isPad(url) && !inUse(url)))
    await (await caches.open("pages")).delete(pad, ANY);
}

async function keepForLater({ addresses, language }) {
  await Promise.allSettled([...new Set([...ALWAYS, ...addresses])].map(urlOf).filter(isKept).map(fetchIfMissing));
  if (!language) return;
  await followRelease();
  await followLanguage(language); // this keeps the new release's apology
}

// A tab that was left open in another language must not bring that language back.
async function keepAsShown({ address, language, html }) {
  const url = urlOf(address);
  if (!isKept(url)) return;
  if ((languageOf(await keptApology()) ?? language) !== language) return fetchAhead(url);
  return keep(
    "pages",
    url,
    Promise.resolve(new Response(html, { headers: { ...HTML, "Content-Language": language } })),
  );
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  const asked = event.data;
  const work = asked.html ? keepAsShown(asked) : keepForLater(asked).finally(() => event.source.postMessage("kept"));
  event.waitUntil(work.catch(() => {}));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = urlOf(request.url);
  if (request.method !== "GET") return;
  if (isFile(url) || isKept(url)) {
    const reply = isFile(url) ? file(url) : fetch(request);
    event.waitUntil(keep(isFile(url) ? "files" : "pages", url, reply)); // first, to copy the reply before it is read
    event.respondWith(isFile(url) ? reply : page(url, reply));
  } else if (request.mode === "navigate") event.respondWith(fetch(request).catch(apology));
});
