/** The job `solve` on the static site, where Python has no decoder for pictures and can't download. */

import { Failure } from "../model/failure.js";
import { run } from "./client.js";
import { download } from "./download.js";
import { measure } from "./sizes.js";
import { discard, Thread } from "./threads.js";

/** @import { Decoded } from "./decoder-worker.js" */

// As in inputs/limits.py, which words the refusal.
const MOST_JPEG_PIXELS = 210_000_000;
const MOST_PIXELS = 64_000_000;

/** @type {Thread | null} A decoder that is kept for the next picture. */
let idle = null;

/**
 * @param {{ file?: Blob | ArrayBuffer, url?: string, include?: string | string[] }} request With any of the job's options.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any[]>} The records.
 */
export async function solve({ file, url, ...options }, signal) {
  if ("pixels" in options) return run("solve", options, { signal });
  if (url === undefined) return solveFile(new Blob([file ?? ""]), options, signal);
  const records = await run("solve", { source: url, ...options, url }, { signal });
  if (records[0].error?.code !== "fetch_failed") return records; // a link that holds its puzzle
  return solveFile(await download(url, signal), { source: url, ...options }, signal);
}

/**
 * What isn't decoded goes to Python as it is, which reads text and PDFs, and says what is wrong with the rest.
 * @param {Blob} file Without a type, so that its content decides.
 * @param {{ include?: string | string[], source?: string }} options
 * @param {AbortSignal} [signal]
 */
async function solveFile(file, options, signal) {
  const { size, isJpeg } = await measure(file);
  /** @param {object} more */
  const ask = (more) => run("solve", { ...options, full_size: size ?? undefined, ...more }, { signal });
  if (!size || size[0] * size[1] > (isJpeg ? MOST_JPEG_PIXELS : MOST_PIXELS)) return ask({ file });

  return withDecoder(signal, async (call) => {
    const include = String(options.include ?? "").split(",");
    /** @type {Decoded | null} */
    const decoded = await call("decode", file, { isJpeg, wantsPreview: include.includes("preview") });
    if (!decoded) return ask({ file });
    const { fullSize, hasPreview } = decoded;
    const others = include.filter((name) => name && !(hasPreview && name === "preview"));
    const read = (/** @type {Decoded} */ { pixels }) =>
      ask({ pixels, full_size: fullSize, include: others }).finally(() => discard(pixels[2]));
    // The preview is made while Python reads, and much sooner than Python could.
    const [[first], url] = await Promise.all([read(decoded), hasPreview && call("preview")]);
    const sharper = first.wants_detail && (await call("decode", file, { isJpeg, isSharper: true }));
    const [{ wants_detail: _, ...record }] = sharper ? await read(sharper) : [first];
    return [url ? { ...record, preview: { url, width: fullSize[0], height: fullSize[1] } } : record];
  });
}

/**
 * @template T
 * @param {AbortSignal | undefined} signal
 * @param {(call: (name: string, ...values: unknown[]) => Promise<any>) => Promise<T>} work
 */
async function withDecoder(signal, work) {
  signal?.throwIfAborted();
  const decoder = idle ?? new Thread("decoder-worker.js");
  const stop = () => decoder.stop(signal?.reason);
  /** @param {unknown} error */
  const explain = (error) => {
    signal?.throwIfAborted();
    throw new Failure(`The browser failed on this picture (${error}). Close some tabs, or make it smaller.`, true);
  };
  idle = null;
  signal?.addEventListener("abort", stop);
  try {
    const outcome = await work((name, ...values) => decoder.call(name, values).catch(explain));
    if (!idle && !decoder.end) idle = decoder;
    return outcome;
  } finally {
    signal?.removeEventListener("abort", stop);
    if (idle !== decoder) decoder.stop();
  }
}
