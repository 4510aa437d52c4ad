/** The form that orders a new puzzle, and waits for it. */

import { FACTS, hasCages, KINDS } from "../model/kinds.js";
import { generatePuzzle, listOffers } from "../services/jobs.js";
import { rememberVerdict } from "../services/verdicts.js";
import { button, failure, segmented, setAvailable, waiting } from "./controls.js";
import { openDialog, whileOpen } from "./dialog.js";
import { capitalised, fill, h } from "./dom.js";
import { openBoard } from "./intake.js";
import { kindChooser } from "./rules-dialog.js";

/** @import { Offer } from "../formats/advice.js" */
/** @import { Kind } from "../model/kinds.js" */
/** @import { Order } from "../services/jobs.js" */

const TITLE = "Play a new puzzle";
const BY_TRIAL = "It needs trial and error, and can take a while to make.";
/** @type {Record<string, string[] | undefined>} What each difficulty takes: in a Sudoku, with cages, and in the rest. */
const DEMANDS = {
  easy: [
    "Each digit can be found at a glance.",
    "Cages with few combinations lead the way.",
    "One clue at a time leads the way.",
  ],
  medium: [
    "Expect pairs and triples. Notes will help.",
    "Expect long cages, and sums across a few cells.",
    "Expect to put a few clues together. Notes will help.",
  ],
  hard: [
    "Expect patterns such as fish and wings.",
    "Expect cages that block each other, and sums of lines.",
    "Expect patterns that reach across the board.",
  ],
  expert: [
    "Expect chains of candidates.",
    "Expect chains of cages. It can take a while to make.",
    "Expect chains of candidates.",
  ],
  extreme: [BY_TRIAL, BY_TRIAL, BY_TRIAL],
};

/** @type {Order} */
let lastOrder = { kind: "sudoku", size: 9, difficulty: "medium" };

/** @param {{ kind: Kind, size: number }} [like] The kind and size to suggest, if not the last ones. */
export function askForFreshPuzzle(like) {
  const body = h("div", { class: "fresh-form" }, waiting("Asking what there is"));
  const signal = whileOpen(openDialog(TITLE, body));
  const wish = like ? { ...lastOrder, kind: like.kind, size: like.size } : lastOrder;
  const load = () =>
    listOffers(signal).then(
      (offers) => fill(body, ...form(offers, wish, signal)),
      (error) => fill(body, failure(error), button("Try again", load, { look: "primary" })),
    );
  load();
}

/**
 * The order on offer that is nearest to a wish.
 * @param {Offer[]} offers
 * @param {Order} wish
 */
function nearest(offers, { kind, size, difficulty }) {
  const ofKind = offers.filter((offer) => offer.kind === kind);
  const { size: found, difficulties } = ofKind.toSorted((a, b) => Math.abs(a.size - size) - Math.abs(b.size - size))[0];
  const label = difficulties.includes(difficulty) ? difficulty : difficulties[difficulties.length - 1];
  return { order: { kind, size: found, difficulty: label }, sizes: ofKind.map((offer) => offer.size), difficulties };
}

/**
 * @param {Offer[]} offers
 * @param {Order} wish
 * @param {AbortSignal} closing
 */
function form(offers, wish, closing) {
  const allSizes = [...new Set(offers.map((offer) => offer.size))].sort((a, b) => a - b);
  const allDifficulties = [...new Set(offers.flatMap((offer) => offer.difficulties))];
  const usual = new Map(offers.filter(({ isUsual }) => isUsual).map(({ kind, size }) => [kind, size]));
  const kindBar = kindChooser(
    KINDS.filter((kind) => usual.has(kind)),
    (kind) => change({ kind, size: usual.get(kind) }),
  );
  const sizeBar = segmented(
    "Size",
    allSizes.map((size) => [String(size), String(size)]),
    (size) => change({ size: Number(size) }),
  );
  const difficultyBar = segmented(
    "Difficulty",
    allDifficulties.map((label) => [label, capitalised(label)]),
    (difficulty) => change({ difficulty }),
  );
  const outcome = h("div", { class: "fresh-outcome", "aria-live": "polite" });
  const play = button("Play", make, { look: "primary" });
  /** @type {AbortController | null} */
  let making = null;

  /** @param {Partial<Order>} changes */
  function change(changes) {
    making?.abort();
    wish = { ...wish, ...changes };
    const { order, sizes, difficulties } = nearest(offers, wish);
    kindBar.show(order.kind);
    sizeBar.show(String(order.size), sizes.map(String));
    difficultyBar.show(order.difficulty, difficulties);
    settle(h("p", {}, DEMANDS[order.difficulty]?.[FACTS[order.kind].isFamiliar ? Number(hasCages(order.kind)) : 2]));
  }

  /** @param {HTMLElement} words */
  function settle(words) {
    making = null;
    setAvailable(play, true);
    fill(outcome, words);
  }

  async function make() {
    if (making) return;
    making = new AbortController();
    const signal = AbortSignal.any([closing, making.signal]);
    const { order } = nearest(offers, wish);
    lastOrder = order;
    setAvailable(play, false);
    const progress = waiting("Making your puzzle");
    progress.append(button("Cancel", () => change({}), { look: "small" }));
    fill(outcome, progress);
    try {
      const { board, verdict } = await generatePuzzle(order, signal);
      if (signal.aborted) return;
      rememberVerdict(board, verdict);
      await openBoard(`${capitalised(order.difficulty)} puzzle`, board);
    } catch (error) {
      if (!signal.aborted) settle(failure(error));
    }
  }

  change({});
  /** @type {(label: string, bar: { element: HTMLElement }) => HTMLElement} */
  const field = (label, bar) => h("div", { class: "field" }, h("span", { "aria-hidden": "true" }, label), bar.element);
  return [
    field("Kind", kindBar),
    field("Cells along a side", sizeBar),
    field("Difficulty", difficultyBar),
    outcome,
    play,
  ];
}
