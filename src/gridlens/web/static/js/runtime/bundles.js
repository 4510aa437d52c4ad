/** Downloads and unpacks the bundles in parts/, each once. They are kept packed and compiled, for the next worker. */

import { Failure } from "../model/failure.js";
import { PARTS, Thread } from "./threads.js";

/** @import { Bundle } from "./python.js" */
/** @typedef {Record<string, { size: number, first: boolean, files: [string, number][] }>} Index */

const LONGEST_SILENCE_MS = 60_000;

/** @type {Map<string, Promise<any>>} */
const underWay = new Map();
/** @type {Map<string, number>} */
const received = new Map();

export const downloads = new EventTarget();

export class NotLoaded extends Failure {
  /** @param {unknown} cause */
  constructor(cause) {
    const detail = cause instanceof Error ? cause.message : cause;
    super(`The app could not finish loading (${detail}). Check that you are online, and try again or reload.`, true);
  }
}

/** @returns {Promise<Index>} */
export const readIndex = () => once("index.json", async () => JSON.parse(await (await download("index.json")).text()));

/** @param {string} name */
export const bytesReceived = (name) => received.get(`${name}.bin`) ?? 0;

/** @param {string} file */
export async function bundleWith(file) {
  const found = Object.entries(await readIndex()).find(([, { files }]) => files.some(([name]) => name === file));
  if (!found) throw new Error(`The site was built without ${file}.`);
  return found[0];
}

/**
 * @param {string} name
 * @returns {Promise<{ packed: Blob, modules: Bundle["modules"], files: Bundle["files"] | null }>}
 */
export const loadBundle = (name) =>
  once(name, async () => {
    // Python alone is enough for text, so on a slow line the others wait for it.
    const python = once("python.bin", () => download("python.bin"));
    const packed = name === "python" ? python : python.then(() => download(`${name}.bin`));
    try {
      return { ...(await unpack(name, packed, true)), packed: await packed };
    } catch (error) {
      if (name === "python") underWay.delete("python.bin");
      throw error;
    }
  });

/**
 * Its files are the caller's to hand over. They are unpacked again for the next, as the snapshot alone is 25 MB.
 * @param {string} name
 * @returns {Promise<Bundle>}
 */
export async function takeBundle(name) {
  const kept = await loadBundle(name);
  const { packed, modules, files } = kept;
  if (files && Object.keys(files).length) kept.files = null;
  return { modules, files: files ?? (await unpack(name, packed, false)).files };
}

/**
 * @param {string} name
 * @param {Blob | Promise<Blob>} packed
 * @param {boolean} withModules
 * @returns {Promise<Bundle>}
 */
async function unpack(name, packed, withModules) {
  const unpacker = new Thread("unpacker.js");
  try {
    const [index, blob] = await Promise.all([readIndex(), packed]);
    return await unpacker.call("unpack", [blob, index[name].files, withModules]);
  } finally {
    unpacker.stop();
  }
}

/**
 * What failed is tried again when it is next asked for.
 * @template T
 * @param {string} key
 * @param {() => Promise<T>} load
 * @returns {Promise<T>}
 */
function once(key, load) {
  const promise =
    underWay.get(key) ??
    load().catch((error) => {
      underWay.delete(key);
      throw error instanceof NotLoaded ? error : new NotLoaded(error);
    });
  underWay.set(key, promise);
  return promise;
}

/** @param {string} file It comes as a blob, which the browser may move to the disk. */
async function download(file) {
  const stalled = new AbortController();
  const wait = () => setTimeout(() => stalled.abort(new Error("the connection stalled")), LONGEST_SILENCE_MS);
  let timer = wait();
  try {
    const response = await fetch(new URL(file, PARTS), { signal: stalled.signal });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status} for ${file}`);
    const reader = response.body.getReader();
    const chunks = [];
    let size = 0;
    for (let chunk = await reader.read(); chunk.value; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = wait();
      chunks.push(chunk.value);
      size += chunk.value.length;
      received.set(file, size);
      downloads.dispatchEvent(new Event("progress"));
    }
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
  }
}
