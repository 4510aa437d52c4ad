/** The pictures that can be downloaded. */

import { h } from "../ui/dom.js";
import { drawBoard } from "./board-svg.js";
import { blobOf, loadImage, newCanvas } from "./canvas.js";
import { drawAnswer } from "./photo.js";

/** @import { Board } from "../model/board.js" */
/** @import { Answer, Photo } from "./photo.js" */

const SIDE = 1400;
const BORDER = 50;
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin"];
const LETTERING = ["font-family", "font-weight", "text-anchor", "text-decoration"];

/**
 * The clean board, on white whatever the theme.
 * @param {Board} board
 * @param {Answer | null} answer
 */
export async function boardPicture(board, answer) {
  const drawing = drawBoard(board, { solution: answer?.solution, trusted: answer?.trusted });
  const holder = h("div", { class: "on-paper", hidden: true }, drawing);
  document.body.append(holder);
  // An SVG loaded as an image sees no style sheet, so it has to carry its looks as attributes.
  for (const element of drawing.querySelectorAll("*")) {
    const style = getComputedStyle(element);
    for (const name of [...PAINT, ...LETTERING]) element.setAttribute(name, style.getPropertyValue(name));
  }
  holder.remove();
  for (const name of ["width", "height"]) drawing.setAttribute(name, String(SIDE));
  const markup = new XMLSerializer().serializeToString(drawing);
  const pen = newCanvas(SIDE + 2 * BORDER, SIDE + 2 * BORDER);
  pen.fillStyle = "white";
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.drawImage(await loadImage(`data:image/svg+xml,${encodeURIComponent(markup)}`), BORDER, BORDER);
  return blobOf(pen.canvas, "image/png");
}

/**
 * @param {Photo} photo
 * @param {Board} board
 * @param {Answer | null} answer
 */
export function photoPicture(photo, board, answer) {
  const pen = newCanvas(photo.image.width, photo.image.height);
  pen.drawImage(photo.image, 0, 0);
  if (answer) drawAnswer(pen, photo, board, answer);
  return blobOf(pen.canvas, "image/jpeg", 0.92);
}
