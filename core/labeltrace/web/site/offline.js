// Keeps a site for visits with no network. service_worker.js then serves its pages.

/** @import { SiteFiles } from "./files.js" */

/**
 * Call it once Python runs: only then is a kept page sure to find its files.
 * @param {SiteFiles} files @param {string[]} otherPages
 * @returns {Promise<boolean>} Whether all is kept.
 */
export async function keepForOffline(files, otherPages) {
  const cache = await files.cache;
  if (!cache) return false;
  const pages = ["index.html", ...otherPages].map((page) => files.folder + page);
  try {
    const responses = await Promise.all(pages.map((url) => fetch(url, { cache: "no-cache" })));
    const texts = await Promise.all(responses.map((response) => response.text()));
    const isThisBuild = Object.values(files.table).every(([path]) => texts[0].includes(path));
    if (!isThisBuild || !responses.every(({ ok }) => ok)) return false;
    const headers = { "Content-Type": "text/html" };
    await Promise.all(pages.map((url, at) => cache.put(url, new Response(texts[at], { headers }))));
    await Promise.all([files.keepAll(pages), navigator.serviceWorker.register(`${files.folder}offline.js`)]);
    await navigator.serviceWorker.ready;
    return true;
  } catch {
    return false; // the site works on, while there is a network
  }
}
