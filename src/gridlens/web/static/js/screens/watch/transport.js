/** The controls that play, step and scrub, and their keys. */

import { button, iconButton, setAvailable } from "../../ui/controls.js";
import { fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { SPEEDS } from "./playback.js";
import { counted, figure } from "./words.js";

/** @import { Playback } from "./playback.js" */

/** @type {Record<string, number | undefined>} */
const STEPPING_KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/**
 * @param {Playback} playback
 * @param {AbortSignal} signal
 */
export function transport(playback, signal) {
  const play = button("Play", () => playback.toggle(), { icon: "play", look: "primary" });
  const restart = iconButton("Restart", "first", () => playback.goTo(0));
  const back = iconButton("Previous move", "back", () => playback.goTo(playback.at - 1));
  const on = iconButton("Next move", "on", () => playback.goTo(playback.at + 1));
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    "aria-label": "Move",
    max: 1,
    step: "any",
    oninput: () => playback.goTo(moveAt(slider.valueAsNumber, playback.length)),
  });
  const place = h("span", { class: "position", "aria-hidden": "true" });
  addEventListener("keydown", (event) => useKey(playback, event) && event.preventDefault(), { signal });

  playback.watch(() => {
    const { at, length, playing } = playback;
    const label = playing ? "Pause" : "Play";
    if (play.textContent !== label) fill(play, icon(playing ? "pause" : "play"), h("span", {}, label));
    if (!length || moveAt(slider.valueAsNumber, length) !== at) slider.value = String(shareAt(at, length));
    const words = at && at === length ? "The end" : `Move ${figure(at)}`;
    setText(place, words);
    slider.setAttribute("aria-valuetext", words);
    setAvailable(play, length > 0);
    for (const each of [restart, back]) setAvailable(each, at > 0);
    setAvailable(on, at < length);
  });
  return h(
    "div",
    { class: "transport", role: "group", "aria-label": "Playback" },
    h("div", { class: "buttons" }, restart, back, play, on),
    h("div", { class: "scrubber" }, h("div", { class: "track" }, h("div", { class: "ticks" }), slider), place),
    speedChoice(playback),
  );
}

/**
 * A long play's early moves get more of the slider, or a short play beside it would be over within a pixel.
 * @param {number} length
 */
const stretchOf = (length) => Math.max(1, Math.log10(length) - 1.5);

/** @type {(share: number, length: number) => number} */
const moveAt = (share, length) => Math.round(length * share ** stretchOf(length));

/** @type {(at: number, length: number) => number} */
const shareAt = (at, length) => at && (at / length) ** (1 / stretchOf(length));

/** @param {Playback} playback */
function speedChoice(playback) {
  const options = SPEEDS.map((value) =>
    h(
      "option",
      { value, selected: value === playback.speed, "aria-label": `${counted(value, "move")} a second` },
      `${figure(value)}/s`,
    ),
  );
  const onchange = () => {
    playback.speed = Number(select.value);
  };
  /** @type {HTMLSelectElement} */
  const select = h("select", { "aria-label": "Speed", title: "Moves a second", onchange }, ...options);
  return h("label", { class: "speed" }, h("span", {}, "Speed"), select);
}

/**
 * @param {Playback} playback
 * @param {KeyboardEvent} event
 * @returns Whether the key was used.
 */
function useKey(playback, { key, target, altKey, ctrlKey, metaKey, shiftKey }) {
  if (altKey || ctrlKey || metaKey || shiftKey || !(target instanceof Element)) return false;
  if (target.closest("select, dialog")) return false;
  const move = STEPPING_KEYS[key];
  if (move) playback.goTo(playback.at + move);
  else if (key === " " && !target.matches("button")) playback.toggle();
  else return false;
  return true;
}
