/** Doubts that were stored with their words alone, as the first release did. This gives them their type. */

import { digitFromWords } from "../model/doubts.js";

/** @import { Board } from "../model/board.js" */
/** @import { Digits, Doubt, Subject } from "../model/doubts.js" */

/**
 * @param {Board} board
 * @param {Pick<Doubt, "cells" | "seen" | "used">} doubt
 * @returns {Subject}
 */
export function subjectFromWords(board, { cells, seen, used }) {
  if (cells.length === 2 && [seen, used].every((text) => text === "wall" || text === "open")) return "wall";
  if (!board.cages || [seen, used].some((text) => text.startsWith("entry"))) return "digit";
  if (cells.length > 1 || /[-+*/]/.test(seen) || (!board.alphabet.includes(seen) && seen !== "")) return "target";
  return used && !board.givens[cells[0]] && board.targets[cells[0]] ? "target" : "digit";
}

/**
 * @param {string[]} alphabet
 * @param {Pick<Doubt, "seen" | "used">} doubt
 * @returns {Digits}
 */
export const digitsFromWords = (alphabet, doubt) => ({
  seen: digitFromWords(alphabet, doubt, doubt.seen),
  used: digitFromWords(alphabet, doubt, doubt.used),
});
