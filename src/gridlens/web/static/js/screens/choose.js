/** Choose among the puzzles of a picture, a PDF or a collection. */

import { readRecord } from "../formats/records.js";
import { titleOf } from "../model/board.js";
import { loadSource } from "../services/library.js";
import { button, readingNotes, topBar } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { thumbnail } from "../ui/figures.js";
import { icon } from "../ui/icons.js";
import { openChoice, readAgain } from "../ui/intake.js";
import { REMEDIES } from "../ui/remedies.js";
import { ignoreSecondTap } from "../ui/taps.js";

/** @import { Result } from "../formats/records.js" */
/** @import { Source } from "../formats/saved.js" */

const AT_A_TIME = 24;

/** @type {Map<string, number>} How many cards each source's list has shown. */
const lengths = new Map();

/** @param {string} id */
export async function chooseScreen(id) {
  const source = await loadSource(id);
  const results = source.records.map(readRecord);
  const last = results.at(-1);
  const unread = last?.tooLarge && last.page;
  if (unread) results.pop();
  const found = results.flatMap((result, record) => result.readings.map((_, puzzle) => ({ result, record, puzzle })));
  const missed = results.flatMap((result, record) => (result.readings.length ? [] : [{ result, record, puzzle: 0 }]));
  const waiting = [...found, ...missed];

  const cards = h("ul", { class: "cards" });
  const show = (/** @type {number} */ count) => {
    const items = waiting
      .splice(0, count)
      .map(({ result, record, puzzle }) => card(result, puzzle, () => openChoice(source, record, puzzle)));
    cards.append(...items);
    lengths.set(id, cards.children.length);
    items[0]?.querySelector("button")?.focus();
    more.hidden = !waiting.length;
    ignoreSecondTap();
  };
  const more = button("Show more", () => show(AT_A_TIME));
  show(lengths.get(id) ?? AT_A_TIME);

  const title = found.length ? "Choose a puzzle" : "No puzzle was found";
  const count = found.length ? `${found.length} in ${source.name}` : source.name;
  const leftOut = readingNotes(results.length === 1 ? results[0].leftOut : []);
  const parts = [topBar({ title, subtitle: count }), unread ? pageForm(source, unread) : null, cards, more, leftOut];
  return { title, element: h("div", { class: "screen choose" }, ...parts), keepsPlace: true };
}

/**
 * The service reads only so much of a book in one request.
 * @param {Source} source
 * @param {number} unread The page at which it stopped.
 */
function pageForm(source, unread) {
  const field = h("input", { type: "number", min: 1, required: true, value: unread, "aria-label": "Page" });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    readAgain({ ...source, overrides: { ...source.overrides, page: field.valueAsNumber } });
  };
  return h(
    "form",
    { class: "notice", onsubmit },
    h("p", {}, `Page ${unread} and those after it were not read. Open one by its number.`),
    h("div", { class: "pair" }, field, h("button", { class: "button" }, "Open page")),
  );
}

/**
 * @param {Result} result
 * @param {number} puzzle
 * @param {() => void} onclick
 */
function card({ readings, page, line, error, options }, puzzle, onclick) {
  const board = readings[puzzle]?.board;
  const places = [page && `Page ${page}`, line && `Line ${line}`, readings.length > 1 && `Puzzle ${puzzle + 1}`];
  const place = places.filter(Boolean).join(" · ");
  if (!board && !page) return h("li", { class: "notice faulty" }, error);
  const face = h("span", { class: board ? "face" : "face blank" }, board ? thumbnail(board) : icon("crop"));
  const title = board ? titleOf(board) : `None read: ${REMEDIES[options[0] ?? "corners"].toLowerCase()}`;
  const caption = [h("strong", {}, title), h("small", {}, place)];
  return h("li", {}, h("button", { type: "button", class: "card", onclick }, face, ...caption));
}
