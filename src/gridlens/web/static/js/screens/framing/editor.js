/** The picture with four handles, and a magnifier that stays clear of the finger. */

import { freshPen } from "../../drawing/canvas.js";
import { h, svg } from "../../ui/dom.js";
import { announce } from "../../ui/toast.js";
import { turning, withCorner } from "./outline.js";

/** @import { Point } from "../../drawing/lattice.js" */
/** @import { Outline } from "./outline.js" */

const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** @type {Record<string, Point | undefined>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [FINE_STEP, COARSE_STEP] = [0.004, 0.04];
const LENS_PIXELS = 120;
const LENS_LIFT = 96;
const ZOOM = 3;

/**
 * @param {HTMLImageElement} image
 * @param {Outline} outline
 * @param {(outline: Outline) => void} changed
 */
export function outlineEditor(image, outline, changed) {
  const picture = h("canvas", { role: "img", "aria-label": "The picture" });
  const [shade, edge] = [svg("path", { class: "shade" }), svg("path", { class: "edge" })];
  const overlay = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" }, shade, edge);
  const glass = h("canvas");
  const lens = h("div", { class: "lens", hidden: true }, glass);
  /** @type {HTMLButtonElement[]} */
  const handles = CORNER_NAMES.map(handle);
  const element = h("div", { class: "outline-editor" }, picture, overlay, ...handles, lens);
  let drawnTurns = -1;

  /** @param {Outline} next */
  function show(next) {
    outline = next;
    if (drawnTurns !== outline.turns) {
      drawnTurns = outline.turns;
      const { matrix, width, height } = turning(image, outline.turns);
      const pen = freshPen(picture, width, height);
      pen.setTransform(matrix);
      pen.drawImage(image, 0, 0);
      element.style.setProperty("--aspect", String(width / height));
    }
    const loop = `M${outline.points.join("L")}Z`;
    shade.setAttribute("d", `M0 0H1V1H0Z${loop}`);
    edge.setAttribute("d", loop);
    for (const [corner, [x, y]] of outline.points.entries()) {
      Object.assign(handles[corner].style, { left: `${x * 100}%`, top: `${y * 100}%` });
    }
    changed(outline);
  }

  /**
   * @param {string} name
   * @param {number} corner
   */
  function handle(name, corner) {
    /** @type {Point | null} From the pointer to the corner, so that taking hold does not move it. */
    let grip = null;
    /** @type {(event: PointerEvent) => Point} */
    const pointOf = ({ clientX, clientY }) => {
      const { left, top, width, height } = picture.getBoundingClientRect();
      return [(clientX - left) / width, (clientY - top) / height];
    };
    const moveTo = (/** @type {Point} */ point) => {
      show(withCorner(outline, corner, point));
      magnify(outline.points[corner]);
    };
    const release = () => {
      grip = null;
      lens.hidden = true;
    };
    const onpointerdown = (/** @type {PointerEvent} */ event) => {
      const [[x, y], held] = [outline.points[corner], pointOf(event)];
      grip = [x - held[0], y - held[1]];
      handles[corner].setPointerCapture(event.pointerId);
      magnify([x, y]);
    };
    const onpointermove = (/** @type {PointerEvent} */ event) => {
      const [x, y] = pointOf(event);
      if (grip) moveTo([x + grip[0], y + grip[1]]);
    };
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const [nudge, [x, y]] = [NUDGES[event.key], outline.points[corner]];
      if (!nudge) return;
      event.preventDefault();
      const step = event.shiftKey ? COARSE_STEP : FINE_STEP;
      moveTo([x + nudge[0] * step, y + nudge[1] * step]);
      const [across, down] = outline.points[corner].map((at) => Math.round(at * 100));
      announce(`${across}% across, ${down}% down`);
    };
    const onblur = () => handles.some((other) => other.matches(":active")) || release();
    const events = { onpointerdown, onpointermove, onkeydown, onblur, onlostpointercapture: release };
    const labels = { "aria-label": `${name} corner`, "aria-description": "Move it with the arrow keys" };
    return h("button", { type: "button", class: "handle", ...labels, ...events });
  }

  /** @param {Point} point */
  function magnify([x, y]) {
    const box = picture.getBoundingClientRect();
    const side = LENS_PIXELS * devicePixelRatio;
    const scale = (ZOOM * devicePixelRatio * box.width) / picture.width;
    const pen = freshPen(glass, side, side);
    pen.setTransform(scale, 0, 0, scale, side / 2 - x * picture.width * scale, side / 2 - y * picture.height * scale);
    pen.drawImage(picture, 0, 0);
    const half = LENS_PIXELS / 2;
    const fitsAbove = box.top + y * box.height > LENS_LIFT + half;
    const across = x * box.width + (fitsAbove ? 0 : Math.sign(0.5 - x || 1) * LENS_LIFT * 1.2);
    const left = Math.max(half - box.left, Math.min(innerWidth - box.left - half, across));
    Object.assign(lens.style, { left: `${left}px`, top: `${y * box.height - (fitsAbove ? LENS_LIFT : 0)}px` });
    lens.hidden = false;
  }

  show(outline);
  return { element, change: (/** @type {(outline: Outline) => Outline} */ how) => show(how(outline)) };
}
