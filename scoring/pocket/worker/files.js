// The files of one version, in a cache of their own. Each is checked against its hash.

export const download = globalThis.fetch.bind(globalThis); // engine.js takes the global one over
const PREFIX = `kasino-pocket ${new URL(registration.scope).pathname} `;
const SITE_HEADER = "Kasino-Site";
const LASTING = "max-age=31536000, immutable"; // pages name a file's version, so they need not ask again

export const hashOf = async (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));

// The host answers, but not with the file that was built.
export class Incomplete extends Error {}

export class Files {
  constructor(version, files) {
    this.version = version;
    this.listed = files;
    this.cacheName = PREFIX + version;
  }

  // The hash is in the address, so that no cache on the way can give an older file.
  address(name) {
    return `${registration.scope}${name}?v=${encodeURIComponent(this.listed[name].hash)}`;
  }

  async fetchOne(name, onBytes) {
    const { hash, type, packed } = this.listed[name];
    const reply = await download(this.address(name), { cache: "no-store" });
    if (!reply.ok) throw new Incomplete(`${name}: ${reply.status}`);
    const chunks = [];
    for (let reader = reply.body.getReader(), read; !(read = await reader.read()).done; ) {
      chunks.push(read.value);
      onBytes(read.value.length);
    }
    const blob = new Blob(chunks);
    if ((await hashOf(await blob.arrayBuffer())) !== hash)
      throw new Incomplete(`${name} is not the file that was built.`);
    const body = packed ? await new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob() : blob;
    return new Response(body, {
      headers: { "Content-Type": type, "Cache-Control": LASTING, [SITE_HEADER]: reply.headers.get(SITE_HEADER) ?? "" },
    });
  }

  // What an earlier version or an earlier try has fetched is not fetched again.
  async install(onProgress) {
    const cache = await caches.open(this.cacheName);
    const names = Object.keys(this.listed);
    const total = names.reduce((sum, name) => sum + this.listed[name].size, 0);
    let arrived = 0;
    const count = (bytes) => onProgress((arrived += bytes), total);
    const take = async (name) => {
      const had = await caches.match(this.address(name));
      if (had) count(this.listed[name].size);
      await cache.put(this.address(name), had ?? (await this.fetchOne(name, count)));
    };
    await Promise.all(names.filter((name) => !this.listed[name].packed).map(take));
    // The large ones go one by one, so that a lost signal wastes only one of them.
    for (const name of names.filter((name) => this.listed[name].packed)) await take(name);
  }

  // Caches are listed as they were made, and a later one may be a version that is on its way.
  async dropOlder() {
    const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
    for (const name of names.slice(0, Math.max(0, names.indexOf(this.cacheName)))) await caches.delete(name);
  }

  drop() {
    return caches.delete(this.cacheName);
  }

  kept(address) {
    return caches.match(address, { cacheName: this.cacheName }).catch(() => undefined);
  }

  async keep(address, response) {
    await (await caches.open(this.cacheName)).put(address, response);
  }

  // Another app on the same host may have emptied the caches.
  async get(name) {
    const kept = await this.kept(this.address(name));
    if (kept) return kept;
    const fetched = await this.fetchOne(name, () => {});
    await this.keep(this.address(name), fetched.clone()).catch(() => {});
    return fetched;
  }

  async site() {
    return (await this.get("index.html")).headers.get(SITE_HEADER);
  }
}
