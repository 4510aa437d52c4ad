/** Where the service's jobs run. The static site's builder writes this file anew, to name `site/backend.js`. */

/**
 * @typedef {object} Backend
 * @property {boolean} onDevice Whether the jobs run in this browser.
 * @property {(job: string, request: Record<string, unknown>, signal?: AbortSignal) => Promise<unknown>} ask
 * Like Python's `service.run`, with a Blob for `file` or an address for `url`. It fails with a `Failure` if the job
 * could not be run at all.
 * @property {(signal: AbortSignal) => Promise<void>} whenReady Resolves once a picture would be read without delay.
 * @property {(listener: () => void, signal: AbortSignal) => void} onBack Tells when it works again after an outage.
 * @property {HTMLElement[]} [readiness] For the first screen: how far it is from ready. They keep themselves current.
 * @property {HTMLElement} [delay] Says why a job has to wait, while it has to.
 * @property {(id: string) => Promise<File | string | null>} [takeShared] What another app has shared.
 */

export { backend } from "./http.js";
