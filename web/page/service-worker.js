// Keeps the site for playing offline. The page is asked of the server first, and names the folder
// that holds its version of the game, so a new version is picked up whole at the next visit.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

// `web/build` fills these in.
const GAME = "@GAME@";
const FILES = "@FILES@".split(" ").map((name) => new URL(name, scope).href);

/** Other sites on this origin have caches too. */
const PREFIX = `lifelab:${scope}:`;
const CACHE = PREFIX + GAME;
/** How long a poor connection may hold up the page, in milliseconds. */
const WAIT_FOR_SERVER = 3000;

async function keepFiles() {
  const requests = [scope, ...FILES].map((url) => new Request(url, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
  await worker.skipWaiting();
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  const signal = AbortSignal.timeout(WAIT_FOR_SERVER);
  const fresh = await fetch(request, { cache: "no-cache", signal }).catch(Response.error);
  if (fresh.ok || fresh.type === "opaqueredirect") return fresh;
  return (await caches.match(scope, { cacheName: CACHE })) ?? fresh;
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function file(request) {
  return (await caches.match(request.url, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (url === scope) event.respondWith(page(event.request));
  else if (FILES.includes(url)) event.respondWith(file(event.request));
});
