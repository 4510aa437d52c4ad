/** A deduction, drawn over its board: the candidates, the pattern, its links, and what it rules out or places. */

import { cellCount, digitCount, marksAt, placeOf, range } from "../model/board.js";
import { hasCornerClues } from "../model/figure.js";
import { isErasure, valuesAt } from "../model/steps.js";
import { svg } from "../ui/dom.js";
import { CELL } from "./figure-svg.js";
import { markPlaces } from "./marks.js";

/** @import { Board } from "../model/board.js" */
/** @import { Candidate, Step } from "../model/steps.js" */

/** @typedef {"placed" | "removed" | "used" | "idle" | "aside"} Role */
/** @typedef {Candidate & { x: number, y: number, fontSize: number, radius: number, role: Role, bare?: boolean }} Spot */

const ARROW_LENGTH = 13;
const MOST_BEND = 38;
/** More discs than this in a cell would run into each other. */
const MOST_DISCS = 2;

/**
 * @param {Board} board Its marks are the candidates.
 * @param {Step} step
 */
export function drawStep(board, step) {
  if (isErasure(step)) return [];
  const spots = range(cellCount(board)).flatMap((cell) => spotsIn(board, step, cell));
  const spotOf = (/** @type {Candidate} */ { cell, value }) =>
    spots.find((spot) => spot.cell === cell && spot.value === value);
  const links = step.links.flatMap(({ start, end, strong }) => {
    const [from, to] = [spotOf(start), spotOf(end)];
    return from && to ? drawLink(from, to, strong, (board.columns * CELL) / 2) : [];
  });
  return [...links, ...spots.flatMap((spot) => drawSpot(spot, board.alphabet[spot.value - 1]))];
}

/**
 * @param {Board} board
 * @param {Step} step
 * @param {number} cell
 * @returns {Spot[]}
 */
function spotsIn(board, step, cell) {
  const ends = step.links.flatMap(({ start, end }) => [start, end]);
  const [placed, removed, used] = [step.place, step.remove, [...step.uses, ...ends]].map((all) => valuesAt(all, cell));
  const [row, column] = placeOf(cell, board.columns);
  const [left, top] = [column * CELL, row * CELL];
  // The digit is drawn at full size, unless a chain needs the cell's candidates to run through.
  if (placed.length && !valuesAt(ends, cell).length) {
    const [down, fontSize, radius] = hasCornerClues(board) ? [60, 48, 30] : [50, 58, 39];
    return [{ cell, value: placed[0], x: left + CELL / 2, y: top + down, fontSize, radius, role: "placed" }];
  }
  const values = marksAt(board, cell);
  // A cell that could still be anything is left blank, as a player would leave it.
  if (values.length === digitCount(board) && !removed.length && !used.length) return [];
  const other = step.cells.includes(cell) || removed.length ? "idle" : "aside";
  const isCrowded =
    (hasCornerClues(board) || board.alphabet.length > 9) && new Set([...used, ...removed]).size > MOST_DISCS;
  /** @type {(value: number) => Role} */
  const roleOf = (value) =>
    placed.includes(value) ? "placed" : removed.includes(value) ? "removed" : used.includes(value) ? "used" : other;
  return markPlaces(board, cell, values).map(({ value, across, down, fontSize }) => ({
    cell,
    value,
    x: left + across,
    y: top + down,
    fontSize,
    radius: fontSize * (board.alphabet[value - 1].length > 1 ? 0.7 : 0.55),
    role: roleOf(value),
    bare: roleOf(value) === other || (isCrowded && !valuesAt(ends, cell).includes(value)),
  }));
}

/**
 * @param {Spot} spot
 * @param {string} symbol
 */
function drawSpot({ x, y, fontSize, radius, role, bare }, symbol) {
  const reach = radius * 0.8;
  return [
    !bare && svg("circle", { class: `spot ${role}`, cx: x, cy: y, r: radius }),
    svg(
      "text",
      { class: `digit candidate ${role}${bare ? "" : " on-disc"}`, x, y: y + fontSize * 0.36, "font-size": fontSize },
      symbol,
    ),
    role === "removed" && svg("path", { class: "strike", d: `M${x - reach} ${y + reach}l${2 * reach} ${-2 * reach}` }),
  ];
}

/**
 * An arrow that bows a little towards the board's middle, to clear the candidates and the other links in its line.
 * @param {Spot} from
 * @param {Spot} to
 * @param {boolean} strong
 * @param {number} middle
 */
function drawLink(from, to, strong, middle) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(across, down);
  if (!length) return [];
  const inwards = (middle - from.x) * down >= (middle - from.y) * across ? 1 : -1;
  const bend = (inwards * Math.min(MOST_BEND, length / 6)) / length;
  const via = { x: from.x + across / 2 + down * bend, y: from.y + down / 2 - across * bend };
  /** @type {(spot: Spot, distance: number, turn?: number) => [number, number]} */
  const towardsVia = (spot, distance, turn = 0) => {
    const angle = Math.atan2(via.y - spot.y, via.x - spot.x) + turn;
    return [spot.x + distance * Math.cos(angle), spot.y + distance * Math.sin(angle)];
  };
  const curve = `M${towardsVia(from, from.radius)}Q${via.x} ${via.y} ${towardsVia(to, to.radius)}`;
  const barbs = [-0.22, 0.22].map((turn) => towardsVia(to, to.radius + ARROW_LENGTH, turn));
  return [
    svg("path", { class: strong ? "link strong" : "link weak", d: curve }),
    from.cell !== to.cell && svg("path", { class: "arrow", d: `M${towardsVia(to, to.radius)}L${barbs.join("L")}Z` }),
  ];
}
