/** Checks for data from outside: links, the browser's storage and the service. Each throws `Malformed`. */

export class Malformed extends Error {}

/**
 * @param {unknown} condition
 * @param {string} name What is being checked, as "its size".
 * @returns {asserts condition}
 */
export function demand(condition, name) {
  if (!condition) throw new Malformed(`bad ${name}`);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function fields(value, name) {
  demand(typeof value === "object" && value !== null && !Array.isArray(value), name);
  return /** @type {Record<string, unknown>} */ (value);
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {number} [length]
 * @returns {unknown[]}
 */
export function list(value, name, length) {
  demand(Array.isArray(value) && (length === undefined || value.length === length), name);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function whole(value, name, least = 0, most = Number.MAX_SAFE_INTEGER) {
  demand(typeof value === "number" && Number.isInteger(value) && value >= least && value <= most, name);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function fraction(value, name) {
  demand(typeof value === "number" && value >= 0 && value <= 1, name);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function text(value, name) {
  demand(typeof value === "string", name);
  return value;
}

/**
 * @template T
 * @param {unknown} value
 * @param {string} name
 * @param {readonly T[]} choices
 */
export function oneOf(value, name, choices) {
  const choice = /** @type {T} */ (value);
  demand(choices.includes(choice), name);
  return choice;
}

/**
 * @param {unknown} value
 * @param {string} name
 * @returns {[number, number]}
 */
export function point(value, name) {
  const [x, y] = list(value, name, 2);
  demand(typeof x === "number" && typeof y === "number" && Number.isFinite(x + y), name);
  return [x, y];
}

/**
 * @template T
 * @param {unknown} value
 * @param {(value: unknown) => T} read
 */
export const optional = (value, read) => (value === undefined || value === null ? null : read(value));
