// Serves a site's pages from the network, and failing that as offline.js kept them.
// It imports nothing, since Firefox before 147 takes no module for a service worker.

const NETWORK_PATIENCE_MS = 3000;

/** @param {Request} request */
async function freshOrKept(request) {
  const { origin, pathname } = new URL(request.url);
  const file = pathname.endsWith(".html") ? pathname : pathname.replace(/\/?$/, "/index.html");
  const kept = await caches.match(origin + file).catch(() => undefined);
  if (!kept) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status >= 500 ? kept : response),
    () => kept,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, NETWORK_PATIENCE_MS, kept))]);
}

addEventListener("install", () => /** @type {any} */ (self).skipWaiting());
addEventListener("fetch", (/** @type {any} */ event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(freshOrKept(event.request));
});
