/** Calls any function of opencv.js, with tensors for its matrices. website/inside/opencv.py is the other end. */

import { Tensor } from "./values.js";

/** By OpenCV's number for the depth. */
const DTYPES = ["uint8", "int8", "uint16", "int16", "int32", "float32", "float64"];
const POINT_BYTES = 8;

/**
 * @param {(settings: object) => Promise<any>} create
 * @param {Function} instantiateWasm
 * @returns {Promise<import("./values.js").Library>}
 */
export async function openOpenCv(create, instantiateWasm) {
  const cv = await create({ instantiateWasm });
  /** @type {{ delete(): void }[]} */
  const owned = [];

  /** @param {any} value */
  function inward(value) {
    if (value?.output) return own(new cv[value.output]());
    if (!(value instanceof Tensor)) return value;
    const [rows, columns = 1, channels = 1] = value.shape;
    const depth = DTYPES.indexOf(value.dtype);
    if (depth < 0) throw new TypeError(`OpenCV takes no ${value.dtype}.`);
    const matrix = own(new cv.Mat(rows, columns, depth + (channels - 1) * cv.CV_8UC2));
    matrix.data.set(value.bytes);
    return matrix;
  }

  /** @param {any} value */
  function outward(value) {
    if (value instanceof cv.MatVector) return joined(value);
    if (!(value instanceof cv.Mat)) return value;
    if (value.empty()) return null;
    const shape = [value.rows, value.cols, value.channels()];
    return new Tensor(DTYPES[value.depth()], shape[2] > 1 ? shape : shape.slice(0, 2), value.data);
  }

  /** @param {any} object */
  function own(object) {
    owned.push(object);
    return object;
  }

  return (name, values) => {
    for (const object of owned.splice(0)) object.delete();
    const passed = values.map(inward);
    let result;
    try {
      result = cv[name](...passed);
    } catch (thrown) {
      throw typeof thrown === "number" ? new Error(cv.exceptionFromPtr(thrown).msg) : thrown;
    }
    if (result instanceof cv.Mat) own(result);
    return [result, ...passed.filter((_, at) => values[at]?.output)].map(outward);
  };
}

/**
 * A picture has thousands of contours, too many to hand over one by one.
 * @param {any} contours
 * @returns All their points, and where each contour starts and the last one ends.
 */
function joined(contours) {
  const starts = [0];
  let bytes = new Uint8Array(1 << 16);
  for (let at = 0, count = contours.size(); at < count; at++) {
    const contour = contours.get(at);
    const { data } = contour;
    const end = starts[at] * POINT_BYTES + data.length;
    if (end > bytes.length) {
      const larger = new Uint8Array(2 * end);
      larger.set(bytes);
      bytes = larger;
    }
    bytes.set(data, end - data.length);
    starts.push(end / POINT_BYTES);
    contour.delete();
  }
  const total = starts[starts.length - 1];
  return [
    new Tensor("int32", [total, 1, 2], bytes.subarray(0, total * POINT_BYTES)),
    new Tensor("int32", [starts.length], new Uint8Array(Int32Array.from(starts).buffer)),
  ];
}
