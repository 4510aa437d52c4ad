/** The file at an address that the user gave: the static site's only request to another site. */

import { Failure } from "../model/failure.js";
import { checkSize, MOST_BYTES } from "../services/uploads.js";

const MOST_MS = 20_000;
const REMEDY = "Save the picture to this device, and choose that file.";

/**
 * @param {string} url
 * @param {AbortSignal} [signal]
 */
export async function download(url, signal) {
  signal?.throwIfAborted();
  const worker = new Worker(new URL("download-worker.js", import.meta.url), { type: "module" });
  /** @type {{ file?: Blob, status?: number }} */
  const { file, status } = await new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new Failure("A part of the app could not be loaded. Reload the page.", true));
    worker.postMessage({ url, most: MOST_BYTES });
    signal?.addEventListener("abort", () => reject(signal.reason));
    setTimeout(() => reject(new Failure(`The site took too long. ${REMEDY}`, true)), MOST_MS);
  }).finally(() => worker.terminate());
  if (status) throw new Failure(`The site answered ${status}. Check the URL, or download the file and give that.`);
  if (!file && !navigator.onLine) throw new Failure("This device is offline. Try again once it is connected.", true);
  // A browser doesn't tell a page which of these it was.
  if (!file) throw new Failure(`That site forbids other sites to read its files, or can't be reached. ${REMEDY}`);
  checkSize(file.size);
  return file;
}
