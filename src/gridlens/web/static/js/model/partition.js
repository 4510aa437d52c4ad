/** A board divided by walls into areas: cages, or regions. */

/** @import { Extent } from "./board.js" */

/** @typedef {[number, number]} Wall Two neighbouring cells, the lower number first. */

/**
 * @typedef {object} Partition
 * @property {number[]} labels For each cell, the number of its area.
 * @property {Wall[]} loose Walls with the same area on both sides, as when a cage is half drawn.
 */

/** @typedef {"up" | "right" | "down" | "left"} Side */

/** @type {Record<Side, [number, number]>} */
export const STEPS = { up: [-1, 0], right: [0, 1], down: [1, 0], left: [0, -1] };
export const SIDES = /** @type {Side[]} */ (Object.keys(STEPS));

/**
 * @param {number} count Of cells.
 * @returns {Partition}
 */
export const openPartition = (count) => ({ labels: Array(count).fill(0), loose: [] });

/**
 * @param {number} cell
 * @param {Side} side
 * @param {Extent} extent
 * @returns {number | null} Null past the board's edge.
 */
export function neighbour(cell, side, { size: rows, columns }) {
  const row = Math.floor(cell / columns) + STEPS[side][0];
  const column = (cell % columns) + STEPS[side][1];
  return Math.min(row, column) < 0 || row >= rows || column >= columns ? null : row * columns + column;
}

/**
 * @param {number} cell
 * @param {Side} side
 * @param {Extent} extent
 * @returns {Wall | null}
 */
export function wallAt(cell, side, extent) {
  const other = neighbour(cell, side, extent);
  return other === null ? null : [Math.min(cell, other), Math.max(cell, other)];
}

/**
 * Every place where a wall could stand.
 * @param {Extent} extent
 * @returns {Wall[]}
 */
export function innerWalls(extent) {
  const cells = [...Array(extent.size * extent.columns).keys()];
  return cells
    .flatMap((cell) => [wallAt(cell, "right", extent), wallAt(cell, "down", extent)])
    .filter((wall) => !!wall);
}

/**
 * @param {Partition} partition
 * @param {Wall} wall
 */
export const stands = ({ labels, loose }, [one, other]) =>
  labels[one] !== labels[other] || loose.some((wall) => wall[0] === one && wall[1] === other);

/**
 * @param {number[]} labels
 * @returns {number[][]} The cells of each area, all in reading order.
 */
export function areasOf(labels) {
  /** @type {Map<number, number[]>} */
  const areas = new Map();
  for (const [cell, label] of labels.entries()) areas.set(label, [...(areas.get(label) ?? []), cell]);
  return [...areas.values()];
}

/**
 * @param {Partition} partition
 * @param {number} cell
 */
export const areaAt = ({ labels }, cell) => [...labels.keys()].filter((other) => labels[other] === labels[cell]);

/**
 * Raise or remove one wall, and no other.
 * @param {Partition} partition
 * @param {Wall} wall
 * @param {boolean} standing
 * @param {Extent} extent
 */
export function withWall(partition, wall, standing, extent) {
  return redivide(partition, wall, extent, (other) =>
    other[0] === wall[0] && other[1] === wall[1] ? standing : stands(partition, other),
  );
}

/**
 * Make these cells an area of their own.
 * @param {Partition} partition
 * @param {number[]} cells
 * @param {Extent} extent
 */
export function withArea(partition, cells, extent) {
  return redivide(partition, cells, extent, (wall) => {
    const inside = wall.filter((cell) => cells.includes(cell)).length;
    return inside ? inside === 1 : stands(partition, wall);
  });
}

/**
 * Flood the areas that hold `touched` anew. The others stay as they are, even if they lie in pieces.
 * @param {Partition} partition
 * @param {number[]} touched
 * @param {Extent} extent
 * @param {(wall: Wall) => boolean} isWall
 * @returns {Partition}
 */
function redivide(partition, touched, extent, isWall) {
  const waiting = new Set(touched.flatMap((cell) => areaAt(partition, cell)));
  const labels = [...partition.labels];
  for (const start of waiting) {
    const area = new Set([start]);
    for (const cell of area) {
      waiting.delete(cell);
      labels[cell] = -1 - start;
      for (const wall of SIDES.map((side) => wallAt(cell, side, extent))) {
        if (wall && !isWall(wall)) area.add(wall[0]).add(wall[1]);
      }
    }
  }
  const loose = innerWalls(extent).filter((wall) => labels[wall[0]] === labels[wall[1]] && isWall(wall));
  return { labels: renumbered(labels), loose };
}

/**
 * Number areas from 0 in reading order, so that equal divisions have equal labels.
 * @param {number[]} labels
 */
export function renumbered(labels) {
  const order = [...new Set(labels)];
  return labels.map((label) => order.indexOf(label));
}
