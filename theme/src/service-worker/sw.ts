// The service worker. It keeps static pages of one release, each with every file that it needs.
// It never keeps anything that the application answers: the API, /v and the rest always come from the network.

declare const self: ServiceWorkerGlobalScope;

/** bingo/site/offline.py writes it above the bundled worker. `pages` has the files of each page, by its path. */
declare const SITE: { release: string; folder: string; pages: Record<string, string[]> };

const PREFIX = "evbingo-";
const CACHE = PREFIX + SITE.release;
const ALWAYS_KEPT = ["/", "/situaciones", "/sin-conexion"];
const PRINTED_CARD = /^\/p\/(\w+)\/([\w-]+)$/i;
const BAD_WIFI = 4000;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

self.addEventListener("message", (event) => {
  const kept = keep(event.data.keep).then(
    () => true,
    () => false,
  );
  event.waitUntil(kept.then((result) => event.ports[0]?.postMessage(result)));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  const page = pathname.replace(/(.)\/$/, "$1");
  const printed = request.mode === "navigate" && PRINTED_CARD.exec(pathname);
  const navigate = (reply: Promise<Response>) =>
    event.respondWith(request.mode === "navigate" ? reply.catch(offlinePage) : reply);
  if (page in SITE.pages) navigate(keptOrFetched(request, page, { cacheName: CACHE }));
  else if (pathname.startsWith("/static/")) event.respondWith(keptOrFetched(request, pathname, {}));
  else if (printed) navigate(scanned(request, printed[1], printed[2]));
  else if (request.mode === "navigate") navigate(fetch(request));
});

const offlinePage = async () =>
  (await caches.match("/sin-conexion", { cacheName: CACHE, ignoreVary: true })) ?? Response.error();

/** If anything fails, the release that is installed stays. */
async function install() {
  for (const page of Object.keys(SITE.pages)) {
    if (ALWAYS_KEPT.includes(page) || (await caches.match(page, { ignoreVary: true }))) await keep(page);
  }
  await self.skipWaiting();
}

/** The release before stays too, since a page that is still open may ask for one of its modules. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The page goes in last, so a page that is kept has all its files. */
async function keep(page: string) {
  const cache = await caches.open(CACHE);
  if (!(page in SITE.pages)) throw new Error(`${page} is the application's`);
  if (await cache.match(page, { ignoreVary: true })) return;
  const response = await fetch(page, { cache: "no-cache" });
  const html = await response.clone().text();
  if (!response.ok || !html.includes(SITE.folder)) throw new Error(`${page} is not of this release`);
  await cache.addAll(SITE.pages[page].map((file) => SITE.folder + file));
  await cache.put(page, response);
}

const keptOrFetched = async (request: Request, name: string, where: MultiCacheQueryOptions) =>
  (await caches.match(name, { ...where, ignoreVary: true })) ?? fetch(request);

/** An organiser who scans a printed card with no network is sent to the screen that can check it offline. */
async function scanned(request: Request, game: string, label: string) {
  if (!(await caches.match("/organizar", { cacheName: CACHE, ignoreVary: true }))) return fetch(request);
  const tooSlow = new Promise((resolve) => setTimeout(resolve, BAD_WIFI));
  const response = await Promise.race([fetch(request).catch(() => null), tooSlow]);
  if (response instanceof Response && response.status < 500) return response;
  return Response.redirect(`/organizar#game=${game.toLowerCase()}&label=${label}`);
}

export {};
