/** The service's jobs, as requests to `gridlens serve`. */

import { Failure } from "../model/failure.js";
import { exchange, onServerBack } from "./connection.js";
import { sleep } from "./patience.js";

const TRIES_WHEN_BUSY = 3;
const LONGEST_WAIT_SECONDS = 5;
const GIVE_FILES = ["animation", "convert"];

/** @type {import("./backend.js").Backend} */
export const backend = {
  onDevice: false,
  whenReady: async () => {},
  onBack: onServerBack,
  async ask(job, request, signal) {
    const [url, options] = asHttp(job, request);
    const { response, body } = await whenNotBusy(url, { ...options, signal });
    if (response.ok && GIVE_FILES.includes(job)) return { media_type: body.type, data: await body.arrayBuffer() };
    // A proxy's error page is no JSON.
    const json = await new Response(body).json().catch(() => null);
    if (json?.error || (job === "solve" ? Array.isArray(json) && json.length : response.ok && json)) return json;
    if (response.status === 413) throw new Failure("The file is larger than this server takes. Send a smaller one.");
    throw new Failure(`The server gave an answer that the page can't use (HTTP ${response.status}). Try again.`, true);
  },
};

/**
 * @param {string} job
 * @param {Record<string, unknown>} request
 * @returns {[string, RequestInit]}
 */
function asHttp(job, request) {
  if (job === "offers") return ["api/generate", {}];
  if (job === "solve") return ["api/solve", { method: "POST", body: formOf(request) }];
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  return [job === "convert" ? `api/convert/${request.format}` : `api/${job}`, options];
}

/** @param {Record<string, unknown>} request */
function formOf(request) {
  const form = new FormData();
  for (const [name, value] of Object.entries(request)) {
    if (value instanceof Blob) form.set(name, value, "upload");
    else form.set(name, String(value));
  }
  return form;
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function whenNotBusy(url, options) {
  for (let tries = 1; ; tries++) {
    const { response, body } = await exchange(url, options);
    if (response.status !== 503) return { response, body };
    if (tries === TRIES_WHEN_BUSY) throw new Failure("The server is busy. Try again in a moment.", true);
    const asked = Number.parseFloat(response.headers.get("Retry-After") ?? "");
    const seconds = Math.min(Number.isNaN(asked) ? 1 : asked, LONGEST_WAIT_SECONDS);
    await sleep(seconds * 1000);
  }
}
