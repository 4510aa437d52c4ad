/** The form that orders a new puzzle, and waits for it. */

import { hasCages, KIND_NAMES, KINDS } from "../model/board.js";
import { generatePuzzle, listOffers } from "../services/jobs.js";
import { rememberVerdict } from "../services/verdicts.js";
import { button, failure, segmented, setAvailable, waiting } from "./controls.js";
import { openDialog, whileOpen } from "./dialog.js";
import { capitalised, fill, h } from "./dom.js";
import { openBoard } from "./intake.js";

/** @import { Offer } from "../formats/advice.js" */
/** @import { Kind } from "../model/board.js" */
/** @import { Order } from "../services/jobs.js" */

const TITLE = "Play a new puzzle";
/** @type {Record<string, [string, string] | undefined>} What each difficulty takes, without cages and with them. */
const DEMANDS = {
  easy: ["Each digit can be found at a glance.", "Cages with few combinations lead the way."],
  medium: ["Expect pairs and triples. Notes will help.", "Expect long cages, and sums across a few cells."],
  hard: ["Expect patterns such as fish and wings.", "Expect cages that block each other, and sums of lines."],
  expert: ["Expect chains of candidates.", "Expect chains of cages. It can take a while to make."],
  extreme: [
    "It needs trial and error, and can take a while to make.",
    "It needs trial and error, and can take a while to make.",
  ],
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
  const kindBar = segmented(
    "Kind",
    KINDS.map((kind) => [kind, KIND_NAMES[kind]]),
    (kind) => change({ kind, size: kind === "kenken" ? 6 : 9 }),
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
    settle(h("p", {}, DEMANDS[order.difficulty]?.[Number(hasCages(order.kind))]));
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
