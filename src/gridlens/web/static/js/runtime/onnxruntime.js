/**
 * Runs networks through the C functions that onnxruntime-web exports. Its JavaScript interface gives promises, which
 * Python could only wait for with shared memory, and so with headers that a static host doesn't send.
 */

import { Tensor } from "./values.js";

/** @type {Record<string, [number, number]>} ONNX's number for a type, and its size. */
const TYPES = { float32: [1, 4], uint8: [2, 1], int32: [6, 4], int64: [7, 8], bool: [9, 1], float64: [11, 8] };
const LOG_ERRORS = 3;
const ALL_OPTIMISATIONS = 99;
const ON_CPU = 1;

/** @typedef {{ handle: number, inputs: number[], outputs: number[] }} Session With the addresses of the names. */

/**
 * @param {(settings: object) => Promise<any>} create
 * @param {Function} instantiateWasm
 * @returns {Promise<import("./values.js").Library>}
 */
export async function openOnnxRuntime(create, instantiateWasm) {
  const ort = await create({ instantiateWasm, numThreads: 1 });
  /** @type {Session[]} */
  const sessions = [];
  /** @type {(() => void)[]} */
  const releases = [];

  /**
   * @param {number} address
   * @param {number} count
   * @returns {number[]}
   */
  const wordsAt = (address, count) => Array.from(ort.HEAPU32.subarray(address / 4, address / 4 + count));

  /** @param {Uint8Array | Uint32Array} data */
  function place(data) {
    const address = ort._malloc(data.byteLength || 1);
    if (!address) throw new RangeError("onnxruntime is out of memory.");
    ort.HEAPU8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    releases.push(() => ort._free(address));
    return address;
  }

  /** @param {number[]} words */
  const placeWords = (words) => place(Uint32Array.from(words));

  /**
   * Calls a function whose last arguments are where to write a word each.
   * @param {number} count
   * @param {(...addresses: number[]) => number} call
   */
  function ask(count, call) {
    const address = place(new Uint32Array(count));
    check(call(...Array.from({ length: count }, (_, at) => address + 4 * at)) === 0);
    return wordsAt(address, count);
  }

  /** @param {unknown} worked */
  function check(worked) {
    if (!worked) throw new Error(ort.UTF8ToString(ask(2, ort._OrtGetLastError)[1]));
  }

  /** @param {Tensor} model */
  function open({ bytes }) {
    const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, LOG_ERRORS, 0, 0);
    const handle = ort._OrtCreateSession(place(bytes), bytes.length, options);
    check(handle);
    ort._OrtReleaseSessionOptions(options);
    const [inputs, outputs] = ask(2, (...to) => ort._OrtGetInputOutputCount(handle, ...to));
    const names = Array.from(
      { length: inputs + outputs },
      (_, at) => ask(2, (...to) => ort._OrtGetInputOutputMetadata(handle, at, ...to))[0],
    );
    return sessions.push({ handle, inputs: names.slice(0, inputs), outputs: names.slice(inputs) }) - 1;
  }

  /**
   * @param {number} number
   * @param {Record<string, Tensor>} given
   */
  function run(number, given) {
    const { handle, inputs, outputs } = sessions[number];
    const tensors = inputs.map((name) => inward(given[ort.UTF8ToString(name)]));
    const feeds = [placeWords(inputs), placeWords(tensors), inputs.length];
    const results = ask(outputs.length, (to) =>
      ort._OrtRun(handle, ...feeds, placeWords(outputs), outputs.length, to, 0),
    );
    return results.map(outward);
  }

  /** @param {Tensor} tensor */
  function inward({ dtype, shape, bytes }) {
    const made = ort._OrtCreateTensor(
      TYPES[dtype][0],
      place(bytes),
      bytes.length,
      placeWords(shape),
      shape.length,
      ON_CPU,
    );
    check(made);
    releases.push(() => ort._OrtReleaseTensor(made));
    return made;
  }

  /** @param {number} tensor */
  function outward(tensor) {
    releases.push(() => ort._OrtReleaseTensor(tensor));
    const [type, data, sides, rank] = ask(4, (...to) => ort._OrtGetTensorData(tensor, ...to));
    const shape = wordsAt(sides, rank);
    ort._OrtFree(sides);
    const [[dtype, [, itemSize]]] = Object.entries(TYPES).filter(([, [number]]) => number === type);
    const size = shape.reduce((product, side) => product * side, itemSize);
    return new Tensor(dtype, shape, ort.HEAPU8.subarray(data, data + size));
  }

  check(ort._OrtInit(1, LOG_ERRORS) === 0);
  return (name, values) => {
    for (const release of releases.splice(0).reverse()) release();
    return name === "open" ? open(values[0]) : run(values[0], values[1]);
  };
}
