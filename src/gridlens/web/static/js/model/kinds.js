/** The kinds of puzzle. A test holds this table to the package's, since the page needs it before the service is there. */

/**
 * @typedef {"sudoku" | "kenken" | "killer" | "jigsaw" | "futoshiki" | "skyscrapers" | "kakuro" | "suguru" | "samurai"
 *   | "latin"} Kind
 */

/**
 * @typedef {object} KindFacts
 * @property {string} title
 * @property {number} usual The size that a form starts with.
 * @property {number} largest
 * @property {number} [smallest]
 * @property {number} [digits] The most that it has, where they don't follow from its size.
 * @property {boolean} [isOblong]
 * @property {boolean} [hasBoxes]
 * @property {boolean} [hasRegions] If it has boxes too, regions may take their place.
 * @property {boolean} [isFamiliar] Whether its rules need no stating.
 * @property {string} [ownRule] The name of the rule that its clues are.
 */

const MAX_SIZE = 16;
export const MAX_SIDE = 30;

/** @type {Record<Kind, KindFacts>} */
export const FACTS = {
  sudoku: { title: "Sudoku", usual: 9, largest: MAX_SIZE, hasBoxes: true, isFamiliar: true },
  kenken: { title: "KenKen", usual: 6, largest: 9, isFamiliar: true },
  killer: { title: "Killer", usual: 9, largest: MAX_SIZE, hasBoxes: true, hasRegions: true, isFamiliar: true },
  jigsaw: { title: "Jigsaw", usual: 9, largest: MAX_SIZE, hasRegions: true, isFamiliar: true },
  futoshiki: { title: "Futoshiki", usual: 5, largest: MAX_SIZE, ownRule: "greater-than" },
  skyscrapers: { title: "Skyscrapers", usual: 5, largest: MAX_SIZE, ownRule: "skyscraper" },
  kakuro: { title: "Kakuro", usual: 8, largest: MAX_SIDE, digits: 9, isOblong: true, ownRule: "run" },
  suguru: { title: "Suguru", usual: 6, largest: MAX_SIDE, digits: 9, isOblong: true, hasRegions: true },
  samurai: { title: "Samurai", usual: 21, smallest: 21, largest: 21, digits: 9, hasBoxes: true },
  latin: { title: "Latin square", usual: 5, largest: MAX_SIZE },
};
export const KINDS = /** @type {Kind[]} */ (Object.keys(FACTS));

/** @param {Kind} kind */
export const hasCages = (kind) => kind === "killer" || kind === "kenken";

/**
 * Whether its rows and columns each hold every digit, so that it can be turned into any other such kind.
 * @param {Kind} kind
 */
export const isOneSquare = (kind) => !FACTS[kind].digits;
