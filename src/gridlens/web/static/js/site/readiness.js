/** Shows how far the app is from reading a photo, and from working offline. */

import { loading, onLoading } from "../runtime/client.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { offline, offlineNews } from "./offline.js";

const STANDINGS = {
  unknown: "Ready",
  impossible: "Ready, but only online",
  keeping: "Saving for offline use",
  kept: "Ready for offline use",
  failed: "Ready, but only online",
  full: "Ready, but only online",
};

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
const isDownloading = () => loading.phase === "loading" && offline.phase !== "kept" && loading.loaded < loading.total;

/**
 * @param {string | null} lack Why this browser can't run the app.
 * @param {() => void} retry
 */
export function readinessViews(lack, retry) {
  const [summary, delay] = [meter("readiness"), meter("delay")];
  const trouble = h("div", { class: "readiness-trouble" });
  // For the screens that have neither.
  const edge = h("progress", { class: "edge", "aria-hidden": "true" });
  document.body.append(edge);
  let said = "";

  function show() {
    const amount = `${megabytes(loading.loaded)} of ${megabytes(loading.total)} MB`;
    const isLoading = !lack && loading.phase === "loading";
    if (lack || loading.phase === "failed") summary.show("Not ready");
    else if (isDownloading()) summary.show("Downloading", amount);
    else if (isLoading && offline.phase !== "kept") summary.show("Starting");
    else summary.show(STANDINGS[offline.phase], "", offline.phase === "kept");
    delay.element.hidden = !isLoading;
    if (isDownloading()) delay.show("Waiting for the app to download, which it does only once:", amount);
    else delay.show("The app is starting.");
    showProgress(edge);

    const [words, label, act] = lack ? [lack] : remark(retry);
    if (words === said) return;
    said = words;
    const control = label && h("button", { type: "button", class: "button small", onclick: act }, label);
    fill(trouble, words && h("p", { class: "notice", role: "status" }, words, control));
    if (offline.outdated && !trouble.isConnected && label && act) toast(words, { label, act });
  }
  onLoading(show);
  offlineNews.addEventListener("change", show);
  show();
  return { readiness: [summary.element, trouble], delay: delay.element };
}

/**
 * @param {() => void} retry
 * @returns {[words: string, label?: string, act?: () => void]}
 */
function remark(retry) {
  if (offline.outdated) return ["A new version is ready. Your games are kept.", "Reload", () => location.reload()];
  if (loading.phase === "failed") return [loading.cause, "Try again", retry];
  if (loading.phase !== "ready") return [""];
  if (offline.phase === "failed") {
    return ["The app could not be saved for offline use. Check that you are online.", "Try again", retry];
  }
  if (offline.phase === "full") {
    return ["This device has no room to keep the app for offline use. Free some space.", "Try again", retry];
  }
  if (offline.phase !== "impossible") return [""];
  return [`To use it offline, open it ${isSecureContext ? "in a window that isn't private" : "over HTTPS"}.`];
}

/** @param {string} name */
function meter(name) {
  // Only the words are announced, since the amount changes many times a second.
  const [words, amount, tick] = [h("span", { role: "status" }), h("span"), h("span", {}, icon("check"))];
  const bar = h("progress", { "aria-label": "Download" });
  return {
    element: h("div", { class: `meter ${name}` }, h("p", {}, tick, words, " ", amount), bar),
    show(/** @type {string} */ text, figures = "", isDone = false) {
      setText(words, text);
      setText(amount, figures);
      tick.hidden = !isDone;
      showProgress(bar);
    },
  };
}

/** @param {HTMLProgressElement} bar */
function showProgress(bar) {
  bar.hidden = !isDownloading();
  bar.value = loading.loaded / (loading.total || 1);
}
