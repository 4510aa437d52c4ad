/** The pictures that can be downloaded. */

import { h } from "../ui/dom.js";
import { drawBoard } from "./board-svg.js";
import { blobOf, loadImage, newCanvas } from "./canvas.js";
import { drawAnswer } from "./photo.js";
import { figureOrSketch } from "./sketch.js";

/** @import { Board } from "../model/board.js" */
/** @import { Answer, Photo } from "./photo.js" */

const SIDE = 1400;
const BORDER = 50;
const WORDS_FONT = "40px system-ui, sans-serif";
const LINE_HEIGHT = 56;
const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin"];
const LETTERING = ["font-family", "font-size-adjust", "font-weight", "text-anchor", "text-decoration"];

/**
 * The clean board, on white whatever the theme, over the rules that need words.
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
  const lines = figureOrSketch(board).words.flatMap(wrapped);
  const pen = newCanvas(SIDE + 2 * BORDER, SIDE + 2 * BORDER + lines.length * LINE_HEIGHT);
  pen.fillStyle = "white";
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.drawImage(await loadImage(`data:image/svg+xml,${encodeURIComponent(markup)}`), BORDER, BORDER);
  pen.font = WORDS_FONT;
  pen.fillStyle = "#545c66";
  for (const [at, line] of lines.entries()) pen.fillText(line, BORDER, BORDER + SIDE + (at + 1) * LINE_HEIGHT);
  return blobOf(pen.canvas, "image/png");
}

/**
 * @param {string} sentence
 * @returns {string[]} Lines no wider than the board.
 */
function wrapped(sentence) {
  const pen = newCanvas(1, 1);
  pen.font = WORDS_FONT;
  const [first, ...words] = sentence.split(" ");
  const lines = [first];
  for (const word of words) {
    if (pen.measureText(`${lines.at(-1)} ${word}`).width > SIDE) lines.push(word);
    else lines[lines.length - 1] += ` ${word}`;
  }
  return lines;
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
