/** What the static site needs of a browser. */

// A module with one function, whose type has a 128-bit vector.
const SIMD = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

/** @returns {string | null} The cause and the remedy, if this browser can't run the app. */
export function whatIsLacking() {
  if (!globalThis.WebAssembly) {
    return "WebAssembly is switched off in this browser, perhaps by Lockdown Mode. Allow it for this site, then reload.";
  }
  if (!globalThis.Worker || !globalThis.OffscreenCanvas || !AbortSignal.any || !WebAssembly.validate(SIMD)) {
    return "This browser is too old to read and solve puzzles. Update it, or use a recent Chrome, Firefox or Safari.";
  }
  return null;
}
