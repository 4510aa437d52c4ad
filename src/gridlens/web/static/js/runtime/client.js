/** The page's way to the package on the static site: `gridlens.service.run`, in workers. */

import { bytesReceived, downloads, readIndex } from "./bundles.js";
import { failureFor, Lane } from "./lane.js";

const LONG_JOBS = ["generate", "explain", "trace", "animation"];

// No kind of work waits for another. Each lane starts its worker when it is first used.
const reader = new Lane(2000);
const helper = new Lane(300);
const labourer = new Lane(100, 30_000);

const news = new EventTarget();
/** @type {Promise<void> | null} */
let starting = null;

/**
 * How far it is to being ready for a photo, in bytes. `cause` is a message for the user.
 * @type {{ phase: "loading" | "ready" | "failed", loaded: number, total: number, cause: string }}
 */
export const loading = { phase: "loading", loaded: 0, total: 0, cause: "" };

/**
 * @param {() => void} listener Called whenever `loading` has changed.
 * @param {AbortSignal} [signal]
 */
export const onLoading = (listener, signal) => news.addEventListener("change", listener, { signal });

/**
 * Gets ready for a photo, or tries to again after a failure.
 * @returns Settles when the phase is "ready" or "failed", and never rejects.
 */
export function start() {
  starting ??= prepareReader().then(
    () => report({ phase: "ready" }),
    (error) => {
      starting = null;
      report({ phase: "failed", cause: failureFor(error).message });
    },
  );
  return starting;
}

/**
 * Rejects with the signal's reason, or with a `Failure`. What the package refuses is a reply.
 * @param {string} name
 * @param {object} request Plain data, with bytes as Uint8Array or ArrayBuffer. Its `file` may be a Blob.
 * @param {{ signal?: AbortSignal }} options
 * @returns {Promise<any>}
 */
export function run(name, request, { signal } = {}) {
  start();
  const lane = name === "solve" ? reader : LONG_JOBS.includes(name) ? labourer : helper;
  return lane.call("run", [name, request], signal);
}

async function prepareReader() {
  report({ phase: "loading", cause: "" });
  if (!globalThis.WebAssembly) throw new Error("WebAssembly is switched off in this browser");
  reader.wake();
  const first = Object.entries(await readIndex()).filter(([, bundle]) => bundle.first);
  const total = first.reduce((sum, [, { size }]) => sum + size, 0);
  const count = () => report({ total, loaded: first.reduce((sum, [name]) => sum + bytesReceived(name), 0) });
  count();
  downloads.addEventListener("progress", count);
  try {
    await Promise.all(first.map(([name]) => reader.add(name)));
    await reader.call("openNetworks", []);
  } finally {
    downloads.removeEventListener("progress", count);
  }
}

/** @param {Partial<typeof loading>} change */
function report(change) {
  Object.assign(loading, change);
  news.dispatchEvent(new Event("change"));
}
