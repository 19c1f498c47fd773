// The pocket edition's service worker: it installs a version whole, and then stands in for a server.

import { prepareEngine, startEngine } from "./engine.js";
import { causeOf, failedUpdate, forgetFailure, noteFailure } from "./failures.js";
import { Files } from "./files.js";
import { Site } from "./site.js";
import { readDatabase } from "./store.js";

const { scope } = registration;
const EMPTY = [204, 205, 304];
const REDIRECTS = [301, 302, 303, 307, 308];

async function tryOut(build) {
  await prepareEngine(build);
  const trial = await startEngine(build, true);
  trial.open((await readDatabase()).bytes); // migrates a copy, which is thrown away
  const home = trial.answer({ method: "GET", url: scope, headers: {}, cookies: {}, body: new Uint8Array() });
  if (home.status !== 200) throw new Error(`The home page answers ${home.status}.`);
}

// If any of it fails, the version before stays as it was.
async function install(build) {
  const news = new BroadcastChannel(`kasino-pocket ${scope}`);
  let fetched = false;
  try {
    await build.files.install((arrived, total) => news.postMessage({ arrived, total }));
    fetched = true;
    news.postMessage({ preparing: true });
    await tryOut(build).catch((error) => {
      // In WebKit, Python crashes on a rare run and not on the next. That is no reason to blame the browser.
      if (error instanceof WebAssembly.RuntimeError) return tryOut(build);
      throw error;
    });
  } catch (error) {
    const failure = causeOf(error, fetched);
    if (registration.active) {
      // Only a broken download is worth going on with. Any other update would take the room of deals.
      if (["full", "unable"].includes(failure)) await build.files.drop();
      await noteFailure(failure);
    }
    news.postMessage({ failure, detail: String(error) });
    throw error;
  }
  await forgetFailure();
  await skipWaiting();
}

// It needs no engine, so the matches can be had whatever else is broken.
async function backup() {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString();
  const when = local.slice(0, 16).replace("T", "-").replace(":", "");
  const headers = {
    "Content-Type": "application/vnd.sqlite3",
    "Content-Disposition": `attachment; filename="kasino-backup-${when}.sqlite3"`,
  };
  return new Response((await readDatabase()).bytes, { headers });
}

// Only a page that is being opened can come from another site.
const isForeignForm = ({ mode, method, referrer }) =>
  mode === "navigate" && method !== "GET" && !referrer.startsWith(`${location.origin}/`);

async function page(site, request, url) {
  if (isForeignForm(request)) return new Response(null, { status: 403 });
  const { method, referrer } = request;
  const { status, headers, body } = await site.answer({
    method,
    url,
    headers: { ...Object.fromEntries(request.headers), Referer: referrer },
    body: new Uint8Array(await request.arrayBuffer()),
  });
  if (REDIRECTS.includes(status)) return Response.redirect(new URL(headers.Location, url), status);
  return new Response(EMPTY.includes(status) || method === "HEAD" ? null : body, { status, headers });
}

export function serve({ pyodide, apology, version, files }) {
  const build = { files: new Files(version, files), pyodide };
  const site = new Site(build);
  const sorry = (error) => {
    console.error(error);
    const text = apology.replaceAll("POCKET_ROOT/", scope);
    return new Response(text, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
  };

  addEventListener("install", (event) => event.waitUntil(install(build)));
  addEventListener("activate", (event) => event.waitUntil(build.files.dropOlder().finally(() => clients.claim())));
  addEventListener("message", (event) => event.waitUntil(site.wake().then(() => site.drawAhead())));

  addEventListener("fetch", (event) => {
    const url = event.request.url.split("#")[0];
    if (!url.startsWith(scope)) return;
    const [path, query] = url.slice(scope.length).split("?");
    const name = path.replace(`static/${version}/`, "static/"); // static_files.py has put the version in
    if (name === "index.html") return event.respondWith(Response.redirect(scope));
    if (name === "backup") return event.respondWith(backup().catch(sorry));
    if (name === "failed-update")
      return event.respondWith(failedUpdate(version, query === "refused").then((cause) => new Response(cause)));
    if (Object.hasOwn(build.files.listed, name)) return event.respondWith(build.files.get(name));
    const reply = page(site, event.request, url);
    event.respondWith(reply.catch(sorry));
    event.waitUntil(reply.then(() => site.drawAhead()).catch(() => {}));
  });
}
