/** The controls for walking through steps, and what stands round each step's sentence. */

import { isErasure } from "../../model/steps.js";
import { iconButton, setAvailable } from "../../ui/controls.js";
import { capitalised, fill, h } from "../../ui/dom.js";

/** @import { Help } from "../../model/help.js" */
/** @import { Step } from "../../model/steps.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function stepper(session) {
  const { coach } = session;
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    min: 1,
    "aria-label": "Step",
    oninput: () => coach.goTo(slider.valueAsNumber - 1),
  });
  const ticks = h("div", { class: "ticks" });
  const move = (/** @type {number} */ by) => coach.goTo((coach.help?.at ?? 0) + by);
  const [back, on] = [
    iconButton("Previous step", "back", () => move(-1)),
    iconButton("Next step", "on", () => move(1)),
  ];
  for (const each of [back, on]) each.toggleAttribute("data-repeats");
  const element = h("div", { class: "stepper" }, back, h("div", { class: "track" }, ticks, slider), on);

  /** @type {Step[]} */
  let ticked = [];
  session.watch(() => {
    const [steps, at] = [coach.help?.advice?.steps ?? [], coach.help?.at ?? 0];
    element.hidden = steps.length < 2;
    if (element.hidden) return;
    if (steps !== ticked) fill(ticks, ...steps.map((step) => h("span", { class: tickOf(step) })));
    ticked = steps;
    slider.max = String(steps.length);
    slider.value = String(at + 1);
    slider.setAttribute("aria-valuetext", `${at + 1} of ${steps.length}`);
    setAvailable(back, at > 0);
    setAvailable(on, at < steps.length - 1);
  });
  return { element, slider };
}

/**
 * The ticks show where on the path the work lies.
 * @param {Step} step
 */
const tickOf = (step) => (step.trial ? "trial" : step.place.length ? "placing" : "removing");

/**
 * @param {Help} help
 * @param {Step} step
 */
export function stepHeading({ advice, at }, { technique, trial }) {
  const count = advice?.steps.length ?? 0;
  return h(
    "h3",
    {},
    capitalised(technique),
    " ",
    trial && h("span", { class: "badge", title: "It supposes a digit, and follows where that leads" }, "Trial"),
    " ",
    count > 1 && h("small", {}, `Step ${at + 1} of ${count}`),
  );
}

/**
 * The key to those parts of the picture that this step has.
 * @param {Step} step
 */
export function legend(step) {
  /** @type {[unknown, string, string][]} */
  const items = [
    [step.uses.some(({ cell }) => cell !== step.place[0]?.cell), "used", "Pattern"],
    [step.remove.length && !isErasure(step), "removed", "Ruled out"],
    [step.place.length, "placed", "Placed"],
    [step.links.some((link) => link.strong), "strong", "If not this, then that"],
    [step.links.some((link) => !link.strong), "weak", "If this, then not that"],
  ];
  const keys = items.map(([present, name, words]) => Boolean(present) && h("li", { class: name }, words));
  return h("ul", { class: "legend", "aria-hidden": "true" }, ...keys);
}
