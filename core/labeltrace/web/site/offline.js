// Caches a site for visits with no network. service_worker.js then serves its pages.

import { BUILD, buildOf } from "./updates.js";

/** @import { SiteFiles } from "./files.js" */

/**
 * Loads all files, caches the pages, and removes other builds from the cache.
 * @param {SiteFiles} files @param {string[]} otherPages
 * @returns {Promise<boolean>} Whether the site now works offline.
 */
export async function cacheForOffline(files, otherPages) {
  const pages = ["index.html", ...otherPages].map((page) => files.folder + page);
  try {
    await files.loadAll(); // first, so that a cached page is sure to find its files
    const cache = await files.cache;
    if (!cache) return false;
    const responses = await Promise.all(pages.map((url) => fetch(url, { cache: "no-cache" })));
    const texts = await Promise.all(responses.map((response) => response.text()));
    if (buildOf(texts[0]) !== BUILD || !responses.every(({ ok }) => ok)) return false;
    const headers = { "Content-Type": "text/html" };
    await Promise.all(pages.map((url, at) => cache.put(url, new Response(texts[at], { headers }))));
    const wanted = new Set([...pages, ...Object.values(files.table).map(([path]) => files.folder + path)]);
    for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
    await navigator.serviceWorker.register(`${files.folder}offline.js`);
    await navigator.serviceWorker.ready;
    return true;
  } catch {
    return false; // the site still works while there is a network
  }
}
