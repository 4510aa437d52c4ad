/** What the keypad and the keyboard do, by tool. */

import { cellCount, cellName, digitCount, isAllRevealed, range } from "../../model/board.js";
import { entryDoubtAt } from "../../model/doubts.js";
import * as edits from "../../model/edits.js";
import { areaAt, stands, wallAt } from "../../model/partition.js";
import { announce, toast } from "../../ui/toast.js";
import { describeCell } from "./descriptions.js";
import { eraseWithPen } from "./rule-actions.js";
import { typeSumDigit } from "./run-actions.js";
import { isPlaying, layerOf } from "./tools.js";
import { retype, selectedCell, typedSoFar } from "./typing.js";

/** @import { Board, Operator } from "../../model/board.js" */
/** @import { Side, Wall } from "../../model/partition.js" */
/** @import { Session } from "./session.js" */

const LONGEST_TARGET = 9;

/**
 * Put a value in the selected cell. The same value again takes out a digit of the player's own, but confirms
 * a clue or a digit in doubt.
 * @param {Session} session
 * @param {number} value
 */
export function enterValue(session, value) {
  const cell = selectedCell(session);
  if (cell === null) return;
  const { board, tool } = session;
  if (board.givens[cell] && isPlaying(tool)) return offerClueChange(session, cell, value);
  if (board.entries[cell] && tool === "notes") return toast("Erase your digit to make notes in this cell.");
  const present = tool === "play" && board.entries[cell] === value && !entryDoubtAt(board, cell);
  session.edit(withValue(session, board, cell, present ? 0 : value));
  announce(describeCell(session, cell));
}

/**
 * A key for a value. On a large board, 1 and then 2 make 12.
 * @param {Session} session
 * @param {string} key
 * @returns {boolean} Whether the key meant anything.
 */
export function typeSymbol(session, key) {
  const { board, typing, selected } = session;
  const symbols = board.alphabet.slice(0, digitCount(board));
  const continued = typedSoFar(session) && typedSoFar(session) + key;
  const [value, longer] = [key.toUpperCase(), continued].map((text) => symbols.indexOf(text) + 1);
  if (typing && longer && selected !== null) {
    retype(session, selected, "", withValue(session, typing.before, selected, longer));
  } else if (value) {
    enterValue(session, value);
    const isRefused = selected === null || (session.board === board && isPlaying(session.tool));
    if (!isRefused) session.typing = { text: key, at: performance.now(), before: board };
  }
  return Boolean(value || longer);
}

/**
 * The first digit replaces the cage's target, and the next ones go on with it.
 * @param {Session} session
 * @param {string} digit
 */
export function typeTargetDigit(session, digit) {
  const cell = selectedCell(session);
  if (cell === null) return;
  const text = (typedSoFar(session) + digit).slice(0, LONGEST_TARGET);
  const isAlone = !session.typing && edits.isUncaged(session.board, cell);
  const board = isAlone ? edits.enclose(session.board, "cages", [cell]) : session.board;
  const op = edits.targetAround(board, cell)?.op ?? "+";
  retype(session, cell, text, edits.setTarget(board, cell, { op, value: Number(text) }));
}

/**
 * Make the selected cell a cage of its own. A number that was just typed goes with it.
 * @param {Session} session
 */
export function cageAlone(session) {
  const cell = selectedCell(session);
  if (cell === null) return;
  const { typing } = session;
  const board = edits.enclose(typing?.before ?? session.board, "cages", [cell]);
  const target = typing?.text ? edits.targetAround(session.board, cell) : null;
  retype(session, cell, "", target ? edits.setTarget(board, cell, target) : board);
}

/**
 * @param {Session} session
 * @param {Operator} op
 */
export function setOperator(session, op) {
  const cell = selectedCell(session);
  const { board } = session;
  if (cell === null || !board.cages || board.kind !== "kenken") return;
  const target = edits.targetAround(board, cell);
  if (!target) return toast("Type the cage's number first, then its sign.");
  if (areaAt(board.cages, cell).length === 1) return toast("A cage of one cell has no sign.");
  retype(session, cell, "", edits.setTarget(board, cell, { ...target, op }));
}

/** @param {Session} session */
export const canErase = ({ selected, tool, pen }) =>
  pen ? pen.lists.flat().length > 0 : selected !== null && !["regions", "blocks", "rules"].includes(tool);

/** @param {Session} session */
export function erase(session) {
  if (session.pen) return eraseWithPen(session);
  if (session.tool === "sums") return typeSumDigit(session, "");
  const cell = selectedCell(session);
  const { board, tool, typing } = session;
  if (cell === null || !canErase(session)) return;
  if (board.givens[cell] && isPlaying(tool)) return offerClueChange(session, cell, 0);
  if (tool === "cages") {
    const [text, target] = [typing?.text.slice(0, -1) ?? "", edits.targetAround(board, cell)];
    return retype(
      session,
      cell,
      text,
      edits.setTarget(board, cell, text && target ? { ...target, value: +text } : null),
    );
  }
  session.edit(tool === "clues" ? edits.setGiven(board, cell, 0) : edits.erasePlay(board, cell));
  announce(describeCell(session, cell));
}

/** @param {Session} session */
export function fillNotes(session) {
  session.edit(edits.fillMarks(session.board));
  toast("Every empty cell now lists its candidates. Undo brings your own notes back.");
}

/** @param {Session} session */
export function swapRole(session) {
  const { board, selected: cell } = session;
  if (cell === null || !(board.givens[cell] || board.entries[cell])) {
    return toast("Pick a digit that was taken for a clue but is yours, or the other way round.");
  }
  session.edit(edits.swapRole(board, cell));
  announce(describeCell(session, cell));
}

/**
 * @param {Session} session
 * @param {Wall} wall
 */
export function toggleWall(session, wall) {
  const layer = layerOf(session.tool);
  const partition = layer && session.board[layer];
  if (!layer || !partition) return;
  const raising = !stands(partition, wall);
  session.edit(edits.setWall(session.board, layer, wall, raising));
  announce(raising ? "Wall added." : "Wall removed.");
}

/**
 * @param {Session} session
 * @param {Side} side
 */
export function toggleWallBeside(session, side) {
  const cell = selectedCell(session);
  const wall = cell === null ? null : wallAt(cell, side, session.board);
  if (wall) toggleWall(session, wall);
}

/** @param {Session} session */
export function revealCell(session) {
  const { board, selected: cell, answer } = session;
  if (!answer) return toast("There is no answer to reveal until the puzzle is put right.");
  if (cell === null || board.givens[cell]) return toast("Pick the empty cell that you want revealed.");
  session.edit(edits.reveal(board, [cell]));
  announce(`${cellName(cell, board.columns)} is ${board.alphabet[answer.solution[cell] - 1]}.`);
}

/** @param {Session} session */
export function toggleAnswer(session) {
  const { board, answer } = session;
  if (!answer && !isAllRevealed(board)) return toast("There is no answer to reveal until the puzzle is put right.");
  session.edit(isAllRevealed(board) ? edits.hideAnswer(board) : edits.reveal(board, range(cellCount(board))));
  announce(isAllRevealed(session.board) ? "The answer is shown." : "The answer is hidden.");
}

/**
 * @param {Session} session
 * @param {Board} board
 * @param {number} cell
 * @param {number} value
 */
function withValue({ tool }, board, cell, value) {
  return (tool === "notes" ? edits.toggleMark : tool === "clues" ? edits.setGiven : edits.playDigit)(
    board,
    cell,
    value,
  );
}

/**
 * @param {Session} session
 * @param {number} cell
 * @param {number} value
 */
function offerClueChange(session, cell, value) {
  const label = value ? `Change it to ${session.board.alphabet[value - 1]}` : "Erase it";
  toast("That is a printed clue.", { label, act: () => session.edit(edits.setGiven(session.board, cell, value)) });
}
