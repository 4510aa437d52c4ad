/** The live camera: hold a puzzle in view, and its answer appears in the grid. */

import { blobOf } from "../../drawing/canvas.js";
import { titleOf } from "../../model/board.js";
import { Failure, messageOf } from "../../model/failure.js";
import { button, topBar } from "../../ui/controls.js";
import { fill, h, setText } from "../../ui/dom.js";
import { chooseFile, openFile } from "../../ui/intake.js";
import { go, routes } from "../../ui/routes.js";
import { toast } from "../../ui/toast.js";
import { startCamera, stillOf } from "./camera.js";
import { drawOverlay } from "./overlay.js";
import { Tracker } from "./tracker.js";

const TITLE = "Live camera";
const KEPT_SIDE = 1600;

/** @param {AbortSignal} signal */
export function liveScreen(signal) {
  const video = h("video", { playsinline: true, "aria-label": "The camera's view" });
  const overlay = h("canvas", { "aria-hidden": "true" });
  const caption = h("p", { class: "caption", role: "status", "aria-label": "Camera status" }, "Starting the camera");
  const footer = h("div", { class: "live-footer" }, caption);
  const element = h("div", { class: "live" }, video, overlay, topBar({ title: TITLE }), footer);

  /** @param {unknown} error */
  const fail = (error) => {
    const retry = error instanceof Failure && error.passing && button("Try again", () => go(routes.live));
    const photo = button("Use a photo", () => chooseFile({ camera: true }), { icon: "camera", look: "primary" });
    const notice = h("p", { class: "notice faulty", role: "alert" }, messageOf(error));
    element.classList.add("failed");
    fill(footer, notice, h("div", { class: "actions" }, photo, retry));
  };
  const lost = () => fail(new Failure("The camera was switched off or unplugged. Reconnect it, then try again.", true));

  const follow = () => {
    if (signal.aborted) return;
    const tracker = new Tracker(video, signal);
    footer.append(button("Keep this puzzle", () => keep(tracker), { icon: "camera", look: "primary" }));
    const onFrame = () => {
      drawOverlay(overlay, tracker);
      setText(caption, captionOf(tracker));
      if (!signal.aborted) video.requestVideoFrameCallback(onFrame);
    };
    onFrame();
  };
  startCamera(video, signal, lost).then(follow, fail);
  return { title: TITLE, element };
}

/** @param {Tracker} tracker */
function captionOf({ trouble, sighting, consensus: { solved } }) {
  if (trouble) return trouble;
  if (!sighting) return "Hold the whole grid in view";
  return solved ? `${titleOf(solved.board)}, solved` : "Reading. Hold still, in good light";
}

/** @param {Tracker} tracker */
async function keep({ video, sighting, goodFrame }) {
  try {
    openFile((sighting && goodFrame) ?? (await blobOf(stillOf(video, KEPT_SIDE), "image/jpeg", 0.92)), TITLE);
  } catch (error) {
    toast(messageOf(error));
  }
}
