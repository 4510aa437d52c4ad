/** The service's catalogue of rules. */

import { fields, list, oneOf, optional, text, whole } from "./checks.js";

/** @import { Placement, Sort } from "../model/rules.js" */

/** @type {Placement[]} */
const PLACEMENTS = ["board", "cells", "pair", "corner", "line", "side", "diagonal"];

/**
 * @param {unknown} value
 * @returns {Sort[]}
 */
export function readSorts(value) {
  return list(value, "rules").map((item) => {
    const sort = fields(item, "rule");
    return {
      name: text(sort.rule, "rule"),
      term: text(sort.term, "rule"),
      sentence: text(sort.sentence, "rule"),
      placement: oneOf(sort.placement, "rule", PLACEMENTS),
      lists: list(sort.lists, "rule").map((name) => text(name, "rule")),
      number: optional(sort.number, (name) => text(name, "rule")),
      hasValues: sort.has_values === true,
      usual: list(sort.usual, "rule").map((number) => whole(number, "rule")),
    };
  });
}
