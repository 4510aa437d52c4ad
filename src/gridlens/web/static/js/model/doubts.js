/** What the reader was not sure of. */

/** @import { Board } from "./board.js" */

/**
 * A target is a cage's clue, and a sum a Kakuro's. A mark is drawn between two cells, or in one.
 * @typedef {"digit" | "target" | "sum" | "wall" | "block" | "mark" | "outside" | "rule"} Subject
 */
/** @typedef {{ value: number, isEntry: boolean }} Digit What a cell holds, with 0 for nothing. */
/** @typedef {{ seen: Digit, used: Digit }} Digits */

/**
 * @typedef {object} Doubt
 * @property {Subject} subject
 * @property {number[]} cells One cell; those of a cage, a run, or the line from a number outside; the two beside a
 *   wall or a mark; or those that are marked.
 * @property {string} seen What it looked like: "12*", "wall", "open", "<", "white dot", "diagonals", "marks" or "".
 * @property {string} used What the board has, in the same words.
 * @property {Digits | null} digits For a digit, these stand in place of the words.
 * @property {boolean} [covered] For a digit: glare, a finger or the like hides its cell.
 * @property {{ text: string, confidence: number }[]} [others] Further readings, likeliest first.
 * @property {number} confidence The reader's, in `used`. The page only passes it on.
 */

/** @type {Subject[]} */
export const SUBJECTS = ["digit", "target", "sum", "wall", "block", "mark", "outside", "rule"];

/** @type {(one: Doubt, other: Doubt) => boolean} */
export const isSameDoubt = (one, other) =>
  one.subject === other.subject && String(one.cells) === String(other.cells) && one.used === other.used;

/**
 * Whether the clues are the same however it is settled.
 * @param {Doubt} doubt
 */
export const isAboutEntry = ({ digits }) =>
  hasEntry(digits) && Object.values(digits ?? {}).every(({ value, isEntry }) => isEntry || !value);

/** @param {Digits | null} digits */
export const hasEntry = (digits) => Boolean(digits?.seen.isEntry || digits?.used.isEntry);

/** @param {Board} board */
export const mayLackRule = (board) => board.doubts.some(({ subject, used }) => subject === "rule" && !used);

/**
 * The covered cells that were taken as empty, and so may hide a clue.
 * @param {Board} board
 */
export const hiddenCells = (board) => board.doubts.flatMap((doubt) => (isHidden(doubt) ? doubt.cells : []));

/** @param {Doubt} doubt */
export const isHidden = ({ covered, digits }) => Boolean(covered) && !digits?.used.value;

/**
 * @param {Board} board
 * @param {number} cell
 */
export const digitDoubtAt = (board, cell) =>
  board.doubts.find(({ subject, cells }) => subject === "digit" && cells[0] === cell);

/**
 * Whether the player's digit is what is in doubt. Playing in a cell says nothing about a clue that may be hidden there.
 * @param {Doubt} doubt
 */
export const isSettledByPlay = (doubt) => doubt.digits?.used.isEntry || isAboutEntry(doubt);

/**
 * @param {Board} board
 * @param {number} cell
 */
export const entryDoubtAt = (board, cell) =>
  board.doubts.find((doubt) => isSettledByPlay(doubt) && doubt.cells[0] === cell);

/**
 * The digit that one of a doubt's readings stands for. Those that were seen and used outlast a change of alphabet.
 * @param {string[]} alphabet
 * @param {Pick<Doubt, "seen" | "used"> & Partial<Doubt>} doubt
 * @param {string} text
 * @returns {Digit}
 */
export function digitFromWords(alphabet, { seen, used, digits }, text) {
  if (digits && (text === seen || text === used)) return text === seen ? digits.seen : digits.used;
  return { value: alphabet.indexOf(text.replace("entry ", "")) + 1, isEntry: text.startsWith("entry ") };
}

/**
 * With the last doubt settled, the user has checked the reading.
 * @param {Board} board
 * @param {(doubt: Doubt) => boolean} isSettled
 * @returns {Board}
 */
export function settle(board, isSettled) {
  const doubts = board.doubts.filter((doubt) => !isSettled(doubt));
  return doubts.length === board.doubts.length ? board : { ...board, doubts, unsure: board.unsure && !!doubts.length };
}
