/** A queue of jobs with a Python of its own. Its worker holds nothing of the user's, so it can be replaced at any time. */

import { Failure } from "../model/failure.js";
import { bundleWith, loadBundle, NotLoaded, takeBundle } from "./bundles.js";
import { Thread } from "./threads.js";

/** @import { Outcome } from "./worker.js" */

/** Jobs keep their own time limits. This is for one that fails to, and for a worker that the system ended unheard. */
const STUCK_SECONDS = 60;
/** WebAssembly never gives memory back, so a worker that one huge picture has swollen is replaced. */
const MOST_BYTES = 350e6;

export class Lane {
  /** @type {Thread | null} */
  #thread = null;
  /** @type {Set<string>} The bundles that the worker has. */
  #added = new Set();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #graceMs;
  #idleMs;
  #idleTimer = 0;

  /**
   * @param {number} graceMs How long a cancelled job may go on, since it may end sooner than a new worker starts.
   * @param {number} idleMs If not 0, how long a worker without work keeps its memory.
   */
  constructor(graceMs, idleMs = 0) {
    this.#graceMs = graceMs;
    this.#idleMs = idleMs;
  }

  /**
   * @param {string} name One of the calls in worker.js.
   * @param {unknown[]} values
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>} The reply.
   */
  async call(name, values, signal) {
    const needed = ["python"];
    for (let crashes = 0; ; ) {
      // Jobs wait for downloads outside the queue, so that those which need less can pass.
      await unlessAborted(Promise.all(needed.map(loadBundle)), signal);
      try {
        const { reply, missing } = await unlessAborted(
          this.#inTurn(() => this.#attempt(needed, name, values, signal)),
          signal,
        );
        if (!missing) return reply;
        const bundle = await bundleWith(missing);
        if (needed.includes(bundle)) throw new Error(`Python can't find ${missing}.`);
        needed.push(bundle);
      } catch (error) {
        if (signal?.aborted || error instanceof Failure) throw error;
        console.warn(error);
        if (++crashes > 1) throw failureFor(error);
      }
    }
  }

  /** @param {string} bundle To give the worker ahead of need. */
  async add(bundle) {
    await loadBundle(bundle);
    await loadBundle("python");
    await this.#inTurn(() => this.#provide(["python", bundle]));
  }

  /** Starts the worker, which then loads its scripts while the bundles come. */
  wake() {
    if (!this.#thread || this.#thread.end) {
      this.#thread = new Thread("worker.js");
      this.#added.clear();
    }
    return this.#thread;
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const done = this.#queue.then(() => {
      clearTimeout(this.#idleTimer);
      return work();
    });
    const rest = () => {
      if (this.#idleMs) this.#idleTimer = setTimeout(() => this.#thread?.stop(), this.#idleMs);
    };
    this.#queue = done.then(rest, rest);
    return done;
  }

  /** @param {string[]} bundles */
  async #provide(bundles) {
    const thread = this.wake();
    for (const name of bundles) {
      if (this.#added.has(name)) continue;
      await watched(thread, thread.call("add", [await takeBundle(name)]));
      this.#added.add(name);
    }
    return thread;
  }

  /**
   * @param {string[]} bundles
   * @param {string} name
   * @param {unknown[]} values
   * @param {AbortSignal} [signal]
   * @returns {Promise<Outcome>}
   */
  async #attempt(bundles, name, values, signal) {
    signal?.throwIfAborted();
    const thread = await this.#provide(bundles);
    signal?.throwIfAborted();
    let timer = 0;
    const abandon = () => {
      timer = setTimeout(() => thread.stop(), this.#graceMs);
    };
    signal?.addEventListener("abort", abandon);
    try {
      /** @type {Outcome} It works on a copy, since the job may have to run again. */
      const outcome = await watched(thread, thread.call(name, copied(values)));
      if (outcome.memory > MOST_BYTES && !outcome.missing) thread.stop();
      return outcome;
    } finally {
      signal?.removeEventListener("abort", abandon);
      clearTimeout(timer);
    }
  }
}

/**
 * `structuredClone` would leave a further copy of the bytes to the collector.
 * @param {any} value
 * @returns {any}
 */
function copied(value) {
  if (value instanceof Uint8Array) return value.slice();
  if (Array.isArray(value)) return value.map(copied);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, copied(each)]));
}

/**
 * @template T
 * @param {Thread} thread
 * @param {Promise<T>} call
 */
function watched(thread, call) {
  // Ticks are counted, since a phone stops the worker and the timer alike while the app is in the background.
  let seconds = 0;
  const timer = setInterval(() => {
    if (++seconds < STUCK_SECONDS) return;
    thread.stop(new Failure("This took too long on this device, and was stopped. Try again, or try a smaller puzzle."));
  }, 1000);
  return call.finally(() => clearInterval(timer));
}

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** @param {unknown} error What ended a worker. */
export function failureFor(error) {
  if (error instanceof Failure) return error;
  const cause = String(error).trim().split("\n").at(-1) ?? "";
  if (/memory|allocat/i.test(cause)) {
    return new Failure("This device ran out of memory. Close other apps, or try a smaller picture.", true);
  }
  if (/script could not|dynamically imported|importing a module/i.test(cause)) return new NotLoaded(cause);
  return new Failure(`The app failed at this, and has restarted (${cause}). Your games are kept. Try again.`, true);
}
