/** Both ends of calls to a worker, which answers one at a time. */

/** Where the builder puts Python and the libraries. */
export const PARTS = new URL("../../../parts/", import.meta.url);

export class Thread {
  #worker;
  /** @type {{ resolve: (value: any) => void, reject: (reason: unknown) => void } | null} */
  #caller = null;
  /** @type {unknown} Why it has stopped, if it has. */
  end = null;

  /** @param {string} script Beside this module. */
  constructor(script) {
    // Its imports must pass through the service worker. In Firefox they don't if it comes from a blob, nor in WebKit
    // if another worker is loading from the same address.
    const query = navigator.serviceWorker?.controller ? `?${crypto.randomUUID()}` : "";
    this.#worker = new Worker(new URL(script + query, import.meta.url), { type: "module", name: script });
    this.#worker.onmessage = ({ data }) => {
      if ("error" in data) this.stop(new Error(data.error));
      else this.#caller?.resolve(data.value);
    };
    this.#worker.onerror = this.#worker.onmessageerror = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.stop(new Error(event instanceof ErrorEvent ? event.message : "a script could not be loaded"));
    };
  }

  /**
   * An error ends the worker, since its memory can no longer be trusted.
   * @param {string} name
   * @param {unknown[]} values Their bytes are handed over, as are those of the answer.
   * @returns {Promise<any>}
   */
  call(name, values = []) {
    return new Promise((resolve, reject) => {
      if (this.end) throw this.end;
      this.#caller = { resolve, reject };
      this.#worker.postMessage({ name, values }, buffersIn(values));
    });
  }

  /** @param {unknown} reason What the call in progress fails with. */
  stop(reason = new Error("The worker was stopped.")) {
    this.end ??= reason;
    this.#worker.terminate();
    this.#caller?.reject(reason);
  }
}

/** @param {Record<string, (...values: any[]) => unknown>} calls */
export function answerCalls(calls) {
  self.onmessage = async ({ data: { name, values } }) => {
    try {
      const value = await calls[name](...values);
      self.postMessage({ value }, { transfer: buffersIn(value) });
    } catch (error) {
      self.postMessage({ error: String(error) });
    }
  };
}

/**
 * Bytes that a message copies stay until the collector runs, and it doesn't count them.
 * @param {any} value
 * @returns {ArrayBuffer[]}
 */
function buffersIn(value) {
  if (ArrayBuffer.isView(value)) return [/** @type {ArrayBuffer} */ (value.buffer)];
  return value && typeof value === "object" ? Object.values(value).flatMap(buffersIn) : [];
}

/**
 * Frees the bytes at once, and leaves their views empty. The collector would let a hundred megabytes of them pile up.
 * @param {unknown} value Anything but a view of bytes is left alone.
 */
export function discard(value) {
  if (!ArrayBuffer.isView(value) || !value.byteLength) return;
  // They are sent nowhere. `transfer(0)` would not free a canvas's or a message's, which the browser holds too.
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, buffersIn(value));
  port1.close();
}
