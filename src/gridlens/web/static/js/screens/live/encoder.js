/**
 * Turns the camera's frames into JPEGs for a service, or raw pixels for a reader on the device.
 * A worker does it, so that the page goes on drawing meanwhile.
 */

import { Failure } from "../../model/failure.js";
import { backend } from "../../services/backend.js";
import { within } from "../../services/patience.js";

/** @import { Glimpse } from "./drift.js" */

/** @typedef {{ left: number, top: number, width: number, height: number }} Area In the video's pixels. */
/** @typedef {{ frame: ImageBitmap, area: Area, scale: number, raw: boolean }} Task */
/** @typedef {{ picture: Blob | ImageData, glimpse: Glimpse }} Encoded The glimpse is of the whole frame. */

/** The first frame also waits for the worker's script to arrive. */
const PATIENCE_MS = 15_000;

export class Encoder {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #abandon = () => {};

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    signal.addEventListener("abort", () => this.#stop());
  }

  /**
   * The frame is taken only when the worker is free, so that none goes stale in a queue.
   * @param {HTMLVideoElement} video
   * @param {Area} area
   * @param {number} scale
   * @returns {Promise<Encoded>}
   */
  encode(video, area, scale) {
    const encoded = this.#last.then(async () =>
      this.#send({ frame: await createImageBitmap(video), area, scale, raw: backend.onDevice }),
    );
    this.#last = encoded.catch(() => this.#stop());
    return encoded.catch(() => {
      throw new Failure("The camera's picture can't be prepared. Reload the page, or take a photo.", true);
    });
  }

  /**
   * @param {Task} task
   * @returns {Promise<Encoded>}
   */
  #send(task) {
    this.signal.throwIfAborted();
    this.#worker ??= new Worker(new URL("./encoder-worker.js", import.meta.url), { type: "module" });
    const worker = this.#worker;
    /** @type {Promise<Encoded>} */
    const reply = new Promise((resolve, reject) => {
      this.#abandon = reject;
      worker.onmessage = ({ data }) => (data ? resolve(data) : reject());
      worker.onerror = worker.onmessageerror = reject;
      worker.postMessage(task, [task.frame]);
    });
    return within(PATIENCE_MS, reply);
  }

  #stop() {
    this.#abandon();
    this.#worker?.terminate();
    this.#worker = null;
  }
}
