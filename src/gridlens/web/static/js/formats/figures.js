/** A figure, as the service sends it and as a saved game keeps it. */

import { fields, fraction, list, oneOf, point, text, whole } from "./checks.js";

/** @import { Figure, Primitive } from "../model/figure.js" */

/**
 * @param {unknown} value
 * @returns {Figure}
 */
export function readFigure(value) {
  const figure = fields(value, "figure");
  const { depth, size, inset = 0 } = fields(figure.digits, "figure");
  // A figure that was saved with a game may lack the fields that its puzzle had no use for.
  const texts = (/** @type {unknown} */ items) => list(items ?? [], "figure").map((each) => text(each, "figure"));
  const cells = (/** @type {unknown} */ items) => list(items ?? [], "figure").map((cell) => whole(cell, "cell"));
  const [top, right, bottom, left] = list(figure.margins ?? [0, 0, 0, 0], "figure", 4);
  return {
    primitives: list(figure.primitives, "figure").map(readPrimitive),
    digits: { depth: fraction(depth, "figure"), size: fraction(size, "figure"), inset: fraction(inset, "figure") },
    margins: [...point([top, right], "figure"), ...point([bottom, left], "figure")],
    sentences: texts(figure.sentences),
    spoken: texts(figure.spoken),
    footed: cells(figure.footed),
    words: texts(figure.words),
    distinct: list(figure.distinct, "figure").map(cells),
  };
}

/**
 * @param {unknown} value
 * @returns {Primitive}
 */
function readPrimitive(value) {
  const name = "shape";
  const [type, ...rest] = list(value, name);
  switch (oneOf(type, name, /** @type {const} */ (["patch", "stroke", "dot", "label"]))) {
    case "patch":
      return ["patch", point(rest[0], name), point(rest[1], name), text(rest[2], name)];
    case "stroke": {
      const points = list(rest[0], name).map((each) => point(each, name));
      return ["stroke", points, fraction(rest[1], name), text(rest[2], name), text(rest[3], name)];
    }
    case "dot":
      return ["dot", point(rest[0], name), fraction(rest[1], name), text(rest[2], name)];
    case "label": {
      const [words, baseline, size, ink, bold, centred] = rest;
      return [
        "label",
        text(words, name),
        point(baseline, name),
        fraction(size, name),
        text(ink, name),
        !!bold,
        !!centred,
      ];
    }
  }
}
