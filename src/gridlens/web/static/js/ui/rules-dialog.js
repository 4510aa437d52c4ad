/** The form for a board's kind, size and rules. */

import { boxShapes, emptyBoard, numberAlphabet, rulesOf, sizesOf, usualRules } from "../model/board.js";
import { FACTS, isOneSquare, KINDS } from "../model/kinds.js";
import { button, checkbox, dropdown, segmented } from "./controls.js";
import { openDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { thumbnail } from "./figures.js";

/** @import { Board, Rules } from "../model/board.js" */
/** @import { Kind } from "../model/kinds.js" */

const LETTERINGS = ["123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP"];

/** @param {(board: Board) => void} done */
export function askForNewBoard(done) {
  askForRules("Type in a puzzle", "Start typing", usualRules("sudoku"), null, (chosen) => done(emptyBoard(chosen)));
}

/**
 * @param {Rules} board
 * @param {(rules: Rules) => void} done
 * @param {() => void} showFurther
 */
export function askToChangeRules(board, done, showFurther) {
  askForRules("Kind and rules", "Apply", rulesOf(board), showFurther, done);
}

/**
 * @param {Kind[]} kinds
 * @param {(kind: Kind) => void} chosen
 */
export function kindChooser(kinds, chosen) {
  const bar = segmented(
    "Kind",
    kinds.map((kind) => [kind, FACTS[kind].title]),
    chosen,
  );
  bar.element.classList.add("kinds");
  return bar;
}

/**
 * @param {string} title
 * @param {string} verb
 * @param {Rules} rules
 * @param {(() => void) | null} showFurther Only a board that exists has further rules, and its size is fixed.
 * @param {(rules: Rules) => void} done
 */
function askForRules(title, verb, rules, showFurther, done) {
  const fits = (/** @type {Kind} */ kind) =>
    [kind, rules.kind].every(isOneSquare) && sizesOf(kind).includes(rules.size);
  const kindBar = kindChooser(
    KINDS.filter((kind) => !showFurther || kind === rules.kind || fits(kind)),
    (kind) => {
      const { box } = usualRules(kind, rules.size);
      change(showFurther ? { kind, box: box && (rules.box ?? box) } : usualRules(kind));
      layOut();
    },
  );
  const [sizeSlot, optionSlot, sample] = ["slot", "slot", "sample"].map((name) => h("div", { class: name }));

  /** @param {Partial<Rules>} changes */
  function change(changes) {
    rules = { ...rules, ...changes };
    fill(sample, thumbnail(emptyBoard(rules)));
  }

  function layOut() {
    /** @type {(size: number, columns: number) => void} */
    const resize = (size, columns) => {
      change({ ...usualRules(rules.kind, size, columns), diagonal: rules.diagonal });
      fill(optionSlot, ...optionFields(rules, change));
    };
    /** @type {(name: (size: number) => string) => [string, string][]} */
    const sizes = (name) => sizesOf(rules.kind).map((size) => [String(size), name(size)]);
    const fields = FACTS[rules.kind].isOblong
      ? [
          dropdown("Rows", sizes(String), String(rules.size), (rows) => resize(Number(rows), rules.columns)),
          dropdown("Columns", sizes(String), String(rules.columns), (columns) => resize(rules.size, Number(columns))),
        ]
      : [
          dropdown(
            "Size",
            sizes((size) => `${size}×${size}`),
            String(rules.size),
            (size) => resize(+size, +size),
          ),
        ];
    fill(sizeSlot, ...(showFurther ? [] : fields));
    fill(optionSlot, ...optionFields(rules, change));
  }

  kindBar.show(rules.kind);
  change({});
  layOut();
  const finish = () => {
    dialog.close();
    done(rules);
  };
  const further = () => {
    finish();
    showFurther?.();
  };
  const dialog = openDialog(
    title,
    kindBar.element,
    h("div", { class: "rules-form" }, sample, h("div", { class: "fields" }, sizeSlot, optionSlot)),
    h(
      "div",
      { class: "actions" },
      showFurther && button("Further rules", further),
      button(verb, finish, { look: "primary" }),
    ),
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
    alphabet.length > 9 &&
      dropdown(
        "Symbols",
        alphabets.map((symbols) => [symbols.join(), `${symbols[0]} to ${symbols.at(-1)}`]),
        alphabet.join(),
        (chosen) => change({ alphabet: chosen.split(",") }),
      ),
    (FACTS[kind].hasBoxes || kind === "jigsaw" || diagonal) &&
      checkbox("Diagonals too (X)", diagonal, (on) => change({ diagonal: on })),
  ];
}
