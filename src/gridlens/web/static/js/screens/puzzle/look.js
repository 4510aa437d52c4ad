/** What the session adds to the drawing of its board: tints, flags and the answer. */

import { figureOrSketch } from "../../drawing/sketch.js";
import { viewOf } from "../../drawing/view.js";
import { hasClues, placeOf } from "../../model/board.js";
import { spotOf } from "../../model/doubt-words.js";
import { figureOf } from "../../model/figure.js";
import { accusedCells, questionedCell } from "../../model/help.js";
import { housesOf, repeatedEntries } from "../../model/houses.js";
import { areaAt } from "../../model/partition.js";
import { isDrawn, isOutside } from "../../model/rules.js";
import { runInDoubt } from "../../model/runs.js";
import { blockersOf, isErasure } from "../../model/steps.js";
import { chosenRun } from "./run-actions.js";
import { layerOf, writesDigits } from "./tools.js";

/** @import { Look, Ring, Tint } from "../../drawing/board-svg.js" */
/** @import { Board } from "../../model/board.js" */
/** @import { Scene } from "../../model/help.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function framingOf({ board, staleFigure, pen }) {
  const figure = figureOf(board) ?? staleFigure ?? figureOrSketch(board);
  const isSurrounded = (pen && isOutside(pen.sort)) || board.doubts.some(({ subject }) => subject === "outside");
  return { figure, view: viewOf(board, figure, isSurrounded) };
}

/**
 * @param {Session} session
 * @param {number[]} stroke The cells being dragged over.
 * @returns {Look}
 */
export function lookOf(session, stroke) {
  const { board, selected, answer, verdict, faults, tool, coach, pen } = session;
  if (coach.scene) return sceneLook(coach.scene);
  const [accused, pointed] = [accusedCells(coach.help), pointedCells(session)];
  const clashing = (verdict?.clashes ?? []).flatMap((clash) => clash.cells);
  // What is still to be drawn on a new board is no mistake.
  const faulty = faults.flatMap(({ cells }) =>
    cells.length < 3 * board.size && (hasClues(board) || !board.blocks) ? cells : [],
  );
  const flagged = doubtfulCells(session);
  /** @type {[Tint, number[]][]} Later ones cover earlier ones. */
  const layers = [
    [tool === "sums" ? "twin" : "peer", stroke.length || pointed.length ? [] : peers(session)],
    ["twin", twins(session)],
    ["pattern", pointed],
    ["doubt", flagged],
    ["fault", [...clashing, ...faulty, ...accused]],
    ["pattern", pen?.lists[1] ?? []],
    ["selected", [...stroke, ...(pen && isDrawn(pen.sort) ? pen.lists[0] : [])]],
  ];
  const tints = new Map(layers.flatMap(([tint, cells]) => cells.map((cell) => [cell, tint])));
  if (selected !== null && !pen && tints.get(selected) !== "fault" && !flagged.includes(selected))
    tints.set(selected, "selected");
  return {
    solution: answer?.solution,
    trusted: answer?.trusted,
    tints,
    wrong: new Set([...repeatedEntries(board, accused), ...accused, ...clashing.filter((cell) => board.givens[cell])]),
    crossed: accused,
    pointed,
    flagged,
    flaggedWalls: board.doubts.flatMap(({ subject, cells }) => (subject === "wall" ? [[cells[0], cells[1]]] : [])),
    ringed: doubtRings(board),
    selected: stroke.length ? null : selected,
    editing: layerOf(tool),
    pen,
    ...framingOf(session),
  };
}

/** @param {Session} session */
export const doubtfulCells = ({ board, coach }) => [
  ...new Set([
    ...board.doubts.flatMap(({ subject, cells }) =>
      subject === "rule" ? cells : subject === "digit" || subject === "target" ? [cells[0]] : [],
    ),
    ...(coach.help?.advice?.unclear ?? []),
    ...(coach.help?.advice?.lostMarks ?? []),
  ]),
];

/**
 * Round each doubted mark, number outside, block and sum.
 * @param {Board} board
 * @returns {Ring[]}
 */
export const doubtRings = (board) =>
  board.doubts.flatMap((doubt) => {
    const { subject, cells } = doubt;
    const spot = subject === "block" ? placeOf(cells[0], board.columns) : spotOf(board, doubt);
    if (!spot) return [];
    // A sum across is in its block's upper right half.
    const shift = subject !== "sum" ? 0 : runInDoubt(board, doubt)?.way === "down" ? -0.2 : 0.2;
    const radius = shift || (subject === "mark" && cells.length > 1) ? 0.28 : 0.42;
    return [{ row: spot[0] - shift, column: spot[1] + shift, radius }];
  });

/**
 * Where the help on show says to look.
 * @param {Session} session
 */
export function pointedCells({ coach: { help, scene } }) {
  const questioned = questionedCell(help);
  return scene?.step.cells ?? help?.advice?.hint?.cells ?? (questioned === null ? [] : [questioned]);
}

/**
 * @param {Scene} scene
 * @returns {Look}
 */
function sceneLook({ board, step }) {
  const crossed = isErasure(step) ? step.remove.map(({ cell }) => cell) : [];
  /** @type {Map<number, Tint>} */
  const tints = new Map(step.cells.map((cell) => [cell, "pattern"]));
  for (const cell of blockersOf(board, step)) tints.set(cell, "reason");
  for (const cell of crossed) tints.set(cell, "fault");
  return { step, tints, crossed, wrong: new Set(crossed) };
}

/** @param {Session} session */
function peers(session) {
  const { board, selected, tool, pen } = session;
  if (pen) return isOutside(pen.sort) ? pen.lists[0] : [];
  if (selected === null || tool === "blocks") return [];
  if (tool === "sums") return chosenRun(session)?.cells ?? [];
  const layer = layerOf(tool);
  const partition = layer && board[layer];
  const groups = partition ? [areaAt(partition, selected)] : housesOf(board);
  return groups.filter((cells) => cells.includes(selected)).flat();
}

/**
 * The cells that show the same digit as the selected one.
 * @param {Session} session
 */
function twins({ board, selected, tool }) {
  const digit = (/** @type {number} */ cell) => board.givens[cell] || board.entries[cell];
  if (selected === null || !writesDigits(tool) || !digit(selected)) return [];
  return [...board.givens.keys()].filter((cell) => digit(cell) === digit(selected));
}
