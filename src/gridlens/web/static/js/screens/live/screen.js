/** The live camera: hold a puzzle in view, and its answer appears in the grid. */

import { titleOf } from "../../model/board.js";
import { Failure, messageOf } from "../../model/failure.js";
import { backend } from "../../services/backend.js";
import { within } from "../../services/patience.js";
import { button, topBar } from "../../ui/controls.js";
import { fill, h, setText } from "../../ui/dom.js";
import { chooseFile, openFile } from "../../ui/intake.js";
import { go, routes } from "../../ui/routes.js";
import { toast } from "../../ui/toast.js";
import { canvasOf, jpegOf, startCamera, stillOf } from "./camera.js";
import { Overlay } from "./overlay.js";
import { Torch } from "./torch.js";
import { Tracker } from "./tracker.js";

const TITLE = "Live camera";
const KEPT_SIDE = 1600;
/** Time enough to answer the browser's question about the camera. */
const STARTING_MS = 45_000;

/** @param {AbortSignal} leaving */
export function liveScreen(leaving) {
  const failed = new AbortController();
  const signal = AbortSignal.any([leaving, failed.signal]);
  const video = h("video", { playsinline: true, "aria-label": "The camera's view" });
  const [overlay, torch] = [new Overlay(), new Torch()];
  const caption = h("p", { class: "caption", role: "status", "aria-label": "Camera status" }, "Starting the camera");
  const footer = h("div", { class: "live-footer" }, backend.delay, caption);
  const element = h("div", { class: "live" }, video, overlay.canvas, topBar({ title: TITLE }, torch.button), footer);

  /** @param {unknown} error */
  const fail = (error) => {
    const retry = error instanceof Failure && error.passing && button("Try again", () => go(routes.live));
    const photo = button("Use a photo", () => chooseFile({ camera: true }), { icon: "camera", look: "primary" });
    const notice = h("p", { class: "notice faulty", role: "alert" }, messageOf(error));
    failed.abort();
    element.classList.add("failed");
    fill(footer, notice, h("div", { class: "actions" }, photo, retry));
  };
  const lost = () => fail(new Failure("The camera was switched off or unplugged. Reconnect it, then try again.", true));

  /** @param {MediaStreamTrack} track */
  const follow = (track) => {
    if (signal.aborted) return;
    torch.lookFor(track);
    const tracker = new Tracker(video, signal);
    footer.append(button("Keep this puzzle", () => keep(tracker), { icon: "camera", look: "primary" }));
    const onFrame = () => {
      overlay.follow(tracker);
      setText(caption, captionOf(tracker, torch));
      if (!signal.aborted) video.requestVideoFrameCallback(onFrame);
    };
    onFrame();
  };
  const late = new Failure("The camera did not start. Allow it if the browser asks, then try again.", true);
  within(STARTING_MS, startCamera(video, signal, lost), late).then(follow, fail);
  return { title: TITLE, element };
}

/**
 * @param {Tracker} tracker
 * @param {Torch} torch
 */
function captionOf({ trouble, sighting, obstacles, consensus: { solved } }, torch) {
  if (trouble) return trouble;
  const more = sighting?.others.length ? ` and ${sighting.others.length} more` : "";
  if (sighting && solved) return `${titleOf(solved.board)}${more}, solved`;
  if (!obstacles.shown) return sighting ? "Reading. Hold still" : "Hold the whole grid in view";
  return {
    dim: `It is too dark. ${torch.exists && !torch.lit ? "Switch on the torch" : "Find more light"}`,
    glare: `There is glare. ${torch.lit ? "Switch off the torch, or tilt" : "Tilt"} the page`,
    covered: "Part of the grid is hidden. Avoid fingers and glare",
    far: "The grid is small. Move closer",
    unseen: "No grid found. Hold all of it in view, and move closer if it is small",
  }[obstacles.shown];
}

/** @param {Tracker} tracker */
function keep({ video, sighting, goodFrame }) {
  try {
    const frame = (sighting && goodFrame) ?? stillOf(video, KEPT_SIDE);
    const still = frame instanceof ImageData ? canvasOf(frame) : frame;
    openFile(still instanceof Blob ? still : jpegOf(still, 0.92), TITLE);
  } catch (error) {
    toast(messageOf(error));
  }
}
