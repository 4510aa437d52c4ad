/** The Watch screen: two methods play the user's puzzle, move for move. */

import { readableWidth } from "../../drawing/marks.js";
import { titleOf } from "../../model/board.js";
import { clearPlay } from "../../model/edits.js";
import { messageOf } from "../../model/failure.js";
import { hasCornerClues } from "../../model/figure.js";
import { lengthOf, METHODS } from "../../model/trace.js";
import { backend } from "../../services/backend.js";
import { saveFile } from "../../services/downloads.js";
import { fetchFigure } from "../../services/figures.js";
import { askRefusals, askTrace, drawAnimation } from "../../services/jobs.js";
import { loadGame } from "../../services/library.js";
import { button, topBar } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { ruleWords } from "../../ui/figures.js";
import { routes } from "../../ui/routes.js";
import { ignoreSecondTap } from "../../ui/taps.js";
import { announce, toast } from "../../ui/toast.js";
import { Zoom } from "../../ui/zoom.js";
import { Lane } from "./lane.js";
import { Playback } from "./playback.js";
import { transport } from "./transport.js";

/** @import { Board } from "../../model/board.js" */
/** @import { Method, Trace } from "../../model/trace.js" */

const SPOILER = "Once you start, the solvers give the answer away.";
const UNSURE = "Some clues may be misread, and the solvers take them as they stand.";

/**
 * @param {string} id
 * @param {string[]} wanted The methods that the address names.
 * @param {AbortSignal} signal
 */
export async function watchScreen(id, wanted, signal) {
  const game = await loadGame(id);
  const board = clearPlay(game.board);
  const [refusals] = await Promise.all([askRefusals(board, signal), fetchFigure(board, signal)]);
  const rules = ruleWords();
  rules.show(board);
  const playable = METHODS.filter((method) => !refusals.get(method));
  const playback = new Playback(signal);
  const key = legend();

  let named = "";
  const changed = () => {
    if (signal.aborted) return;
    const methods = lanes.map((lane) => lane.method);
    const route = routes.watch(id, ...methods);
    // Each change of the address calls off a Back that is under way.
    if (route !== named) history.replaceState(history.state, "", route);
    named = route;
    key.showBeliefs(methods.includes("neural"));
    const lengths = lanes.flatMap(({ trace }) => (trace ? [lengthOf(trace)] : []));
    playback.reset(lengths.length < lanes.length ? 0 : Math.max(...lengths));
  };
  const zoom = new Zoom(readableWidth(board));
  const stage = { board, zoom, refusals, traceOf: traceStore(board, signal), changed };
  /** @type {Lane[]} */
  const lanes = ["First solver", "Second solver"].map(
    (label, side) => new Lane(label, playable.find((method) => method === wanted[side]) ?? playable[side], stage),
  );
  playback.watch(() => {
    for (const lane of lanes) lane.show(playback);
    if (playback.begun && !playback.playing) announce(lanes.map((lane) => lane.report).join(" "));
  });
  for (const lane of lanes) {
    lane.load();
    backend.onBack(() => lane.loadIfFailed(), signal);
  }

  const heading = { title: "Watch solvers", subtitle: `${titleOf(board)} · ${game.name}`, back: routes.game(id) };
  const hasSmallPrint = Math.max(board.size, board.columns) > (hasCornerClues(board) ? 6 : 9);
  const element = h(
    "div",
    { class: hasSmallPrint ? "screen watch large" : "screen watch" },
    topBar(heading, zoom.button(), gifButton(board, lanes, signal)),
    h("p", { class: "spoiler" }, board.unsure ? `${SPOILER} ${UNSURE}` : SPOILER),
    rules.element,
    h("div", { class: "lanes" }, ...lanes.map((lane) => lane.element)),
    transport(playback, signal),
    key.element,
    ...lanes.map((lane) => lane.cap),
    h("div", { class: "lessons" }, ...lanes.map((lane) => lane.lesson)),
    ...[...refusals.values()].map((refusal) => refusal && h("p", { class: "refusal" }, refusal)),
  );
  return { title: heading.title, element };
}

/**
 * Each method is asked for once, unless that fails.
 * @param {Board} board
 * @param {AbortSignal} signal
 */
function traceStore(board, signal) {
  /** @type {Map<Method, Promise<Trace>>} */
  const traces = new Map();
  return (/** @type {Method} */ method) => {
    const trace = traces.get(method) ?? askTrace(board, method, signal);
    traces.set(method, trace);
    trace.catch(() => traces.delete(method));
    return trace;
  };
}

function legend() {
  /** @type {(look: string, words: string) => HTMLElement} */
  const item = (look, words) =>
    h("li", {}, h("span", { class: "writing", "aria-hidden": "true" }, h("span", { class: look }, "5")), words);
  const belief = item("belief", "The neural player's likeliest digit: the fuller the cell, the surer it is");
  const element = h(
    "ul",
    { class: "move-key", "aria-label": "Legend" },
    item("place", "Placed"),
    item("guess", "Guessed"),
    item("retreat", "Taken back in a retreat"),
    belief,
  );
  return { element, showBeliefs: (/** @type {boolean} */ shown) => belief.toggleAttribute("hidden", !shown) };
}

/**
 * @param {Board} board
 * @param {Lane[]} lanes
 * @param {AbortSignal} signal
 */
function gifButton(board, lanes, signal) {
  const label = "Save as GIF";
  /** @type {AbortController | null} */
  let drawing = null;
  const setDrawing = (/** @type {AbortController | null} */ now) => {
    drawing = now;
    setText(control.children[1], now ? "Cancel GIF" : label);
    ignoreSecondTap();
  };
  const save = async () => {
    if (drawing) return drawing.abort();
    const methods = [...new Set(lanes.map((lane) => lane.method))];
    const cancel = new AbortController();
    const over = AbortSignal.any([signal, cancel.signal]);
    setDrawing(cancel);
    const outcome = await drawAnimation(board, methods, over)
      .then((gif) => saveFile(gif, `${[board.kind, ...methods].join("-")}.gif`))
      .catch(messageOf);
    setDrawing(null);
    if (!over.aborted) toast(outcome);
  };
  const control = button(label, save, { icon: "download", look: "small" });
  return control;
}
