// The one life cycle of everything that waits for the API. A job has a name, and a new job stops the one that had
// its name. A job that cannot reach the API says so and tries again, until it is done or no longer wanted.

import { $ } from "./dom.js";
import { Outage, Refusal } from "./failures.js";
import { send } from "./link.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 3000;

const jobs = new Map();
let problem = "";
let passing = false; // whether the problem is about the position on the board
let pressed = null;

function showBanner() {
  const words = [...jobs.values()].map((job) => job.outage || job.delay).find(Boolean) ?? problem;
  $("#dismiss").hidden = !words || words !== problem;
  if ($("#problem").textContent === words) return;
  $("#problem").textContent = words;
  $("#banner").classList.toggle("shown", Boolean(words));
  // The page has grown by the banner's height, so the button that led to it can always come out from under it.
  const [banner, button] = [$("#banner"), pressed].map((part) => part?.getBoundingClientRect());
  if (words && button?.bottom > banner.top && button.top < banner.bottom) scrollBy(0, button.bottom - banner.top + 4);
}

export function showProblem(words) {
  [problem, passing] = [words, false];
  showBanner();
}

// A problem with a move, which holds only until `dropComplaint` says that the position has changed.
export function complain(words) {
  showProblem(words);
  passing = true;
}

export const dropComplaint = () => passing && showProblem("");

export function stop(...names) {
  for (const name of names) {
    jobs.get(name)?.controller.abort();
    jobs.delete(name);
  }
  showBanner();
}

export const stopAll = () => stop(...jobs.keys());

// Whether a job is under way and can be expected to end soon.
export const isRunning = (name) => jobs.has(name) && !jobs.get(name).outage;

// Asks the API from within the job that has `signal`. Gives the last message, and those before it to `onMessage`.
export async function ask(path, body, signal, onMessage = () => {}) {
  const job = [...jobs.values()].find(({ controller }) => controller.signal === signal);
  signal.throwIfAborted();
  const onDelay = (delay) => {
    Object.assign(job, { delay, outage: delay && job.outage });
    showBanner();
  };
  const answer = await send(path, body, { signal, onDelay, onMessage: (each) => signal.aborted || onMessage(each) });
  signal.throwIfAborted();
  return answer;
}

// Runs `work(signal)`, which must be safe to repeat. `stalled()` is called at each outage, and `refused(words)` if
// the job ends with a refusal; between them they take down whatever says that the work is going on.
export async function start(name, work, { stalled = () => {}, refused = showProblem } = {}) {
  stop(name);
  const job = { controller: new AbortController(), outage: "", delay: "" };
  const { signal } = job.controller;
  jobs.set(name, job);
  try {
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
      try {
        return await work(signal);
      } catch (error) {
        if (!(error instanceof Outage)) throw error;
        signal.throwIfAborted();
        job.outage = `${error.message} Nothing is lost: this page goes on by itself when it can.`;
        showBanner();
        stalled();
        await pause(wait, signal);
      }
    }
  } catch (error) {
    if (!(error instanceof Refusal) && error.name !== "AbortError") throw error;
    if (!signal.aborted) refused(error.message);
  } finally {
    if (jobs.get(name) === job) stop(name);
  }
}

export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

addEventListener("click", ({ target }) => (pressed = target.closest("main button")), { capture: true });
$("#dismiss").addEventListener("click", () => showProblem(""));
