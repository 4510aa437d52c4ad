/** Requests that always end, and word of when a server that was lost is back. */

import { Failure } from "../model/failure.js";
import { sleep, within } from "./patience.js";

/** The server itself gives up on a request after this long. */
const LONGEST_SILENCE_MS = 60_000;
const SLOWEST_UPLOAD_BYTES_A_MS = 25;
const PROBE_GAP_MS = 3000;
const PROBE_PATIENCE_MS = 10_000;

const news = new EventTarget();
let lost = false;

export class Unreachable extends Failure {
  constructor() {
    super("The server can't be reached. Check that gridlens is running and that you are online.", true);
  }
}

/**
 * @param {() => void} listener Called whenever the server answers again after a request was `Unreachable`.
 * @param {AbortSignal} [signal]
 */
export const onServerBack = (listener, signal) => news.addEventListener("back", listener, { signal });

/**
 * Like `fetch`, but it reads the whole reply, and fails if the connection stalls.
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<{ response: Response, body: Blob }>}
 */
export async function exchange(url, options) {
  const over = new AbortController();
  const signal = AbortSignal.any([over.signal, options.signal ?? over.signal]);
  // Nothing tells how far an upload has come, so silence counts from when a slow one would be done.
  let heard = performance.now() + sizeOf(options.body) / SLOWEST_UPLOAD_BYTES_A_MS;
  const silence = () => performance.now() - heard;
  // A server that is only busy still answers a probe.
  const watch = setInterval(async () => {
    if (silence() > LONGEST_SILENCE_MS) over.abort();
    else if (silence() > PROBE_GAP_MS && !(await answers()) && silence() > PROBE_PATIENCE_MS) over.abort();
  }, PROBE_GAP_MS);
  try {
    const response = await fetch(url, { ...options, signal });
    const chunks = [];
    const reader = response.body?.getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      chunks.push(chunk.value);
      heard = performance.now();
    }
    if (response.ok) found();
    return { response, body: new Blob(chunks, { type: response.headers.get("Content-Type") ?? "" }) };
  } catch {
    if (!options.signal?.aborted) search();
    throw new Unreachable();
  } finally {
    clearInterval(watch);
  }
}

/** @param {RequestInit["body"]} body */
function sizeOf(body) {
  const file = body instanceof FormData && body.get("file");
  return file instanceof Blob ? file.size : 0;
}

/** @type {Promise<boolean> | null} One serves all who ask, since a browser has few connections to spare. */
let probe = null;

function answers() {
  const over = new AbortController();
  probe ??= within(PROBE_PATIENCE_MS, fetch("healthz", { cache: "no-store", signal: over.signal }))
    .then(() => true)
    .catch(() => {
      over.abort();
      return false;
    })
    .finally(() => {
      probe = null;
    });
  return probe;
}

async function search() {
  if (lost) return;
  lost = true;
  while (lost) {
    await sleep(PROBE_GAP_MS);
    if (lost && !document.hidden && (await answers())) found();
  }
}

function found() {
  if (!lost) return;
  lost = false;
  news.dispatchEvent(new Event("back"));
}
