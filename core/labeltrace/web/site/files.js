// A site's files: compressed, named by their content, and kept for use with no network.

/** @import { FileTable } from "./site_types.js" */

export class Unreachable extends Error {}

/** It also checks them: a host may answer with its sign-in page. @param {Blob} packed */
function unpacked(packed) {
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export class SiteFiles {
  /** @param {string} folder Its address. @param {FileTable} table */
  constructor(folder, table) {
    this.folder = folder;
    this.table = table;
    this.cache = this.#openCache();
  }

  /** @param {string} name */
  async bytes(name) {
    const [url, cache] = [this.#urlOf(name), await this.cache];
    try {
      const kept = await cache?.match(url);
      if (kept) return await unpacked(await kept.blob());
    } catch {
      // A damaged copy is downloaded again.
    }
    try {
      const packed = await (await fetch(url)).blob();
      const content = await unpacked(packed);
      await cache?.put(url, new Response(packed)).catch(() => {}); // the storage may be full
      return content;
    } catch (cause) {
      throw new Unreachable(name, { cause });
    }
  }

  /** @param {string} name */
  async text(name) {
    return new TextDecoder().decode(await this.bytes(name));
  }

  /** An address from which it runs, whatever type the host gives it. @param {string} name */
  async scriptUrl(name) {
    return URL.createObjectURL(new Blob([await this.bytes(name)], { type: "text/javascript" }));
  }

  /** Downloads what has not been needed yet, and drops other builds' files. @param {string[]} pages To spare. */
  async keepAll(pages) {
    const cache = await this.cache;
    if (!cache) return;
    const names = Object.keys(this.table);
    const wanted = new Set([...names.map((name) => this.#urlOf(name)), ...pages]);
    const kept = new Set((await cache.keys()).map(({ url }) => url));
    for (const url of kept) if (!wanted.has(url)) await cache.delete(url);
    for (const name of names) if (!kept.has(this.#urlOf(name))) await this.bytes(name);
  }

  /** @param {string} name */
  #urlOf(name) {
    return this.folder + this.table[name][0];
  }

  /** There is none where storage is blocked, or without HTTPS. */
  async #openCache() {
    try {
      return await caches.open(`labeltrace ${this.folder}`);
    } catch {
      return null;
    }
  }
}
