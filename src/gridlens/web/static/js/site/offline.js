/** The page's side of the service worker: getting under its control, having it keep the app, and word of updates. */

import { within } from "../services/patience.js";

/** @typedef {{ version: string, whole: boolean, trouble: string | null }} Report `whole` is true if all is kept. */

export const SCOPE = new URL("../../../../", import.meta.url).href;
const [VERSION] = import.meta.url.slice(SCOPE.length).split("/");
const SCRIPT = `${SCOPE}service-worker.js`;
const CONTROL_PATIENCE_MS = 20_000;
const REMINDER_MS = 15_000;

/** Undefined on plain HTTP, and in some private windows. */
const container = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

/** Until ours is installed, that of another app further up the path may be in control. */
const controller = () => (container?.controller?.scriptURL === SCRIPT ? container.controller : null);

/** @type {"control" | "keep"} */
let lastWish = "control";

export const offline = {
  /** @type {"unknown" | "impossible" | "keeping" | "kept" | "failed" | "full"} */
  phase: "unknown",
  /** Whether a reload would bring a newer release. */
  outdated: false,
};
export const offlineNews = new EventTarget();

/** @param {Partial<typeof offline>} change */
function report(change) {
  Object.assign(offline, change);
  offlineNews.dispatchEvent(new Event("change"));
}

/** Resolves once downloads go through the service worker, or once it is clear that they won't soon. */
export async function takeControl() {
  if (!container) return report({ phase: "impossible" });
  container.addEventListener("controllerchange", () => ask("control"));
  setInterval(remind, REMINDER_MS);
  // An installed app may go for weeks without the page load that would look for an update.
  document.addEventListener("visibilitychange", () => document.hidden || lookForUpdate());
  addEventListener("online", lookForUpdate);
  const asked = register(container);
  if (!controller()) await within(CONTROL_PATIENCE_MS, asked).catch(() => {});
}

/** Has the service worker download whatever it still lacks. */
export async function keepEverything() {
  if (!container || offline.phase === "impossible") return;
  if (offline.phase !== "kept") report({ phase: "keeping" });
  lastWish = "keep";
  if (!controller()) await register(container);
  if (controller()) await ask("keep");
}

/** Browsers stop a service worker that has had no event for a while, even in the middle of a download. */
async function remind() {
  if (offline.phase === "keeping") ask(lastWish);
  (await container?.getRegistration(SCOPE).catch(() => null))?.installing?.postMessage(null);
}

export const lookForUpdate = () =>
  container
    ?.getRegistration(SCOPE)
    .then((registration) => registration?.update())
    .catch(() => {});

/** @param {ServiceWorkerContainer} workers */
async function register(workers) {
  try {
    if (!controller()) {
      const registration = await workers.register(SCRIPT);
      await activation(registration.active ?? registration.waiting ?? registration.installing);
      return await ask("control", registration.active);
    }
    await ask("control");
  } catch (error) {
    // A download that fails is a TypeError.
    report({ phase: error instanceof TypeError ? "failed" : "impossible" });
  }
}

/**
 * @param {ServiceWorker | null} worker
 * @returns {Promise<void>}
 */
const activation = (worker) =>
  new Promise((resolve, reject) => {
    const look = () => {
      if (worker?.state === "activated") resolve();
      else if (!worker || worker.state === "redundant") reject(new TypeError("The service worker was not installed."));
    };
    worker?.addEventListener("statechange", look);
    look();
  });

/** @param {"control" | "keep"} wish */
async function ask(wish, worker = controller()) {
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage({ wish, version: VERSION }, [port2]);
  /** @type {Report} */
  const { version, whole, trouble } = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  const lacking = trouble === "QuotaExceededError" ? "full" : trouble ? "failed" : "keeping";
  report({ phase: whole ? "kept" : lacking, outdated: whole && version !== VERSION });
}

/** Without this, a browser that is short of room may delete the games. Firefox asks the user, so it isn't repeated. */
export async function askForLastingStorage() {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  if (localStorage.getItem("gridlens asked to persist") && !isInstalled) return;
  localStorage.setItem("gridlens asked to persist", "yes");
  await navigator.storage.persist();
}
