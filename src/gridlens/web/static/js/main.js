/**
 * Show the screen that the address names. The page has no inline script or style.
 *
 * `model/` has the immutable board and its edits, and `formats/` checks replies, links and storage on the way in.
 * `services/backend.js` chooses where jobs run. `runtime/` and `site/` serve only the static site.
 *
 * Rules are drawn from the service's *figure*, and edited by its catalogue, so a new rule needs no JavaScript.
 * `drawing/sketch.js` stands in until the board as it stands has a figure.
 */

import { boardFromLink, isLink } from "./formats/link.js";
import { chooseScreen } from "./screens/choose.js";
import { failureScreen } from "./screens/failure.js";
import { framingScreen } from "./screens/framing/screen.js";
import { liveScreen } from "./screens/live/screen.js";
import { puzzleScreen } from "./screens/puzzle/screen.js";
import { startScreen } from "./screens/start/screen.js";
import { watchScreen } from "./screens/watch/screen.js";
import { backend } from "./services/backend.js";
import { interpretPuzzle } from "./services/jobs.js";
import { sweepSources } from "./services/library.js";
import { backLink, waiting } from "./ui/controls.js";
import { closeDialogs } from "./ui/dialog.js";
import { h } from "./ui/dom.js";
import { acceptDropsAndPastes } from "./ui/drop.js";
import { openBoard, openShared } from "./ui/intake.js";
import { markEntry } from "./ui/layers.js";
import { routes } from "./ui/routes.js";
import { ignoreSecondTap } from "./ui/taps.js";

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {HTMLElement} element
 * @property {boolean} [keepsPlace] Whether it opens where it was left, even if not reached by Back.
 * @property {() => void} [shown] What to do once it is on show.
 */

const SLOW_MS = 1000;

let leaving = new AbortController();
/** @type {Map<string, number>} How far each address was scrolled when it was left. */
const places = new Map();

/**
 * @param {string} fragment
 * @param {AbortSignal} signal Aborts when the user leaves the screen.
 * @returns {Promise<Screen | null>} Null if the address only leads to another.
 */
async function screenFor(fragment, signal) {
  if (isLink(fragment)) {
    const board = await boardFromLink(fragment, (json) => interpretPuzzle(json, signal));
    await openBoard("Shared puzzle", board, true);
    return null;
  }
  const [name, id = "", ...rest] = fragment.slice(1).split("/");
  // A reload, or a return by Back, must neither ask for the hint nor open what was shared again.
  if (name === "game" && rest[0] === "hint") history.replaceState(history.state, "", routes.game(id));
  if (name === "shared") history.replaceState(history.state, "", location.pathname);
  if (name === "game") return puzzleScreen(id, signal, rest[0] === "hint");
  if (name === "shared") {
    const shared = (await backend.takeShared?.(id)) ?? null;
    return { ...(await startScreen()), shown: () => openShared(shared) };
  }
  if (name === "choose") return chooseScreen(id);
  if (name === "frame") return framingScreen(id, Number(rest[0]), Number(rest[1]));
  if (name === "watch") return watchScreen(id, rest, signal);
  return name === "live" ? liveScreen(signal) : startScreen();
}

/** @param {boolean} moveFocus */
async function show(moveFocus) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const returning = Boolean(history.state);
  markEntry();
  // The screen that was left no longer works, so it must not stand in for long.
  const slow = setTimeout(() => signal.aborted || display(waitingScreen(), 0), SLOW_MS);
  /** @type {Screen | null} */
  const screen = await screenFor(location.hash, signal).catch(failureScreen);
  clearTimeout(slow);
  if (!screen || signal.aborted) return;
  closeDialogs();
  const { hash } = location;
  display(screen, ((returning || screen.keepsPlace) && places.get(hash)) || 0);
  signal.addEventListener("abort", () => places.set(hash, scrollY));
  if (moveFocus) screen.element.querySelector("h1")?.focus({ preventScroll: true });
  screen.shown?.();
}

/**
 * @param {Screen} screen
 * @param {number} top
 */
function display({ title, element }, top) {
  document.title = title ? `${title} · gridlens` : "gridlens";
  document.querySelector("main")?.replaceChildren(element);
  scrollTo({ top, behavior: "instant" });
  ignoreSecondTap();
}

function waitingScreen() {
  const body = h("div", { class: "lone-message" }, waiting("Opening"));
  return { title: "", element: h("div", { class: "screen" }, h("header", { class: "top-bar" }, backLink()), body) };
}

// The browser would scroll before the screen is there.
history.scrollRestoration = "manual";
addEventListener("hashchange", () => show(true));
acceptDropsAndPastes();
show(false).then(() => sweepSources().catch(() => {}));
