/** The ways to settle a doubt with one tap, besides keeping what was used. */

import { OPERATORS, rulesOf } from "./board.js";
import { spelledOut } from "./doubt-words.js";
import { digitFromWords, isSameDoubt, settle } from "./doubts.js";
import { DOTS, OUTSIDE, PARITIES, withDrawn } from "./drawn.js";
import { setGiven, setRules, setTarget, setWall, takeAsEntry } from "./edits.js";
import { runInDoubt, setBlocks, setSum } from "./runs.js";

/** @import { Board } from "./board.js" */
/** @import { Doubt } from "./doubts.js" */

/** @typedef {{ label: string, take: (board: Board) => Board }} OtherReading */

const MOST_OFFERED = 3;
/** Those that differ only in one feature of their look, or rules that are drawn alike. */
const LOOK_ALIKES = [["<", ">"], ["^", "v"], DOTS, ["X", "V"], PARITIES, OUTSIDE];

/**
 * @param {Board} board
 * @param {Doubt} doubt
 * @returns {OtherReading[]} The likeliest first.
 */
export function otherReadings(board, doubt) {
  const texts = [...new Set(textsOf(board, doubt))].filter((text) => text !== doubt.used);
  const possible = texts.filter((text) => withReading(board, doubt, text)).slice(0, MOST_OFFERED);
  return possible.map((text) => ({
    label: labelOf(board, doubt, text),
    take: (now) => settle(withReading(now, doubt, text) ?? now, (open) => isSameDoubt(open, doubt)),
  }));
}

/**
 * @param {Board} board
 * @param {Doubt} doubt
 */
function textsOf(board, { subject, seen, used, others = [] }) {
  const [rivals, alike] = [others.map(({ text }) => text), LOOK_ALIKES.find((texts) => texts.includes(used)) ?? []];
  if (subject === "wall") return [used === "wall" ? "open" : "wall"];
  if (subject === "block") return board.blocks ? ["block", ""] : [];
  if (subject === "rule") return seen === "diagonals" ? [seen, ""] : [...rivals, ...alike, ""];
  if (subject === "mark") return [seen, ...rivals, ...alike, ""];
  return [seen, ...rivals];
}

/**
 * @param {Board} board
 * @param {Doubt} doubt
 * @param {string} text
 */
function labelOf(board, doubt, text) {
  const { subject } = doubt;
  if (subject === "rule") return !text ? "Drop the rule" : text === "diagonals" ? "Add the rule" : `Use ${text}`;
  if (subject === "wall") return text === "wall" ? "Add one" : "Remove it";
  if (subject === "block") return text ? "Make it a block" : "Make it white";
  if (!text && (subject === "mark" || subject === "outside")) return "Remove it";
  return `Use ${spelledOut(board, doubt, text).replace(/^the sign /, "")}`;
}

/**
 * @param {Board} board
 * @param {Doubt} doubt
 * @param {string} text
 * @returns {Board | null} Null if the board can't hold it.
 */
function withReading(board, doubt, text) {
  const { subject, cells } = doubt;
  if (subject === "mark" || subject === "outside") return withDrawn(board, doubt, text);
  if (subject === "rule") return withMeaning(board, doubt, text);
  if (subject === "block") return setBlocks(board, cells, Boolean(text));
  if (subject === "wall") {
    return setWall(board, board.cages ? "cages" : "regions", [cells[0], cells[1]], text === "wall");
  }
  if (subject === "digit") {
    const { value, isEntry } = digitFromWords(board.alphabet, doubt, text);
    return value || !text ? (isEntry ? takeAsEntry : setGiven)(board, cells[0], value) : null;
  }
  const [, before, number, after] = /^([-+*/]?)([1-9]\d*)([-+*/]?)$/.exec(text) ?? [];
  if (text && !number) return null;
  if (subject === "sum") {
    const run = runInDoubt(board, doubt);
    return run && setSum(board, run, Number(number ?? 0));
  }
  const op = OPERATORS.find((sign) => sign === (after || before)) ?? "?";
  return setTarget(board, cells[0], number ? { op, value: Number(number) } : null);
}

/**
 * Let the marks whose meaning was guessed stand for another rule, or for none.
 * @param {Board} board
 * @param {Doubt} doubt
 * @param {string} name
 * @returns {Board | null}
 */
function withMeaning(board, { seen, used }, name) {
  if (seen === "diagonals") return setRules(board, { ...rulesOf(board), diagonal: Boolean(name) });
  const fits = !name || [PARITIES, OUTSIDE].some((names) => names.includes(name) && names.includes(used));
  if (!used || !fits) return null;
  const rules = board.rules.flatMap((rule) => (rule.rule !== used ? [rule] : name ? [{ ...rule, rule: name }] : []));
  return { ...board, rules };
}
