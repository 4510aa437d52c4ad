/** The card beside the board that holds a check, a hint or an explanation. */

import { cellName, placeOf } from "../../model/board.js";
import { entryDoubtAt } from "../../model/doubts.js";
import { LAST_LEVEL, questionedCell } from "../../model/help.js";
import { isErasure } from "../../model/steps.js";
import { button, iconButton } from "../../ui/controls.js";
import { capitalised, fill, h, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { announce } from "../../ui/toast.js";
import { crop } from "./crops.js";
import { applyHint, askForHelp, confirmEntry } from "./help-actions.js";
import { wordsOf } from "./help-words.js";
import { legend, stepHeading, stepper } from "./stepper.js";

/** @import { Help, Topic } from "../../model/help.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Ways
 * @property {() => void} focusBoard
 * @property {(topic: Topic) => void} focusButton Of the button that asks for this help.
 * @property {() => void} showKeypad
 * @property {HTMLElement[]} buttonRows Those under the keypad, from the top.
 * @property {() => void} review Takes the user to the list of things to check.
 */

/**
 * @param {Session} session
 * @param {Ways} ways
 */
export function helpCard(session, ways) {
  const { coach } = session;
  const [title, subtitle] = [h("h2", { tabindex: -1 }), h("small")];
  const onward = button("", () => coach.help && onwardOf(session, coach.help, ways)?.act(), { look: "small primary" });
  const spinner = h("span", { class: "sign" }, icon("wait"));
  const close = iconButton("Close help", "close", () => coach.close());
  const [steps, body] = [stepper(session), h("div", { class: "help-body" })];
  const header = h("header", {}, h("div", { class: "titles" }, title, subtitle), spinner, onward, close);
  const element = h("section", { "aria-label": "Help", hidden: true }, header, steps.element, body);

  /** @type {Help | null} */
  let shown = null;
  session.watch(() => {
    const [before, { help, scene }] = [shown, coach];
    if (help === before) return;
    shown = help;
    const hadFocus = element.contains(document.activeElement);
    element.hidden = !help;
    // The controls are back on show only once every view has been redrawn.
    if (!help) return hadFocus && before && queueMicrotask(() => ways.focusButton(before.topic));

    const words = wordsOf(help);
    const next = onwardOf(session, help, ways);
    const questioned = questionedCell(help);
    element.className = `help ${help.topic} ${words.tone}`;
    element.setAttribute("aria-busy", String(help.waiting));
    setText(title, words.title);
    setText(subtitle, words.subtitle);
    setText(onward.children[0], next?.label ?? "");
    [onward.hidden, spinner.hidden] = [!next, !help.waiting];
    fill(
      body,
      scene && stepHeading(help, scene.step),
      words.text && h("p", {}, words.text),
      words.spoken && h("p", { class: "visually-hidden" }, words.spoken),
      scene && legend(scene.step),
      questioned !== null && question(session, help, questioned, ways),
    );

    requestAnimationFrame(() => coverWholeRows(element, ways.buttonRows));

    const isNews = help.waiting || before?.waiting;
    if (!help.waiting && (isNews || help.at !== before?.at)) {
      const parts = [...(isNews ? [title, subtitle] : []), ...body.querySelectorAll("h3, p")];
      announce(parts.flatMap((part) => part.textContent || []).join(". "));
    }
    // A player who went back to the board while waiting is left there.
    if (help.waiting || (isNews && hadFocus)) {
      (next ? onward : steps.element.hidden ? title : steps.slider).focus({ preventScroll: true });
    }
  });
  return element;
}

/**
 * Where room is short the card lies over the last buttons. It grows to hide a row that it would cut in half.
 * @param {HTMLElement} card
 * @param {HTMLElement[]} rows
 */
function coverWholeRows(card, rows) {
  const boxes = rows.map((row) => row.getBoundingClientRect());
  card.style.minHeight = "";
  card.style.setProperty("--below-keys", `${card.getBoundingClientRect().bottom - boxes[0].top}px`);
  const { top, bottom } = card.getBoundingClientRect();
  const cut = boxes.find((row) => row.top < top && top < row.bottom);
  if (cut) card.style.minHeight = `${bottom - cut.top}px`;
}

/**
 * @param {Session} session
 * @param {Help} help
 * @param {Ways} ways
 * @returns {{ label: string, act: () => void } | null}
 */
function onwardOf(session, { topic, level, advice, waiting, trouble, checked }, { focusBoard, review }) {
  if (trouble || (advice?.status === "unfinished" && !advice.steps.length)) {
    return { label: "Try again", act: () => session.coach.ask(topic, level) };
  }
  if (checked) return { label: "Check again", act: () => askForHelp(session, topic) };
  if (advice?.hint && (waiting || level < LAST_LEVEL)) {
    return {
      label: level - Number(waiting) === 1 ? "Tell me more" : "Show the move",
      act: () => askForHelp(session, "hint"),
    };
  }
  if (advice?.hint) {
    const act = () => {
      applyHint(session);
      queueMicrotask(focusBoard);
    };
    const erasing = advice.steps.length > 1 ? "Erase them" : "Erase it";
    return { label: advice.steps.some(isErasure) ? erasing : "Apply the move", act };
  }
  const hangsOnClues = advice?.unclear.some((cell) => !entryDoubtAt(session.board, cell));
  return hangsOnClues ? { label: "Review clues", act: review } : null;
}

/**
 * @param {Session} session
 * @param {Help} help
 * @param {number} cell
 * @param {Ways} ways
 */
function question(session, { topic, board }, cell, { focusBoard, showKeypad }) {
  const place = capitalised(cellName(cell, board.columns));
  const { photo } = session;
  const asked = `Did you write ${board.alphabet[board.entries[cell] - 1]}?`;
  const picture = photo && crop(photo, [placeOf(cell, board.columns)], place, asked);
  const change = () => {
    session.select(cell, "play");
    focusBoard();
    showKeypad();
  };
  const choices = [
    button("Yes", () => confirmEntry(session, topic, cell), { look: "small" }),
    button("No, change it", change, { look: "small" }),
  ];
  const words = h("p", {}, `${place} is hard to read. ${asked}`);
  return h("div", { class: "question" }, picture, h("div", {}, words, h("div", { class: "choices" }, ...choices)));
}
