// Serves a site's pages from the network, or else from the cache that offline.js filled.
// It imports nothing, since Firefox before 147 takes no module for a service worker.

const NETWORK_TIMEOUT_MS = 3000;

/** @param {Request} request */
async function networkOrCache(request) {
  const { origin, pathname } = new URL(request.url);
  const file = pathname.endsWith(".html") ? pathname : pathname.replace(/\/?$/, "/index.html");
  const cached = await caches.match(origin + file).catch(() => undefined);
  if (!cached) return fetch(request);
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status >= 500 ? cached : response),
    () => cached,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS, cached))]);
}

addEventListener("install", () => /** @type {any} */ (self).skipWaiting());
addEventListener("fetch", (/** @type {any} */ event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(networkOrCache(event.request));
});
