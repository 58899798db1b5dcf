// Keeps one whole build for use offline. A newer one takes over once the last tab of this one has closed.

/** @typedef {Event & { request: Request, waitUntil(work: Promise<unknown>): void, respondWith(response: Promise<Response>): void }} WorkerEvent */

/** @type {(type: string, listener: (event: WorkerEvent) => void) => void} */
const on = (type, listener) => addEventListener(type, (event) => listener(/** @type {WorkerEvent} */ (event)));

// Other sites may share the origin, and so its caches.
const PREFIX = `amoba ${location.pathname} `;
const CACHE = PREFIX + BUILD.id;

async function install() {
  const cache = await caches.open(CACHE);
  // The browser's own copy of a file with no hash in its name may be from an older build.
  const requests = BUILD.files.map(
    (file) => new Request(file, { cache: file.startsWith("assets/") ? "force-cache" : "reload" }),
  );
  await cache.addAll(requests);
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function respond(request) {
  const isHome = new URL(request.url).pathname === new URL("./", location.href).pathname;
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(isHome ? "index.html" : request, options)) ?? fetch(request);
}

on("install", (event) => event.waitUntil(install()));
on("activate", (event) => event.waitUntil(dropOlderBuilds()));
on("fetch", (event) => event.respondWith(respond(event.request)));
