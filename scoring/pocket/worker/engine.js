// Python, with the site in it. Its database is a file in memory, which site.js stores.

import { hashOf } from "./files.js";

const APP = "/app";
const DATABASE = "/kasino.sqlite3";
const HEADER = 100; // SQLite counts its changes there
const MEMORY = `${registration.scope}memory`;

const instantiate = WebAssembly.instantiateStreaming;
const bytesOf = async (response) => new Uint8Array(await (await response).arrayBuffer());

// A pack is a line of JSON with each file's name and size, and then the files.
function unpack(FS, pack) {
  let at = pack.indexOf(10) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    const path = `${APP}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.createDataFile(path, null, pack.subarray(at, (at += size)), true, false, true);
  }
}

async function startPython({ files, pyodide }, options) {
  const own = {
    "pyodide.asm.wasm": files.get("engine/python.bin"),
    "python_stdlib.zip": files.get("engine/stdlib.bin"),
  };
  const packs = Promise.all(["engine/libraries.bin", "engine/app.bin"].map((name) => bytesOf(files.get(name))));
  const [site] = await Promise.all([files.site(), packs, ...Object.values(own)]); // Pyodide would hang without one
  // Pyodide fetches its own files, and in a worker that would go to the network.
  globalThis.fetch = (address) => own[String(address).split("/").pop()];
  // It only logs a failure to instantiate, such as for lack of memory, and then waits for ever.
  const failure = new Promise((_, fail) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiate(source, imports);
      instance.catch(fail);
      return instance;
    };
  });
  const loading = pyodide.loadPyodide({
    // Pyodide asks for room for a kept memory, but its build takes no notice.
    async createPyodideModule(settings) {
      const module = await pyodide.createPyodideModule(settings);
      if (settings.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(settings.INITIAL_MEMORY);
      return module;
    },
    indexURL: registration.scope,
    lockFileContents: pyodide.lock,
    env: {
      PYTHONPATH: APP,
      DJANGO_SETTINGS_MODULE: "scoring.pocket.settings",
      DJANGO_ALLOW_ASYNC_UNSAFE: "1", // Pyodide always has an event loop
      POCKET_ROOT: new URL(registration.scope).pathname,
      POCKET_SITE: site,
      POCKET_VERSION: files.version,
      POCKET_DATABASE: DATABASE,
    },
    async fsInit(FS) {
      for (const pack of await packs) unpack(FS, pack);
    },
    ...options,
  });
  return Promise.race([loading, failure]);
}

function engineOn(python) {
  const { FS } = python;
  const gateway = python.pyimport("scoring.pocket.gateway");
  const taken = (proxy) => {
    const value = proxy.toJs();
    proxy.destroy();
    return value;
  };
  return {
    open(bytes) {
      FS.writeFile(DATABASE, bytes);
      gateway.open_database();
    },
    database: () => FS.readFile(DATABASE),
    // It differs after every change to the database.
    mark() {
      const [file, header] = [FS.open(DATABASE, "r"), new Uint8Array(HEADER)];
      FS.read(file, header, 0, HEADER, 0);
      FS.close(file);
      return header.join();
    },
    answer({ body, ...head }) {
      const sent = python.toPy(body);
      const [reply, content] = taken(gateway.answer(JSON.stringify(head), sent));
      sent.destroy();
      return { ...JSON.parse(reply), body: content };
    },
    firstPages: (language) => taken(gateway.first_pages(language)),
  };
}

// Importing Django is most of a start. So it is done once, and the memory is kept as it then is.
// The two options are private to Pyodide, whose version is pinned.
export async function prepareEngine(build) {
  const python = await startPython(build, { _makeSnapshot: true });
  python.runPython("from scoring.pocket import gateway; gateway.warm_up()");
  const memory = python.makeMemorySnapshot();
  const headers = { ETag: await hashOf(memory) };
  await build.files.keep(MEMORY, new Response(memory, { headers })).catch(() => {});
}

async function soundMemory(kept) {
  const memory = await bytesOf(kept);
  if ((await hashOf(memory)) !== kept.headers.get("ETag")) throw new Error("The kept memory is damaged.");
  return memory;
}

// A damaged memory makes a start slow but not impossible. On trial it must be sound.
export async function startEngine(build, onTrial = false) {
  const memory = await build.files.kept(MEMORY);
  try {
    if (memory) return engineOn(await startPython(build, { _loadSnapshot: soundMemory(memory) }));
  } catch (error) {
    if (onTrial) throw error;
    console.error(error);
  }
  return engineOn(await startPython(build, {}));
}
