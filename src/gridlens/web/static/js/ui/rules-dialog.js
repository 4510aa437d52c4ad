/** The form for a board's kind, size and rules. */

import { drawBoard } from "../drawing/board-svg.js";
import { boxShapes, emptyBoard, KIND_NAMES, KINDS, numberAlphabet, sizesOf } from "../model/board.js";
import { button, checkbox, dropdown, segmented } from "./controls.js";
import { openDialog } from "./dialog.js";
import { fill, h } from "./dom.js";

/** @import { Board, Kind, Rules } from "../model/board.js" */

const LETTERINGS = ["123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"];

/** @param {(board: Board) => void} done */
export function askForNewBoard(done) {
  const rules = usualRules("sudoku", 9);
  askForRules("Type in a puzzle", "Start typing", rules, false, (chosen) => done(emptyBoard(chosen)));
}

/**
 * @param {Rules} rules
 * @param {(rules: Rules) => void} done
 */
export function askToChangeRules({ kind, size, box, diagonal, alphabet }, done) {
  askForRules("Kind and rules", "Apply", { kind, size, box, diagonal, alphabet }, true, done);
}

/**
 * @param {Kind} kind
 * @param {number} size
 * @returns {Rules}
 */
function usualRules(kind, size) {
  const box = kind === "sudoku" || kind === "killer" ? boxShapes(size)[0] : null;
  return { kind, size, box, diagonal: false, alphabet: numberAlphabet(size) };
}

/**
 * @param {string} title
 * @param {string} verb
 * @param {Rules} rules
 * @param {boolean} sizeIsFixed
 * @param {(rules: Rules) => void} done
 */
function askForRules(title, verb, rules, sizeIsFixed, done) {
  const kinds = KINDS.filter((kind) => !sizeIsFixed || kind === rules.kind || sizesOf(kind).includes(rules.size));
  const kindBar = segmented(
    "Kind",
    kinds.map((kind) => [kind, KIND_NAMES[kind]]),
    (kind) => {
      const usual = usualRules(kind, sizeIsFixed ? rules.size : kind === "kenken" ? 6 : 9);
      change(sizeIsFixed ? { kind, box: usual.box ? (rules.box ?? usual.box) : null } : usual);
      layOut();
    },
  );
  const [sizeSlot, optionSlot, sample] = ["slot", "slot", "sample"].map((name) => h("div", { class: name }));

  /** @param {Partial<Rules>} changes */
  function change(changes) {
    rules = { ...rules, ...changes };
    fill(sample, drawBoard(emptyBoard(rules)));
  }

  function layOut() {
    const resize = (/** @type {string} */ size) => {
      change({ ...usualRules(rules.kind, Number(size)), diagonal: rules.diagonal });
      fill(optionSlot, ...optionFields(rules, change));
    };
    /** @type {[string, string][]} */
    const sizes = sizesOf(rules.kind).map((size) => [String(size), `${size}×${size}`]);
    fill(sizeSlot, !sizeIsFixed && dropdown("Size", sizes, String(rules.size), resize));
    fill(optionSlot, ...optionFields(rules, change));
  }

  kindBar.show(rules.kind);
  change({});
  layOut();
  const finish = () => {
    dialog.close();
    done(rules);
  };
  const dialog = openDialog(
    title,
    kindBar.element,
    h("div", { class: "rules-form" }, sample, h("div", { class: "fields" }, sizeSlot, optionSlot)),
    h("div", { class: "actions" }, button(verb, finish, { look: "primary" })),
  );
}

/**
 * @param {Rules} rules
 * @param {(changes: Partial<Rules>) => void} change
 */
function optionFields({ kind, size, box, diagonal, alphabet }, change) {
  const shapes = kind === "killer" ? [...boxShapes(size), null] : kind === "sudoku" ? boxShapes(size) : [];
  const alphabets = [numberAlphabet(size), ...LETTERINGS.map((letters) => [...letters.slice(0, size)])];
  return [
    shapes.length > 1 &&
      dropdown(
        "Boxes",
        shapes.map((shape) => [String(shape), shape ? `${shape[0]} tall, ${shape[1]} wide` : "Jigsaw regions"]),
        String(box),
        (chosen) => change({ box: shapes.find((shape) => String(shape) === chosen) ?? null }),
      ),
    size > 9 &&
      dropdown(
        "Symbols",
        alphabets.map((symbols) => [symbols.join(), `${symbols[0]} to ${symbols.at(-1)}`]),
        alphabet.join(),
        (chosen) => change({ alphabet: chosen.split(",") }),
      ),
    (kind !== "kenken" || diagonal) && checkbox("Diagonals too (X)", diagonal, (on) => change({ diagonal: on })),
  ];
}
