/** A worker that turns a download into its files, and compiles those that are WebAssembly. */

import { answerCalls, PARTS } from "./threads.js";

/** @import { Bundle } from "./python.js" */

const ready = import(new URL("zstd.js", PARTS).href).then(async ({ ZSTDDecoder }) => {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return decoder;
});

answerCalls({ unpack });

/**
 * @param {Blob} packed
 * @param {[string, number][]} sizes Of the files, in order.
 * @param {boolean} withModules
 * @returns {Promise<Bundle>}
 */
async function unpack(packed, sizes, withModules) {
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  const whole = (await ready).decode(new Uint8Array(await packed.arrayBuffer()), total);
  if (whole.length !== total) throw new Error("the download is damaged");
  /** @type {Bundle} */
  const bundle = { files: {}, modules: {} };
  let at = 0;
  for (const [name, size] of sizes) {
    const data = whole.subarray(at, at + size);
    if (!name.endsWith(".wasm")) bundle.files[name] = data.slice();
    else if (withModules) bundle.modules[name] = await WebAssembly.compile(data);
    at += size;
  }
  return bundle;
}
