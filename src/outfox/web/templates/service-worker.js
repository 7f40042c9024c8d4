// Keeps a copy of the whole site, so that it opens with no network.

const PATHS = {{ paths | tojson }};
// Several sites can share a host, each under its own path.
const PREFIX = `outfox ${self.registration.scope} `;
const CACHE = PREFIX + {{ release | tojson }};
const PAGE_PATIENCE_MS = 2000;

async function keepCopy() {
  const cache = await caches.open(CACHE);
  // Only the files outside the release's folder can be stale in the browser's own cache.
  const request = (path) => new Request(path, { cache: path.includes("/") ? "default" : "reload" });
  await cache.addAll(PATHS.map(request));
}

// A new release takes over only when the last tab of the old one has closed.
async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function copyOf(path) {
  const copy = await caches.match(path, { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a redirected answer cannot be a page.
  return copy?.redirected ? new Response(copy.body, copy) : copy;
}

// The page itself is asked for first, so that a new release shows at the next visit.
async function page(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const patience = new Promise((resolve) => setTimeout(resolve, PAGE_PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => null), patience]);
  return answer?.ok ? answer : ((await copyOf("index.html")) ?? fresh);
}

async function answer(request) {
  const path = request.url.split(/[?#]/)[0].slice(self.registration.scope.length);
  if (path === "" || path === "index.html") return page(request);
  return (await copyOf(request)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepCopy()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(self.registration.scope)) {
    event.respondWith(answer(event.request));
  }
});
