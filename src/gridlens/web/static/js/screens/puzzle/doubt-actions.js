/** Take the user to where a doubt can be put right, with the tool for that in hand. */

import { placeOf } from "../../model/board.js";
import { isSettledByPlay } from "../../model/doubts.js";
import { ruleInDoubt, ruleNameFor } from "../../model/drawn.js";
import { isDrawn, newPen, penFor } from "../../model/rules.js";
import { runInDoubt } from "../../model/runs.js";
import { askSorts } from "../../services/jobs.js";
import { showRuleList } from "./rule-list.js";
import { ALL_TOOLS, TOOLS } from "./tools.js";

/** @import { Doubt } from "../../model/doubts.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Doubt} doubt
 * @returns {Promise<boolean>} Whether the board is where to go on. Otherwise the list of rules has opened.
 */
export async function takeUpDoubt(session, doubt) {
  const { board } = session;
  const [first] = doubt.cells;
  if (doubt.subject === "digit") session.select(first, isSettledByPlay(doubt) ? "play" : "clues");
  else if (doubt.subject === "block") session.select(first, "blocks");
  else if (doubt.subject === "sum") {
    const way = runInDoubt(board, doubt)?.way ?? "right";
    session.select(first, "sums");
    session.turn(way);
  } else if (doubt.subject === "target" || doubt.subject === "wall") {
    session.select(first, board.cages ? "cages" : "regions");
  } else if (!(await takeUpPen(session, doubt))) {
    showRuleList(session);
    return false;
  }
  return true;
}

/**
 * @param {Session} session
 * @param {Doubt} doubt
 * @returns Whether it is known which sort of rule is meant.
 */
async function takeUpPen(session, doubt) {
  const { board } = session;
  const name = ruleNameFor(board, doubt);
  if (!name) return false;
  const own = ALL_TOOLS.find((tool) => TOOLS[tool].kind === board.kind && TOOLS[tool].sort?.name === name);
  const sorts = own ? [TOOLS[own].sort] : await askSorts({ ...board, rules: [] }).catch(() => []);
  const sort = sorts.find((each) => each?.name === name);
  if (!sort) return false;
  const rule = ruleInDoubt(board, doubt);
  const cells = doubt.cells.map((cell) => placeOf(cell, board.columns));
  const empty = isDrawn(sort) ? newPen(sort) : { ...penFor(board, sort, { cells }), replaces: null };
  session.select(doubt.cells[0], own ?? "rules");
  session.hold(rule ? penFor(board, sort, rule) : empty);
  return true;
}
