/** The puzzles that this browser has kept. */

import { titleOf } from "../../model/board.js";
import { messageOf } from "../../model/failure.js";
import { listGames, removeGame } from "../../services/library.js";
import { button, failure, iconButton } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { thumbnail } from "../../ui/figures.js";
import { routes } from "../../ui/routes.js";
import { ignoreSecondTap } from "../../ui/taps.js";
import { announce, toast } from "../../ui/toast.js";

/** @import { Game } from "../../model/game.js" */

const AT_FIRST = 4;
const AT_A_TIME = 24;
const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

/** It outlasts the screen, so that Back finds the list as long as it was. */
let shown = AT_FIRST;

export async function recent() {
  const parts = await listGames().then(list, (error) => [failure(error)]);
  return parts && h("section", { "aria-label": "Recent" }, h("h2", {}, "Recent"), ...parts);
}

/** @param {Game[]} games */
function list(games) {
  if (!games.length) return null;
  const rows = h("ul", { class: "recent" });
  const extend = () => {
    const added = games.slice(rows.children.length, shown).map(row);
    rows.append(...added);
    more.hidden = games.length <= shown;
    added[0].querySelector("a")?.focus();
    ignoreSecondTap();
  };
  const more = button("Show more", () => {
    shown += AT_A_TIME;
    extend();
  });
  extend();
  return [rows, more];
}

/**
 * A removed game leaves its row, with an Undo of its own, so that no other bin slides under the finger.
 * @param {Game} game
 */
function row(game) {
  const { id, name, changed, board } = game;
  const title = titleOf(board);
  const words = [h("strong", {}, title), h("small", {}, name), h("small", {}, WHEN.format(changed))];
  const link = h("a", { href: routes.game(id) }, thumbnail(board), h("span", {}, ...words));
  const bin = iconButton(`Remove ${title}, ${name}`, "trash", () => {
    const removal = removeGame(game);
    const undo = button("Undo", () => removal.then((restore) => restore()).then(reinstate, failed), { look: "small" });
    item.style.minHeight = `${item.getBoundingClientRect().height}px`;
    show(undo, h("span", {}, h("strong", {}, "Removed"), h("small", {}, `${title}, ${name}`)), undo);
    removal.then(() => announce(`Removed the ${title}.`), failed);
  });
  const item = h("li", {}, link, bin);

  /** @type {(focused: HTMLElement, ...parts: HTMLElement[]) => void} */
  const show = (focused, ...parts) => {
    fill(item, ...parts);
    item.classList.toggle("removed", focused !== link);
    focused.focus({ preventScroll: true });
    ignoreSecondTap();
  };
  const reinstate = () => show(link, link, bin);
  const failed = (/** @type {unknown} */ error) => {
    reinstate();
    toast(messageOf(error));
  };
  return item;
}
