/** What Python and the libraries hand each other. */

/** An array in some WebAssembly memory. `bytes` is a view, which lasts until that memory grows. */
export class Tensor {
  /**
   * @param {string} dtype As NumPy names it.
   * @param {number[]} shape
   * @param {Uint8Array} bytes
   */
  constructor(dtype, shape, bytes) {
    this.dtype = dtype;
    this.shape = shape;
    this.bytes = bytes;
  }
}

/** @typedef {(name: string, values: any[]) => unknown} Library The tensors that it gives last until its next call. */
