/** A figure's primitives as SVG, at `CELL` units a cell. board.css gives each ink its colour. */

import { svg } from "../ui/dom.js";

/** @import { Primitive } from "../model/figure.js" */
/** @import { Point } from "./lattice.js" */

/** Browsers set tiny type badly, so a cell is not one unit. */
export const CELL = 100;

/** @param {number} length */
const scaled = (length) => Math.round(length * CELL * 10) / 10;

/** @param {Point[][]} lines */
export const pathOf = (lines) => lines.map((points) => `M${points.map((at) => at.map(scaled)).join("L")}`).join("");

/** @param {Primitive} primitive */
export function drawPrimitive(primitive) {
  switch (primitive[0]) {
    case "patch": {
      const [, corner, extent, ink] = primitive;
      const [x, y, width, height] = [...corner, ...extent].map(scaled);
      return svg("rect", { class: `patch ink-${ink}`, x, y, width, height });
    }
    case "stroke": {
      const [, points, width, ink, style] = primitive;
      return svg("path", { class: `stroke ${style} ink-${ink}`, d: pathOf([points]), "stroke-width": scaled(width) });
    }
    case "dot": {
      const [, [x, y], radius, ink] = primitive;
      return svg("circle", { class: `dot ink-${ink}`, cx: scaled(x), cy: scaled(y), r: scaled(radius) });
    }
    case "label": {
      const [, text, [x, y], size, ink, bold, centred] = primitive;
      const type = { "font-size": scaled(size), "font-weight": bold && "bold", "text-anchor": centred && "middle" };
      return svg("text", { class: `label ink-${ink}`, x: scaled(x), y: scaled(y), ...type }, text);
    }
  }
}
