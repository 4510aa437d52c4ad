/** Show the screen that the address names. */

import { boardFromLink, isLink } from "./formats/link.js";
import { messageOf } from "./model/failure.js";
import { chooseScreen } from "./screens/choose.js";
import { failureScreen } from "./screens/failure.js";
import { framingScreen } from "./screens/framing/screen.js";
import { liveScreen } from "./screens/live/screen.js";
import { puzzleScreen } from "./screens/puzzle/screen.js";
import { startScreen } from "./screens/start/screen.js";
import { watchScreen } from "./screens/watch/screen.js";
import { sweepSources } from "./services/library.js";
import { closeDialogs } from "./ui/dialog.js";
import { acceptDropsAndPastes } from "./ui/drop.js";
import { openBoard } from "./ui/intake.js";

/** @typedef {{ title: string, element: HTMLElement }} Screen */

let leaving = new AbortController();

/**
 * @param {string} fragment
 * @param {AbortSignal} signal Aborts when the user leaves the screen.
 * @returns {Promise<Screen | null>} Null if the address only leads to another.
 */
async function screenFor(fragment, signal) {
  if (isLink(fragment)) {
    await openBoard("Shared puzzle", await boardFromLink(fragment), true);
    return null;
  }
  const [name, id = "", ...rest] = fragment.slice(1).split("/");
  if (name === "game") return puzzleScreen(id, signal);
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
  const screen = await screenFor(location.hash, signal).catch((error) => failureScreen(messageOf(error)));
  if (!screen || signal.aborted) return;
  closeDialogs();
  document.title = screen.title ? `${screen.title} · gridlens` : "gridlens";
  document.querySelector("main")?.replaceChildren(screen.element);
  scrollTo({ top: 0, behavior: "instant" });
  if (moveFocus) screen.element.querySelector("h1")?.focus({ preventScroll: true });
}

addEventListener("hashchange", () => show(true));
acceptDropsAndPastes();
show(false).then(() => sweepSources().catch(() => {}));
