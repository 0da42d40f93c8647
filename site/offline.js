// The service worker, which keeps every file for a visit without a network. assemble.py gives it VERSION and FILES.
// A new version waits until no tab shows the old one, so that no page ever runs on a mixture.

const PREFIX = `fishcore ${registration.scope} `; // other sites may share the origin
const CACHE = PREFIX + VERSION;

async function store() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((path) => new Request(path, { cache: "no-cache" })));
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function respond(request) {
  const url = request.url.replace(/[?#].*/s, "").replace(/\/index\.html$/, "/");
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(respond(event.request)));
