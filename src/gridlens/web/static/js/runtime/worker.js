/** A worker that runs the package's jobs, one at a time. website/inside/ is the Python side of it. */

import { openOnnxRuntime } from "./onnxruntime.js";
import { openOpenCv } from "./opencv.js";
import { importPython, startPython, withModule, writeFiles } from "./python.js";
import { answerCalls, discard, PARTS } from "./threads.js";
import { Tensor } from "./values.js";

/** @import { Bundle, Pyodide } from "./python.js" */
/** @typedef {{ reply?: unknown, missing?: string, memory: number }} Outcome */

/** @type {Record<string, typeof openOpenCv>} */
const OPENERS = { "opencv.wasm": openOpenCv, "onnxruntime.wasm": openOnnxRuntime };

/** @type {Map<string, import("./values.js").Library>} */
const libraries = new Map();
/** @type {WebAssembly.Memory[]} */
const memories = [];
/** @type {Tensor[]} Those of the last call, for Python to copy. */
let results = [];
/** @type {Uint8Array[]} The bytes in the reply that is being made. */
const kept = [];
/** @type {Pyodide} */
let pyodide;
/** @type {any} */
let jobs;

const host = {
  /**
   * @param {string} library
   * @param {string} name
   * @param {string} json
   * @returns {string | undefined} Nothing if the library has not been added.
   */
  call(library, name, json) {
    const call = libraries.get(library);
    if (!call) return undefined;
    const heap = pyodide._module.HEAPU8;
    const values = JSON.parse(json, (_, value) =>
      value?.dtype
        ? new Tensor(value.dtype, value.shape, heap.subarray(value.address, value.address + value.size))
        : value,
    );
    results = [];
    return JSON.stringify(call(name, values), (_, value) => {
      if (value instanceof Tensor) return { dtype: value.dtype, shape: value.shape, index: results.push(value) - 1 };
      return typeof value === "number" && !Number.isFinite(value) ? { float: String(value) } : value;
    });
  },
  copy: (/** @type {number} */ index, /** @type {number} */ address) =>
    pyodide._module.HEAPU8.set(results[index].bytes, address),
  keep: (/** @type {any} */ bytes) => kept.push(bytes.toJs()) - 1,
};

// The scripts load while the bundles come. A failure is reported when they are asked for again.
importPython(PARTS).catch(() => {});

answerCalls({
  /** @param {Bundle} bundle Python's comes first. */
  async add(bundle) {
    if (bundle.files.snapshot) {
      pyodide = await startPython(PARTS, bundle);
      memories.push(pyodide._module.memory);
      jobs = pyodide.pyimport("website.inside.jobs");
      jobs.attach(host.call, host.copy, host.keep);
    } else {
      writeFiles(pyodide.FS, bundle.files);
      jobs.notice_files();
    }
    Object.values(bundle.files).forEach(discard);
    for (const [name, module] of Object.entries(bundle.modules)) {
      if (name in OPENERS) libraries.set(name, await openLibrary(name, module));
    }
  },

  openNetworks: () => outcomeOf(jobs.open_networks()),

  /**
   * @param {string} name
   * @param {Record<string, unknown>} request
   */
  async run(name, request) {
    const file = request?.file instanceof Blob && new Uint8Array(await request.file.arrayBuffer());
    const fields = pyodide.toPy(file ? { ...request, file } : request);
    discard(file);
    if (Array.isArray(request?.pixels)) request.pixels.forEach(discard);
    try {
      return outcomeOf(jobs.answer(name, fields));
    } finally {
      fields?.destroy?.();
    }
  },
});

/**
 * @param {string} name
 * @param {WebAssembly.Module} module
 */
async function openLibrary(name, module) {
  const { default: create } = await import(new URL(name.replace(".wasm", ".js"), PARTS).href);
  return withModule(module, (instantiate) =>
    OPENERS[name](create, (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) =>
      instantiate(imports, (/** @type {WebAssembly.Instance} */ instance) => {
        const shared = [instance.exports, ...Object.values(imports)].flatMap(Object.values);
        memories.push(...shared.filter((each) => each instanceof WebAssembly.Memory));
        done(instance, module);
      }),
    ),
  );
}

/**
 * @param {string} json
 * @returns {Outcome}
 */
function outcomeOf(json) {
  const bytes = kept.splice(0);
  const outcome = JSON.parse(json, bytes.length ? (_, value) => bytes[value?.$bytes] ?? value : undefined);
  return { ...outcome, memory: memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0) };
}
