/** The dialog of a puzzle's rules: how to play, the further rules that it has, and those that it could have. */

import { placeOf } from "../../model/board.js";
import { cellsOf, withRule } from "../../model/drawn.js";
import { figureOf } from "../../model/figure.js";
import { FACTS } from "../../model/kinds.js";
import { isOutside, newPen, penFor } from "../../model/rules.js";
import { askSorts } from "../../services/jobs.js";
import { button, checkbox, dropdown, failure, iconButton, waiting } from "../../ui/controls.js";
import { openDialog, whileOpen } from "../../ui/dialog.js";
import { capitalised, fill, h } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { afterDrawing } from "./rule-actions.js";

/** @import { Board } from "../../model/board.js" */
/** @import { Pen, Rule, Sort } from "../../model/rules.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export const showRuleList = (session) => afterDrawing(session, () => openList(session));

/** @param {Session} session */
function openList(session) {
  const unfinished = session.board.blocks ? "blocks" : "walls";
  if (session.faults.length) return toast(`This isn't a puzzle yet. Finish its ${unfinished} first.`);
  const body = h("div", { class: "rule-list" }, waiting("Asking what there is"));
  const dialog = openDialog("Further rules", body);
  const signal = whileOpen(dialog);
  const draw = (/** @type {Pen} */ pen) => {
    dialog.close();
    session.select(null, "rules");
    session.hold(pen);
    scrollTo(0, 0);
  };
  // A rule that the service refuses must not keep the list from opening, as it is removed there.
  const load = () =>
    askSorts({ ...session.board, rules: [] }, signal).then(
      (sorts) => fill(body, ...sections(session, sorts, draw)),
      (error) => fill(body, failure(error), button("Try again", load, { look: "primary" })),
    );
  load();
}

/**
 * @param {Session} session
 * @param {Sort[]} sorts
 * @param {(pen: Pen) => void} draw
 */
function sections(session, sorts, draw) {
  const { board } = session;
  const placed = sorts
    .filter(({ placement }) => placement !== "board")
    .toSorted((a, b) => a.term.localeCompare(b.term));
  /** @type {[string, string][]} */
  const options = placed.map(({ name, term }) => [name, capitalised(term)]);
  const choose = (/** @type {string} */ name) => {
    for (const sort of placed) if (sort.name === name) draw(newPen(sort));
  };
  const items = board.rules.flatMap((rule) => {
    const sort = sorts.find(({ name }) => name === rule.rule);
    const isListed = sort?.placement !== "board" && rule.rule !== FACTS[board.kind].ownRule;
    return isListed ? [ruleItem(session, rule, sort, draw)] : [];
  });
  return [
    board.ruleText && h("blockquote", {}, board.ruleText),
    dropdown("Draw a rule", [["", "Choose one"], ...options], "", choose),
    items.length > 0 && h("ul", { "aria-label": "Drawn rules" }, ...items),
    h("h3", {}, "Rules for the whole board"),
    ...sorts.filter(({ placement }) => placement === "board").map((sort) => ruleSwitch(session, sort)),
    h("details", {}, h("summary", {}, "How to play"), h("p", {}, figureOf(board)?.sentences.join(" "))),
  ];
}

/**
 * @param {Session} session
 * @param {Sort} sort
 */
function ruleSwitch(session, { name, term, sentence }) {
  // The page has the two diagonals as a field of their own.
  const isDiagonal = name === "diagonal";
  const found = () => session.board.rules.find(({ rule }) => rule === name) ?? null;
  const change = (/** @type {boolean} */ on) => {
    const { board } = session;
    session.edit(isDiagonal ? { ...board, diagonal: on } : withRule(board, found(), on ? { rule: name } : null));
  };
  const box = checkbox(capitalised(term), isDiagonal ? session.board.diagonal : Boolean(found()), change);
  return h("div", { class: "rule-switch" }, box, h("small", {}, sentence));
}

/**
 * @param {Session} session
 * @param {Rule} rule
 * @param {Sort | undefined} sort None if it doesn't fit this kind of puzzle.
 * @param {(pen: Pen) => void} draw
 */
function ruleItem(session, rule, sort, draw) {
  const { board } = session;
  const pen = sort && penFor(board, sort, rule);
  const name = [capitalised(sort?.term ?? String(rule.rule)), pen?.number, ...(pen?.values ?? [])].join(" ").trim();
  const where = placeName(board, cellsOf(board, rule), Boolean(sort && isOutside(sort)));
  const remove = () => {
    session.edit(withRule(session.board, rule, null));
    fill(item, h("span", { role: "status" }, `Removed: ${name} ${where}. Undo brings it back.`));
  };
  const item = h(
    "li",
    {},
    h("span", {}, h("strong", {}, name), " ", h("small", {}, where)),
    pen && iconButton(`Redraw ${name} ${where}`, "pencil", () => draw(pen)),
    iconButton(`Remove ${name} ${where}`, "trash", remove),
  );
  return item;
}

/**
 * @param {Board} board
 * @param {number[]} cells
 * @param {boolean} byEnds
 */
function placeName({ columns }, cells, byEnds) {
  const names = cells.map((cell) => placeOf(cell, columns)).map(([row, column]) => `r${row + 1}c${column + 1}`);
  return byEnds || names.length > 4 ? `${names[0]} … ${names.at(-1)}` : names.join(" ");
}
