/** Draw on a photo: the answer in its cells, and flattened crops. */

import { blanksOf, placeOf } from "../model/board.js";
import { digitDoubtAt } from "../model/doubts.js";
import { blobAt, freshPen, newCanvas } from "./canvas.js";
import { boundsOf, cornersOf, frameAt, moved, pointAt } from "./lattice.js";

/** @import { Board } from "../model/board.js" */
/** @import { Spot } from "../model/doubt-words.js" */
/** @import { Preview } from "../formats/records.js" */
/** @import { Pen } from "./canvas.js" */
/** @import { Lattice, Point } from "./lattice.js" */

/** @typedef {{ image: ImageBitmap, lattice: Lattice, tile: number, dark: boolean }} Photo In the image's pixels. */

/**
 * @typedef {object} Answer
 * @property {number[]} solution
 * @property {number[]} cells Those to draw.
 * @property {boolean} trusted
 * @property {number[]} written The digits that were read in the photo.
 */

const INKS = {
  onLight: { sure: "#006b2d", doubtful: "#b84a00", faulty: "#cc0a1e", halo: "#ffffffb0" },
  onDark: { sure: "#5cf08c", doubtful: "#ffb938", faulty: "#ff7b7b", halo: "#000000b0" },
};
/** In cells, from a cell's middle. It leaves the walls to be seen. */
const RING_REACH = 0.62;
/** Paper whose middling green is below this takes light ink. */
const DARK_SHADE = 90;
const SAMPLE_SIDE = 96;

/**
 * @param {Preview} preview
 * @param {{ lattice: Lattice, tile: number, board: Board }} reading In the pixels of the full picture.
 * @param {AbortSignal} signal Frees the image, whose width is then 0.
 * @returns {Promise<Photo>}
 */
export async function loadPhoto(preview, { lattice, tile, board }, signal) {
  // An image element can't be freed, and a browser keeps hundreds of megabytes of those that it has decoded.
  const image = await createImageBitmap(blobAt(preview.url));
  signal.addEventListener("abort", () => image.close());
  const scale = image.width / preview.width;
  const scaled = moved(lattice, ([x, y]) => [x * scale, y * scale]);
  return { image, lattice: scaled, tile, dark: isDark(image, scaled, board) };
}

/**
 * @param {CanvasImageSource} image
 * @param {Lattice} lattice
 * @param {Board} board
 */
function isDark(image, lattice, board) {
  const { left, top, width, height } = boundsOf(cornersOf(lattice));
  const pen = newCanvas(SAMPLE_SIDE, SAMPLE_SIDE);
  pen.drawImage(image, left, top, width, height, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  const { data } = pen.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  return hasDarkCells(lattice, board, ([x, y]) => {
    const [across, down] = [(x - left) / width, (y - top) / height].map((share) => Math.floor(share * SAMPLE_SIDE));
    return data[4 * (down * SAMPLE_SIDE + across) + 1];
  });
}

/**
 * Whether its cells take light ink. Blocks and gaps don't count, though they may be half of the board.
 * @param {Lattice} lattice
 * @param {Board} board
 * @param {(point: Point) => number} shadeAt
 */
export function hasDarkCells(lattice, board, shadeAt) {
  const places = blanksOf(board).map((cell) => placeOf(cell, board.columns));
  const shades = places.map(([row, column]) => shadeAt(pointAt(lattice, row + 0.5, column + 0.5)));
  return 2 * shades.filter((shade) => shade < DARK_SHADE).length > shades.length;
}

/**
 * @param {Pen} pen Set to the lattice's pixels.
 * @param {Omit<Photo, "image">} photo
 * @param {Board} board
 * @param {Answer} answer
 */
export function drawAnswer(pen, { lattice, tile, dark }, board, { solution, cells, trusted, written }) {
  const inks = dark ? INKS.onDark : INKS.onLight;
  const family = getComputedStyle(document.body).fontFamily;
  const base = pen.getTransform();
  pen.save();
  pen.textAlign = "center";
  pen.lineJoin = "round";
  pen.strokeStyle = inks.halo;
  pen.font = `600 60px ${family}`;
  for (const cell of cells.filter((at) => solution[at] && !board.givens[at] && written[at] !== solution[at])) {
    const [row, column] = placeOf(cell, board.columns);
    const symbol = board.alphabet[solution[cell] - 1];
    pen.setTransform(base.multiply(frameAt(lattice, row + 0.5, column + 0.5)).scale(0.01 * tile));
    // A correction goes in the corner, so that what was written stays legible.
    if (written[cell]) pen.transform(0.66, 0, 0, 0.66, 28, 26);
    else if (board.cages) pen.transform(0.9, 0, 0, 0.9, 0, 7);
    // Once the user has changed a digit, or while it is in doubt, what the paper says is not known.
    const isMistake = written[cell] && written[cell] === board.entries[cell] && !digitDoubtAt(board, cell);
    pen.fillStyle = !trusted ? inks.doubtful : isMistake ? inks.faulty : inks.sure;
    pen.lineWidth = written[cell] ? 16 : 5;
    pen.strokeText(symbol, 0, 22, 76);
    pen.fillText(symbol, 0, 22, 76);
  }
  pen.restore();
}

/**
 * Show some places of the photo, flat and upright.
 * @param {HTMLCanvasElement} canvas
 * @param {Photo} photo
 * @param {Spot[]} places
 * @param {{ pixels: number, surround: number, ring: boolean }} look The surround is in cells. A ring sets them off from it.
 */
export function drawCrop(canvas, { image, lattice }, places, { pixels, surround, ring }) {
  const { left, top, width, height } = boundsOf(places.map(([row, column]) => [column, row]));
  const [row, column] = [top + height / 2 + 0.5, left + width / 2 + 0.5];
  const span = Math.max(width, height) + 1 + 2 * surround;
  const pen = freshPen(canvas, pixels, pixels);
  const view = new DOMMatrix().translate(pixels / 2, pixels / 2).scale(pixels / span);
  pen.setTransform(view.multiply(frameAt(lattice, row, column).inverse()));
  if (image.width) pen.drawImage(image, 0, 0);
  if (!ring) return;
  pen.setTransform(view);
  Object.assign(pen, { strokeStyle: "#f08c00", lineWidth: span / 120, lineJoin: "round" });
  pen.strokeRect(-width / 2 - RING_REACH, -height / 2 - RING_REACH, width + 2 * RING_REACH, height + 2 * RING_REACH);
}
