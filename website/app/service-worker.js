/**
 * Keeps one release of the site in a cache of its own, each file checked against its hash, and takes what is shared.
 *
 * The first release takes control as soon as it has the page, so that Python is downloaded through it, and only once.
 * A later one takes control when it has every file.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
// Other apps, and other copies of this one, may share the origin and so its caches.
const RELEASES = `gridlens ${SCOPE} release `;
const MINE = RELEASES + SITE.version;
const SHARED = `gridlens ${SCOPE} shared`;
const LONGEST_SILENCE_MS = 45_000;
const AT_A_TIME = 6;
/** @type {Record<string, string | undefined>} */
const MEDIA_TYPES = {
  js: "text/javascript",
  mjs: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
  png: "image/png",
  jpg: "image/jpeg",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};

/** @type {Map<string, Promise<void>>} Downloads under way, by path. */
const underWay = new Map();

/** The host has no such file, or not the right one. */
class Damaged extends Error {}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.data && event.waitUntil(answer(event)));
worker.addEventListener("fetch", (event) => {
  const response = event.request.url.startsWith(SCOPE) && respond(event.request);
  if (response) event.respondWith(response);
});

async function install() {
  const paths = Object.keys(SITE.files);
  await keep(worker.registration.active ? paths : paths.filter((path) => path.includes("/static/")));
  await keepPage();
  await worker.skipWaiting();
}

/** @param {ExtendableMessageEvent} event See `ask` in site/offline.js. */
async function answer({ data, ports: [port] }) {
  let trouble = null;
  try {
    if (data.wish === "control") await worker.clients.claim();
    if (data.wish === "keep") {
      await keep(Object.keys(SITE.files));
      await keepPage();
      if (data.version === SITE.version) await dropOlderReleases();
    }
  } catch (error) {
    trouble = error instanceof Error ? error.name : "Error";
  }
  const whole = await missing(Object.keys(SITE.files)).then(
    (paths) => !paths.length,
    () => false,
  );
  port.postMessage({ version: SITE.version, whole, trouble });
}

/**
 * @param {Request} request
 * @returns {Promise<Response> | null} Null for what is not the app's.
 */
function respond(request) {
  const [path] = request.url.slice(SCOPE.length).split(/[?#]/);
  if (request.method !== "GET") return path === "share" ? takeShared(request) : null;
  if (path === "" || path === "index.html") return cached("").then((page) => page ?? fetch(request));
  if (Object.hasOwn(SITE.files, path)) return file(path);
  // A tab that was opened before an update goes on with its own release.
  const [, version] = /^([0-9a-f]{12})\//.exec(path) ?? [];
  return version ? cached(path, RELEASES + version).then((kept) => kept ?? fetch(request)) : null;
}

/** @param {string} path */
const cached = (path, cacheName = MINE) => caches.match(SCOPE + path, { cacheName }).catch(() => undefined);

/**
 * A file that isn't kept yet is passed on as it comes, so that the page can show progress. It ends once it is checked.
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function file(path) {
  await underWay.get(path)?.catch(() => {});
  const kept = await cached(path);
  if (kept) return kept;
  if (underWay.has(path)) return file(path);
  const branches = download(path, "reload").then((body) => body.tee());
  const stored = track(
    path,
    branches.then(([mine]) => store(path, mine)),
  );
  stored.catch(() => {});
  // With no room to keep it, it still serves for now.
  const flush = () => stored.catch((error) => (error instanceof Damaged ? Promise.reject(error) : undefined));
  const [, theirs] = await branches;
  return new Response(theirs.pipeThrough(new TransformStream({ flush })), { headers: headersOf(path) });
}

/** @param {string[]} paths */
async function missing(paths) {
  const kept = new Set((await (await caches.open(MINE)).keys()).map(({ url }) => url));
  return paths.filter((path) => !kept.has(SCOPE + path));
}

/**
 * What was kept before a failure stays, so that the next attempt goes on from there.
 * @param {string[]} paths
 */
async function keep(paths) {
  const queue = await missing(paths);
  const others = (await caches.keys()).filter((name) => name.startsWith(RELEASES) && name !== MINE);
  const work = async () => {
    for (let path = queue.pop(); path; path = queue.pop()) {
      if (!(await cached(path))) await (underWay.get(path) ?? track(path, obtain(path, others)));
    }
  };
  const outcomes = await Promise.allSettled(Array.from({ length: AT_A_TIME }, work));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

/**
 * @param {string} path
 * @param {string[]} others The caches of other releases, which may have the same file.
 */
async function obtain(path, others) {
  for (const name of others) {
    const twin = await cached(path.replace(SITE.version, name.slice(RELEASES.length)), name);
    if (twin?.body && twin.headers.get("ETag") === headersOf(path).ETag) return store(path, twin.body);
  }
  // The browser's own cache has what the page loaded before this worker took control, but it may be a bad copy.
  const from = async (/** @type {RequestCache} */ cache) => store(path, await download(path, cache));
  return from("force-cache").catch((error) => (error instanceof Damaged ? from("reload") : Promise.reject(error)));
}

/**
 * @param {string} path
 * @param {Promise<void>} work
 */
function track(path, work) {
  const tracked = work.finally(() => underWay.delete(path));
  underWay.set(path, tracked);
  return tracked;
}

/**
 * A stalled download fails.
 * @param {string} path
 * @param {RequestCache} cache
 * @returns {Promise<ReadableStream<Uint8Array>>}
 */
async function download(path, cache) {
  const stalled = new AbortController();
  const wait = () => setTimeout(() => stalled.abort(), LONGEST_SILENCE_MS);
  let timer = wait();
  const response = await fetch(SCOPE + path, { cache, signal: stalled.signal });
  if (!response.ok || !response.body) throw new Damaged(path);
  return response.body.pipeThrough(
    new TransformStream({
      transform(chunk, controller) {
        clearTimeout(timer);
        timer = wait();
        controller.enqueue(chunk);
      },
      flush: () => clearTimeout(timer),
    }),
  );
}

/**
 * @param {string} path
 * @param {ReadableStream<Uint8Array>} body
 */
async function store(path, body) {
  const bytes = await new Response(body).arrayBuffer();
  const hash = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
  if (hash !== SITE.files[path]) throw new Damaged(path);
  await (await caches.open(MINE)).put(SCOPE + path, new Response(bytes, { headers: headersOf(path) }));
}

/** @param {string} path */
const headersOf = (path) => ({
  "Content-Type": MEDIA_TYPES[path.split(".").at(-1) ?? ""] ?? "application/octet-stream",
  ETag: `"${SITE.files[path]}"`,
  // A worker is bound by its script's headers, not by the page's policy. One alone may fetch what the user asks for.
  ...(path.endsWith("/download-worker.js") ? {} : { "Content-Security-Policy": SITE.policy }),
});

/** Last of all, so that a page from the cache finds its scripts there. */
async function keepPage() {
  const page = new Response(SITE.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  await (await caches.open(MINE)).put(SCOPE, page);
}

/** Only while the page that asks is the only one, since another may be of an older release. */
async function dropOlderReleases() {
  const [pages, names] = await Promise.all([worker.clients.matchAll({ type: "window" }), caches.keys()]);
  if (pages.length > 1 || worker.registration.installing) return;
  // They come oldest first. A later one is an update that broke off.
  const older = names.slice(0, names.indexOf(MINE)).filter((name) => name.startsWith(RELEASES));
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {Request} request From the system's share sheet. site/shared.js takes it from the cache. */
async function takeShared(request) {
  const id = crypto.randomUUID();
  try {
    await (await caches.open(SHARED)).put(`${SCOPE}shared/${id}`, new Response(await request.formData()));
  } catch {
    // The page finds nothing, and says so.
  }
  return Response.redirect(`${SCOPE}#shared/${id}`, 303);
}
