/** Show the reader where the grid is: drag its corners or crop, turn the picture, and read again. */

import { loadImage } from "../../drawing/canvas.js";
import { cornersOf, quarterTurns } from "../../drawing/lattice.js";
import { readRecord } from "../../formats/records.js";
import { sizesOf } from "../../model/board.js";
import { Failure, messageOf } from "../../model/failure.js";
import { idOfOrigin } from "../../model/game.js";
import { FACTS, KINDS } from "../../model/kinds.js";
import { loadSource } from "../../services/library.js";
import { button, dropdown, segmented, topBar } from "../../ui/controls.js";
import { fill, h, setText } from "../../ui/dom.js";
import { chooseFile, readAgain, typeIn } from "../../ui/intake.js";
import { REMEDIES } from "../../ui/remedies.js";
import { routes } from "../../ui/routes.js";
import { toast } from "../../ui/toast.js";
import { showStages } from "../puzzle/stages.js";
import { cropped } from "./cropping.js";
import { outlineEditor } from "./editor.js";
import { clamped, enclosesBoard, inPicture, rectangleAround, turned } from "./outline.js";

/** @import { Lattice } from "../../drawing/lattice.js" */
/** @import { Option, Preview } from "../../formats/records.js" */
/** @import { Overrides } from "../../services/jobs.js" */
/** @import { Mode, Outline } from "./outline.js" */

/** @type {Record<Mode, string>} */
const HELP = {
  corners: "Drag each handle onto a corner of the grid.",
  crop: "Drag the handles until the frame holds the whole grid, any numbers round it, and little else.",
};
/** @type {Record<Option, string>} */
const TITLES = { corners: "Show where the grid is", kind: "Say what kind it is", size: "Say what size it is" };
/** @type {Record<Option, string>} */
const CONTROLS = { corners: "button", kind: "[aria-label=Kind]", size: "[aria-label=Size]" };

/**
 * @param {string} id
 * @param {number} record
 * @param {number} puzzle
 */
export async function framingScreen(id, record, puzzle) {
  const source = await loadSource(id);
  const result = record in source.records ? readRecord(source.records[record]) : null;
  if (!result?.preview) throw new Failure("There is no picture at this address. Open its file again.");
  const { error, options } = result;
  // After a crop it is still the whole picture that is framed, so that the crop can be widened.
  const { crop } = source;
  const whole = crop?.whole ?? { ...source, records: [source.records[record]] };
  const { preview, page } = readRecord(whole.records[0]);
  if (!preview) throw new Failure("The saved picture is damaged. Open its file again.");
  const { width, height } = preview;
  const image = await loadImage(preview.url);

  /** @type {Outline} */
  let outline = crop
    ? { points: crop.points, turns: crop.turns, mode: "crop" }
    : firstOutline(preview, result.readings[puzzle]?.lattice ?? null, source.overrides);
  const overrides = { kind: source.overrides.kind, size: source.overrides.size };
  const help = h("p", { class: "instruction" });
  const editor = outlineEditor(image, outline, (changed) => {
    outline = changed;
    setText(help, HELP[outline.mode]);
  });
  /** @type {[Mode, string][]} */
  const modeNames = [
    ["corners", "Corners"],
    ["crop", "Crop"],
  ];
  const modes = segmented("Way to frame", modeNames, (mode) =>
    editor.change(({ points, turns }) => ({ mode, turns, points: mode === "crop" ? rectangleAround(points) : points })),
  );
  modes.show(outline.mode);

  async function read() {
    const { points, turns, mode } = outline;
    if (!enclosesBoard(points)) throw new Failure("The handles don't go round a grid. Put one on each of its corners.");
    const again = { name: source.name, earlier: error ? source.earlier : { source: id, record, puzzle } };
    if (mode === "corners") {
      const corners = inPicture(outline, width, height);
      readAgain({ ...again, input: whole.input, overrides: { ...overrides, page, corners } });
    } else {
      const input = await (await cropped(whole, image, outline)).arrayBuffer();
      readAgain({ ...again, input, overrides: { ...overrides }, crop: { whole, points, turns } });
    }
  }

  const choice = source.records.length > 1 ? routes.choose(id) : undefined;
  const back = error ? choice : routes.game(idOfOrigin(source.home ?? { source: id, record, puzzle }));
  const title = error ? TITLES[options[0] ?? "corners"] : "Crop or set corners";
  const choices = overrideFields(overrides);
  const offer = (/** @type {Option} */ option) => {
    const control = () => (option === "corners" ? editor.element : choices).querySelector(CONTROLS[option]);
    return button(REMEDIES[option], () => goToControl(control()), { look: "small" });
  };
  const element = h(
    "div",
    { class: "screen framing" },
    topBar({ title, subtitle: source.name, back }),
    error && h("div", { class: "notice" }, h("p", { role: "alert" }, error), ...options.map(offer)),
    h("div", { class: "easel" }, editor.element),
    h(
      "section",
      { class: "panel", "aria-label": "Controls" },
      help,
      h(
        "div",
        { class: "pair" },
        modes.element,
        button("Rotate", () => editor.change(turned), { icon: "rotate" }),
      ),
      choices,
      button("Read again", () => read().catch((reason) => toast(messageOf(reason))), { look: "primary" }),
      h(
        "div",
        { class: "more" },
        button("Another file", () => chooseFile(), { icon: "picture", look: "quiet" }),
        button("Type it in", typeIn, { icon: "grid", look: "quiet" }),
        button("How it was read", () => showStages(source, result.page), { icon: "layers", look: "quiet" }),
      ),
    ),
  );
  return { title, element };
}

/** @param {Element | null} control */
function goToControl(control) {
  if (!(control instanceof HTMLElement)) return;
  control.focus();
  if (control instanceof HTMLSelectElement) control.showPicker?.();
}

/**
 * On the grid that was found, upright; or where the user last put the corners; or well inside the picture.
 * @param {Preview} preview
 * @param {Lattice | null} lattice
 * @param {Overrides} overrides
 */
function firstOutline({ width, height }, lattice, overrides) {
  const corners = lattice ? cornersOf(lattice) : overrides.corners;
  const inset = rectangleAround([
    [0.12, 0.12],
    [0.88, 0.88],
  ]);
  const points = corners?.map(([x, y]) => clamped([x / width, y / height])) ?? inset;
  const lying = lattice ? quarterTurns(lattice) : 0;
  /** @type {Outline} */
  let outline = { points: points.map((_, corner) => points[(corner + 4 - lying) % 4]), turns: 0, mode: "corners" };
  while ((outline.turns + lying) % 4) outline = turned(outline);
  return outline;
}

/** @param {Overrides} overrides Changed in place. */
function overrideFields(overrides) {
  const sizeSlot = h("div", { class: "slot" });
  const showSizes = () => {
    // One number can't give an oblong's size, and a Samurai has no choice.
    const kind = overrides.kind ?? "jigsaw";
    const sizes = FACTS[kind].isOblong || sizesOf(kind).length < 2 ? [] : sizesOf(kind);
    if (!sizes.includes(overrides.size ?? 0)) overrides.size = null;
    /** @type {[string, string][]} */
    const options = sizes.map((size) => [String(size), `${size}×${size}`]);
    const choose = (/** @type {string} */ size) => {
      overrides.size = Number(size) || null;
    };
    fill(sizeSlot, dropdown("Size", [["", "Detect"], ...options], String(overrides.size ?? ""), choose));
    sizeSlot.querySelector("select")?.toggleAttribute("disabled", !sizes.length);
  };
  /** @type {[string, string][]} */
  const kinds = KINDS.map((kind) => [kind, FACTS[kind].title]);
  const kindField = dropdown("Kind", [["", "Detect"], ...kinds], overrides.kind ?? "", (chosen) => {
    overrides.kind = KINDS.find((kind) => kind === chosen);
    showSizes();
  });
  showSizes();
  return h("div", { class: "pair" }, kindField, sizeSlot);
}
