/** The puzzle screen: the photo, the board, and all that can be done with them. */

import { readableWidth } from "../../drawing/marks.js";
import { loadPhoto } from "../../drawing/photo.js";
import { readRecord } from "../../formats/records.js";
import { hasClues, hasPlay, titleOf } from "../../model/board.js";
import { clearPlay, setRules } from "../../model/edits.js";
import { awaitFurtherRules } from "../../services/figures.js";
import { loadGame, loadSource } from "../../services/library.js";
import { button, iconButton, readingNotes, setAvailable, topBar } from "../../ui/controls.js";
import { h, setText } from "../../ui/dom.js";
import { ruleWords } from "../../ui/figures.js";
import { askForFreshPuzzle } from "../../ui/fresh-dialog.js";
import { go, routes } from "../../ui/routes.js";
import { askToChangeRules } from "../../ui/rules-dialog.js";
import { ignoreSecondTap } from "../../ui/taps.js";
import { dismissToast, toast } from "../../ui/toast.js";
import { Zoom } from "../../ui/zoom.js";
import { boardView } from "./board-view.js";
import { askForHelp } from "./help-actions.js";
import { helpCard } from "./help-card.js";
import { listenToKeys, showKeys } from "./keyboard.js";
import { framingOf } from "./look.js";
import { openIn } from "./open-in.js";
import { panel } from "./panel.js";
import { photoView } from "./photo-view.js";
import { review } from "./review.js";
import { showRuleList } from "./rule-list.js";
import { Session } from "./session.js";
import { share } from "./sharing.js";
import { showStages } from "./stages.js";
import { status } from "./status.js";
import { writesDigits } from "./tools.js";

/** @import { Origin } from "../../model/game.js" */

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {boolean} withHint Whether it opens with a hint on show.
 */
export async function puzzleScreen(id, signal, withHint) {
  const game = await loadGame(id);
  await awaitFurtherRules(game.board);
  // A board is worth having even if its picture has gone.
  const background = game.origin && (await backgroundOf(game.origin, signal).catch(() => null));
  const session = new Session(game, background ?? { photo: null, written: [] }, signal);
  const { photo } = session;

  const zoom = new Zoom(readableWidth(game.board));
  const board = boardView(session, zoom);
  const checks = review(session, board.focus);
  const { element: controls, ...ways } = panel(session, board.focus);
  const help = helpCard(session, { ...ways, focusBoard: board.focus, review: checks.show });
  listenToKeys(session, board.scrollAndFocus, signal);
  // A toast's button acts on the board as it was when the toast came.
  whenChanged(session, () => session.game, dismissToast);
  signal.addEventListener("abort", dismissToast);

  const title = h("span");
  session.watch(() => setText(title, titleOf(session.board)));
  const rules = ruleWords();
  session.watch(() => rules.show(session.board, framingOf(session).figure));

  const element = h(
    "div",
    { class: photo ? "screen puzzle with-photo" : "screen puzzle" },
    topBar(
      { title, subtitle: game.name },
      photo && photoSwitch(session),
      zoom.button(),
      iconButton(
        "Share and save",
        "share",
        ifPuzzle(session, () => share(session)),
      ),
    ),
    photo && photoView(session, photo, zoom),
    board.element,
    rules.element,
    h(
      "div",
      { class: "side" },
      status(session, checks.show),
      h("div", { class: "desk" }, controls, help),
      moreActions(session, background),
    ),
    h("div", { class: "findings" }, readingNotes(background?.notes ?? []), checks.element),
  );
  session.watch(() => element.classList.toggle("walking", Boolean(session.coach.scene)));
  // Only the buttons that are made for quick tapping act twice for a double tap.
  element.addEventListener(
    "click",
    ({ target }) => {
      if (target instanceof Element && target.closest("button:not([data-repeats])")) ignoreSecondTap();
    },
    { capture: true },
  );
  return { title: titleOf(game.board), element, shown: () => withHint && askForHelp(session, "hint") };
}

/**
 * @param {Session} session
 * @param {() => unknown} read
 * @param {() => void} act
 */
function whenChanged(session, read, act) {
  let last = read();
  session.watch(() => {
    const before = last;
    last = read();
    if (last !== before) act();
  });
}

/**
 * On a narrow screen the photo covers the board, so it gives way to whatever it can't show.
 * @param {Session} session
 */
function photoSwitch(session) {
  const flip = button("Photo", () => show(flip.ariaPressed !== "true"), { icon: "picture", look: "small flip" });
  const show = (/** @type {boolean} */ shown) => flip.setAttribute("aria-pressed", String(shown));
  const unseen = () =>
    JSON.stringify([
      { ...session.board, revealed: [] },
      !writesDigits(session.tool) && session.tool,
      session.coach.scene?.step,
    ]);
  show(false);
  whenChanged(session, unseen, () => show(false));
  return flip;
}

/**
 * @param {Session} session
 * @param {() => unknown} act
 */
function ifPuzzle(session, act) {
  const refuse = () => toast("This isn't a puzzle yet. Finish its walls and clues first.");
  return () => (hasClues(session.board) && !session.faults.length ? act() : refuse());
}

/**
 * @param {Origin} origin
 * @param {AbortSignal} signal
 */
async function backgroundOf(origin, signal) {
  const source = await loadSource(origin.source);
  const { preview, readings, page, leftOut } = readRecord(source.records[origin.record]);
  const { lattice, tile, board, notes } = readings[origin.puzzle];
  const photo = preview && lattice && (await loadPhoto(preview, { lattice, tile, board }, signal));
  const hasOthers = source.records.length > 1 || readings.length > 1 || Boolean(source.home);
  return {
    origin,
    source,
    page,
    photo,
    notes: readings.length > 1 ? notes : [...notes, ...leftOut],
    written: board.givens.map((given, cell) => given || board.entries[cell]),
    hasOthers,
  };
}

/**
 * @param {Session} session
 * @param {Awaited<ReturnType<typeof backgroundOf>> | null} background
 */
function moreActions(session, background) {
  const changeRules = () =>
    askToChangeRules(
      session.board,
      (rules) => session.edit(setRules(session.board, rules)),
      () => showRuleList(session),
    );
  const clear = () => {
    if (!hasPlay(session.board)) return toast("You have written nothing yet.");
    session.edit(clearPlay(session.board));
    toast("Your digits and notes are cleared.", { label: "Undo", act: () => session.undo() });
  };
  const startOver = button("Start over", clear, { icon: "rotate", look: "quiet" });
  session.watch(() => setAvailable(startOver, hasPlay(session.board)));
  const element = h(
    "section",
    { class: "more", "aria-label": "More" },
    button(
      "Watch solvers",
      ifPuzzle(session, () => go(routes.watch(session.game.id))),
      { icon: "play", look: "quiet" },
    ),
    button(
      "Open in…",
      ifPuzzle(session, () => openIn(session.board)),
      { icon: "outward", look: "quiet" },
    ),
    button("Kind and rules", changeRules, { icon: "rules", look: "quiet" }),
    startOver,
    button("New puzzle", () => askForFreshPuzzle(session.board), { icon: "plus", look: "quiet" }),
    button("Keyboard", showKeys, { icon: "keys", look: "quiet needs-keyboard" }),
  );
  if (!background) return element;
  const { source, origin, page, photo, hasOthers } = background;
  const adjust = () => go(routes.frame(source.id, origin.record, origin.puzzle));
  const choose = () => go(routes.choose(source.home?.source ?? source.id));
  if (photo) {
    element.prepend(
      button("Crop or set corners", adjust, { icon: "crop", look: "quiet" }),
      button("How it was read", () => showStages(source, page), { icon: "layers", look: "quiet" }),
    );
  }
  if (hasOthers) element.prepend(button("Other puzzles", choose, { icon: "grid", look: "quiet" }));
  return element;
}
