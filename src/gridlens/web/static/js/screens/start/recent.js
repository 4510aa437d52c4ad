/** The puzzles that this browser has kept. */

import { drawBoard } from "../../drawing/board-svg.js";
import { titleOf } from "../../model/board.js";
import { listGames, removeGame } from "../../services/library.js";
import { button, iconButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { routes } from "../../ui/routes.js";
import { toast } from "../../ui/toast.js";

/** @import { Game } from "../../model/game.js" */

const AT_FIRST = 4;
const AT_A_TIME = 24;
const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export async function recent() {
  const heading = h("h2", { tabindex: -1 }, "Recent");
  const rows = h("ul", { class: "recent" });
  let shown = AT_FIRST;
  const more = button("Show more", async () => {
    shown += AT_A_TIME;
    await refresh();
    rows.querySelectorAll("a")[shown - AT_A_TIME]?.focus();
  });
  const section = h("section", { "aria-label": "Recent" }, heading, rows, more);

  async function refresh() {
    const games = await listGames();
    fill(rows, ...games.slice(0, shown).map((game) => row(game, () => remove(game))));
    section.hidden = !games.length;
    more.hidden = games.length <= shown;
  }

  /** @param {Game} game */
  async function remove(game) {
    const restore = await removeGame(game);
    await refresh();
    heading.focus({ preventScroll: true });
    toast(`Removed the ${titleOf(game.board)}.`, { label: "Undo", act: () => restore().then(refresh) });
  }

  await refresh();
  return section;
}

/**
 * @param {Game} game
 * @param {() => void} remove
 */
function row({ id, name, changed, board }, remove) {
  const words = [h("strong", {}, titleOf(board)), h("small", {}, name), h("small", {}, WHEN.format(changed))];
  const link = h("a", { href: routes.game(id) }, drawBoard(board), h("span", {}, ...words));
  return h("li", {}, link, iconButton(`Remove ${titleOf(board)}, ${name}`, "trash", remove));
}
