/** The service's jobs on the static site, where they run in this browser. Loading this module starts the app. */

import { Failure } from "../model/failure.js";
import { loading, onLoading, run, start } from "../runtime/client.js";
import { solve } from "../runtime/solving.js";
import { askForLastingStorage, keepEverything, lookForUpdate, takeControl } from "./offline.js";
import { readinessViews } from "./readiness.js";
import { takeShared } from "./shared.js";
import { whatIsLacking } from "./support.js";

const lack = whatIsLacking();
const controlled = takeControl();
let hasFailed = false;

/** @type {import("../services/backend.js").Backend} */
export const backend = {
  onDevice: true,
  ...readinessViews(lack, load),
  takeShared,
  async ask(job, request, signal) {
    if (lack) throw new Failure(lack);
    await controlled;
    const reply = job === "solve" ? solve(request, signal) : run(job, request, { signal });
    return reply.catch((error) => Promise.reject(signal?.aborted ? calledOff(signal) : error));
  },
  onBack(listener, signal) {
    onLoading(() => hasFailed && loading.phase === "ready" && listener(), signal);
  },
  async whenReady() {
    if (lack) throw new Failure(lack);
    await load();
    if (loading.phase === "failed") throw new Failure(loading.cause, true);
  },
};

/** @param {AbortSignal} signal */
const calledOff = ({ reason }) =>
  new Failure(reason?.name === "TimeoutError" ? "This device is too busy to keep up." : "This was called off.", true);

async function load() {
  if (lack) return;
  await controlled;
  if (loading.phase === "ready") keepEverything();
  else await start();
}

onLoading(() => {
  // What a first photo doesn't need is left until now, so that it takes none of the line.
  if (loading.phase === "ready") keepEverything();
  // The host may have replaced the release that this page belongs to.
  if (loading.phase === "failed") lookForUpdate();
  hasFailed ||= loading.phase === "failed";
});
addEventListener("online", load);
load();
askForLastingStorage().catch(() => {});
