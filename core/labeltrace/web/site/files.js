// Downloads a site's files. Each stays in memory, so that an open tab goes on working after a rebuild
// has removed it from the host, and in the browser's cache, for visits with no network.

import { gunzip } from "./gunzip.js";

/** @import { FileTable } from "./site_types.js" */

export class SiteFiles {
  /** @type {Map<string, Promise<ArrayBuffer>>} */
  #loaded = new Map();

  /** @param {string} folder Its address. @param {FileTable} table @param {() => void} onFailure */
  constructor(folder, table, onFailure, isForOffline = true) {
    this.folder = folder;
    this.table = table;
    this.onFailure = onFailure;
    this.cache = isForOffline ? this.#openCache() : Promise.resolve(null);
  }

  /** Returns a file's compressed content. @param {string} name */
  compressed(name) {
    const content =
      this.#loaded.get(name) ??
      this.#load(name).catch((error) => {
        this.#loaded.delete(name);
        this.onFailure();
        throw error;
      });
    this.#loaded.set(name, content);
    return content;
  }

  /** @param {string} name */
  async text(name) {
    return new TextDecoder().decode(await gunzip(await this.compressed(name)));
  }

  /** Returns a URL from which a script runs, whatever type the host gives it. @param {string} name */
  async scriptUrl(name) {
    return URL.createObjectURL(new Blob([await this.text(name)], { type: "text/javascript" }));
  }

  /** Loads the files that have not been needed yet. */
  async loadAll() {
    for (const name of Object.keys(this.table)) await this.compressed(name);
  }

  /** @param {string} name */
  async #load(name) {
    const [path, size] = this.table[name];
    const url = this.folder + path;
    const cache = await this.cache;
    const cached = await cache
      ?.match(url)
      .then((response) => response?.arrayBuffer())
      .catch(() => undefined);
    if (cached?.byteLength === size) return cached;
    const content = await (await fetch(url)).arrayBuffer();
    // A host may answer with its sign-in page, and call that a success.
    if (content.byteLength !== size) throw new Error(`${path} did not download`);
    await cache?.put(url, new Response(content)).catch(() => {}); // the storage may be full
    return content;
  }

  /** Returns null where storage is blocked, or without HTTPS. */
  async #openCache() {
    try {
      return await caches.open(`labeltrace ${this.folder}`);
    } catch {
      return null;
    }
  }
}
