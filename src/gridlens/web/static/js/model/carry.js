/** Take the user's work from one reading of a picture to the next. */

import { cellCount, range, rulesOf } from "./board.js";
import { cluesOf, placeOfRule } from "./clues.js";
import { isSameDoubt, settle } from "./doubts.js";
import { withRule } from "./drawn.js";
import { confirmReading, setEntry, setGiven, setRules, setTarget, setWall, takeAsEntry } from "./edits.js";
import { innerWalls, stands } from "./partition.js";
import { runsOf, setBlocks, setSum } from "./runs.js";

/** @import { Board, Layer } from "./board.js" */
/** @import { Rule } from "./rules.js" */

/** @type {Layer[]} */
const LAYERS = ["regions", "cages"];

/** @type {(one: unknown, other: unknown) => boolean} */
const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);

/**
 * Make on a new reading every change that the user made to the old one.
 * @param {Board} read The old reading, as it came.
 * @param {Board} edited What the user has made of it.
 * @param {Board} fresh The new reading.
 * @returns {Board} `fresh` itself if it is another puzzle.
 */
export function carriedOver(read, edited, fresh) {
  if (!differ(read, edited) || !isSamePuzzle(read, edited, fresh)) return fresh;
  const board = [withRules, withCages, withRuns, withDigits].reduce((next, carry) => carry(read, edited, next), fresh);
  const settled = read.doubts.filter((doubt) => !edited.doubts.some((open) => isSameDoubt(open, doubt)));
  const checked = settle(board, (doubt) => settled.some((other) => isSameDoubt(other, doubt)));
  const isConfirmed = read.unsure && !edited.unsure && !differ(read, fresh);
  return isConfirmed ? confirmReading(checked) : checked;
}

/**
 * Whether most of the places that have a clue in both readings agree.
 * @param {Board} read
 * @param {Board} edited
 * @param {Board} fresh
 */
export function isSamePuzzle(read, edited, fresh) {
  if (fresh.size !== edited.size || fresh.columns !== edited.columns) return false;
  // A clue may have been taken for an entry.
  const [before, after, now] = [read, edited, fresh].map((board) =>
    cluesOf({ ...board, givens: board.givens.map((given, cell) => given || board.entries[cell]) }),
  );
  const shared = [...now].filter(([place]) => before.has(place) || after.has(place));
  const agreeing = shared.filter(([place, clue]) => clue === before.get(place) || clue === after.get(place));
  return 2 * agreeing.length > shared.length;
}

/**
 * @param {Board} read
 * @param {Board} edited
 * @param {Board} fresh
 */
function withRules(read, edited, fresh) {
  const shape = (/** @type {Board} */ { kind, box }) => ({ kind, box });
  const chosen = differ(shape(read), shape(edited)) && !differ(shape(read), shape(fresh)) ? edited : fresh;
  const { diagonal } = read.diagonal === edited.diagonal ? fresh : edited;
  let board = setRules(fresh, { ...rulesOf(fresh), ...shape(chosen), diagonal });
  /** @type {(one: Board, other: Board) => Rule[]} */
  const onlyIn = (one, other) => one.rules.filter((rule) => other.rules.every((each) => differ(each, rule)));
  // The new reading may have yet another mark in the same place.
  const placeOf = (/** @type {Rule} */ rule) => placeOfRule(fresh, rule);
  const inPlaceOf = (/** @type {Rule} */ rule) => board.rules.find((each) => placeOf(each) === placeOf(rule)) ?? null;
  for (const rule of onlyIn(read, edited)) board = withRule(board, inPlaceOf(rule), null);
  for (const rule of onlyIn(edited, read)) board = withRule(board, inPlaceOf(rule), rule);
  return board;
}

/**
 * @param {Board} read
 * @param {Board} edited
 * @param {Board} fresh
 */
function withRuns(read, edited, fresh) {
  let board = fresh;
  for (const [cell, block] of edited.blocks?.entries() ?? []) {
    if (block !== read.blocks?.[cell]) board = setBlocks(board, [cell], block);
  }
  for (const run of runsOf(edited)) {
    if (run.sum !== read.sums?.[run.way][run.cells[0]]) board = setSum(board, run, run.sum);
  }
  return board;
}

/**
 * @param {Board} read
 * @param {Board} edited
 * @param {Board} fresh
 */
function withCages(read, edited, fresh) {
  let board = fresh;
  for (const layer of LAYERS) {
    const [before, after] = [read[layer], edited[layer]];
    if (!after) continue;
    const moved = innerWalls(board).filter((wall) => !before || stands(before, wall) !== stands(after, wall));
    for (const wall of moved) board = setWall(board, layer, wall, stands(after, wall));
  }
  const retyped = range(cellCount(board)).filter((cell) => differ(read.targets[cell], edited.targets[cell]));
  for (const cell of retyped) if (board.targets[cell]) board = setTarget(board, cell, null);
  for (const cell of retyped) if (edited.targets[cell]) board = setTarget(board, cell, edited.targets[cell]);
  return board;
}

/**
 * @param {Board} read
 * @param {Board} edited
 * @param {Board} fresh
 * @returns {Board}
 */
function withDigits(read, edited, fresh) {
  let board = fresh;
  for (const [cell, given] of edited.givens.entries()) {
    const entry = edited.entries[cell];
    if (given !== read.givens[cell]) board = given ? setGiven(board, cell, given) : takeAsEntry(board, cell, entry);
    // A clue that the old reading missed outranks what was played in its cell.
    else if (entry !== read.entries[cell] && !board.givens[cell]) board = setEntry(board, cell, entry);
  }
  // Notes that the user has left as they were read are read anew.
  const marks = edited.marks.map((bits, cell) =>
    bits === read.marks[cell] && !edited.rubbed[cell] ? fresh.marks[cell] : bits,
  );
  return { ...board, marks, rubbed: edited.rubbed, revealed: edited.revealed };
}
