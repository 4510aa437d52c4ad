/** Waiting, and bounds on it. */

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * For what the browser may leave unanswered for ever.
 * @template T
 * @param {number} ms
 * @param {Promise<T>} promise
 * @param {Error} [late] The rejection once the time is up.
 * @returns {Promise<T>}
 */
export const within = (ms, promise, late) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(reject, ms, late);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
