/** Every change that the user can make to a board. Each gives a new board, and settles the doubts that it answers. */

import { emptyBoard, highestDigits } from "./board.js";
import { entryDoubtAt, isAboutEntry, settle } from "./doubts.js";
import { blockLabels, housesOf } from "./houses.js";
import { areaAt, withArea, withWall } from "./partition.js";

/** @import { Board, Layer, Rules, Target } from "./board.js" */
/** @import { Subject } from "./doubts.js" */
/** @import { Candidate } from "./steps.js" */
/** @import { Wall } from "./partition.js" */

/**
 * @param {Board} board
 * @param {number} cell
 * @param {number} value
 * @returns {Board}
 */
export function setGiven(board, cell, value) {
  const changed = { ...board, givens: board.givens.with(cell, value), entries: board.entries.with(cell, 0) };
  return settleAt(withNotesBack(changed), "digit", [cell]);
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {number} value
 * @returns {Board}
 */
export function setEntry(board, cell, value) {
  const doubt = entryDoubtAt(board, cell);
  return settle(withNotesBack({ ...board, entries: board.entries.with(cell, value) }), (open) => open === doubt);
}

/**
 * Say that a cell has no clue, but this entry.
 * @param {Board} board
 * @param {number} cell
 * @param {number} value
 */
export const takeAsEntry = (board, cell, value) => setEntry(setGiven(board, cell, 0), cell, value);

/**
 * An entry that also rubs its digit out of the notes that it sees.
 * @param {Board} board
 * @param {number} cell
 * @param {number} value
 */
export function playDigit(board, cell, value) {
  const seen = housesOf(board).flatMap((house) => (house.includes(cell) ? house : []));
  const lost = board.marks.map((marks, other) => (other !== cell && seen.includes(other) ? marks & bitOf(value) : 0));
  const marks = board.marks.map((bits, other) => bits & ~lost[other]);
  return setEntry({ ...board, marks, rubbed: board.rubbed.map((bits, other) => bits | lost[other]) }, cell, value);
}

/** @param {number} value An empty cell has no bit. */
const bitOf = (value) => (1 << value) >> 1;

/**
 * Put back each rubbed-out note that no entry rules out any more.
 * @param {Board} board
 * @returns {Board}
 */
function withNotesBack(board) {
  const free = [...board.rubbed];
  for (const house of housesOf(board)) {
    for (const cell of house) {
      const digit = bitOf(board.entries[cell]);
      for (const other of house) if (other !== cell) free[other] &= ~digit;
    }
  }
  const marks = board.marks.map((bits, cell) => bits | free[cell]);
  return { ...board, marks, rubbed: board.rubbed.map((bits, cell) => bits & ~free[cell]) };
}

/**
 * For each empty cell, the digits that no clue or entry in its houses has taken.
 * @param {Board} board
 */
export function candidatesOf(board) {
  const digits = board.givens.map((given, cell) => given || board.entries[cell]);
  const marks = highestDigits(board).map((highest, cell) => (digits[cell] ? 0 : (1 << highest) - 1));
  for (const house of housesOf(board)) {
    const taken = house.reduce((bits, cell) => bits | bitOf(digits[cell]), 0);
    for (const cell of house) marks[cell] &= ~taken;
  }
  return marks;
}

/**
 * Every candidate as a note. Those that only an entry rules out come back when it goes.
 * @param {Board} board
 * @returns {Board}
 */
export function fillMarks(board) {
  const [now, byClues] = [board, { ...board, entries: board.entries.map(() => 0) }].map(candidatesOf);
  const marks = now.map((bits, cell) => (board.entries[cell] ? byClues[cell] : bits));
  return { ...board, marks, rubbed: byClues.map((bits, cell) => bits & ~marks[cell]) };
}

/**
 * Take notes away for good.
 * @param {Board} board
 * @param {Candidate[]} candidates
 * @returns {Board}
 */
export function withoutMarks(board, candidates) {
  const [marks, rubbed] = [[...board.marks], [...board.rubbed]];
  for (const { cell, value } of candidates) {
    marks[cell] &= ~bitOf(value);
    rubbed[cell] &= ~bitOf(value);
  }
  return { ...board, marks, rubbed };
}

/**
 * Make a clue an entry, or an entry a clue.
 * @param {Board} board
 * @param {number} cell
 */
export function swapRole(board, cell) {
  return board.givens[cell] ? takeAsEntry(board, cell, board.givens[cell]) : setGiven(board, cell, board.entries[cell]);
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {number} value
 * @returns {Board}
 */
export function toggleMark(board, cell, value) {
  return { ...withoutMarks(board, [{ cell, value }]), marks: board.marks.with(cell, board.marks[cell] ^ bitOf(value)) };
}

/**
 * Take away what is uppermost in a cell: the answer, then the entry, then the pencil marks.
 * @param {Board} board
 * @param {number} cell
 * @returns {Board}
 */
export function erasePlay(board, cell) {
  if (board.revealed.includes(cell)) return { ...board, revealed: board.revealed.filter((other) => other !== cell) };
  if (board.entries[cell]) return setEntry(board, cell, 0);
  return { ...board, marks: board.marks.with(cell, 0), rubbed: board.rubbed.with(cell, 0) };
}

/**
 * A doubt about an entry goes with it, unless it looked like a clue.
 * @param {Board} board
 * @returns {Board}
 */
export function clearPlay(board) {
  const { entries, marks, rubbed, revealed } = emptyBoard(board);
  const doubts = board.doubts.filter((doubt) => !isAboutEntry(doubt));
  return { ...board, entries, marks, rubbed, revealed, doubts };
}

/**
 * @param {Board} board
 * @param {number[]} cells
 * @returns {Board}
 */
export const reveal = (board, cells) => ({ ...board, revealed: [...new Set([...board.revealed, ...cells])] });

/**
 * @param {Board} board
 * @returns {Board}
 */
export const hideAnswer = (board) => ({ ...board, revealed: [] });

/**
 * @param {Board} board
 * @param {number} cell
 * @returns {Target | null} The clue of the cage around the cell.
 */
export function targetAround(board, cell) {
  const cage = board.cages ? areaAt(board.cages, cell) : [];
  return board.targets[cell] ?? cage.map((other) => board.targets[other]).find(Boolean) ?? null;
}

/**
 * Give the cage around a cell this clue and no other. Null takes one clue away: the cell's own, if it has one.
 * @param {Board} board
 * @param {number} cell
 * @param {Target | null} target
 * @returns {Board}
 */
export function setTarget(board, cell, target) {
  if (!board.cages) return board;
  const cage = areaAt(board.cages, cell);
  const cleared = !target && board.targets[cell] ? [cell] : cage;
  const targets = board.targets.map((old, other) => (cleared.includes(other) ? null : old));
  return settleAt({ ...board, targets: target ? targets.with(cage[0], target) : targets }, "target", cage);
}

/**
 * @param {Board} board
 * @param {Layer} layer
 * @param {Wall} wall
 * @param {boolean} standing
 * @returns {Board}
 */
export function setWall(board, layer, wall, standing) {
  const partition = board[layer];
  if (!partition) return board;
  const changed = { ...board, [layer]: withWall(partition, wall, standing, board) };
  return settle(changed, (doubt) => doubt.subject === "wall" && doubt.cells.every((cell) => wall.includes(cell)));
}

/**
 * @param {Board} board
 * @param {Layer} layer
 * @param {number[]} cells
 * @returns {Board}
 */
export function enclose(board, layer, cells) {
  const partition = board[layer];
  return partition ? settleAt({ ...board, [layer]: withArea(partition, cells, board) }, "wall", cells) : board;
}

/**
 * Whether the cell lies in what is left of an empty board: an area with no clue, too large to be taken for a cage.
 * @param {Board} board
 * @param {number} cell
 */
export const isUncaged = (board, cell) =>
  !!board.cages && !targetAround(board, cell) && areaAt(board.cages, cell).length > board.size;

/**
 * Keep all that the new rules have a place for. The size stays.
 * @param {Board} board
 * @param {Rules} rules
 * @returns {Board}
 */
export function setRules(board, rules) {
  const blank = emptyBoard(rules);
  const blocks = blockLabels(board);
  const changed = {
    ...board,
    ...rules,
    regions: blank.regions && (board.regions ?? (blocks ? { labels: blocks, loose: [] } : blank.regions)),
    cages: blank.cages && (board.cages ?? blank.cages),
    targets: blank.cages ? board.targets : blank.targets,
    doubts: board.doubts.filter(
      ({ subject }) => rules.kind === board.kind || (subject !== "target" && subject !== "wall"),
    ),
  };
  return settle(changed, ({ seen }) => seen === "diagonals" && rules.diagonal !== board.diagonal);
}

/**
 * @param {Board} board
 * @returns {Board}
 */
export const confirmReading = (board) => ({ ...board, doubts: [], unsure: false });

/**
 * @param {Board} board
 * @param {Subject} subject
 * @param {number[]} cells
 */
function settleAt(board, subject, cells) {
  return settle(board, (doubt) => doubt.subject === subject && doubt.cells.some((cell) => cells.includes(cell)));
}
