// The one life cycle of everything that waits for the server. A job has a name, and a new job stops the one that had
// its name. A job that cannot reach the server says so and tries again, until it is done or no longer wanted.

import { $ } from "./dom.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 3000;

// The server has understood, and says no. Asking again would not help.
export class Refusal extends Error {}

// The server gave no answer, or only a part of one.
export class Outage extends Error {}

const jobs = new Map();
let problem = "";

function showBanner() {
  const words = [...jobs.values()].find((job) => job.outage)?.outage ?? problem;
  if ($("#problem").textContent !== words) $("#problem").textContent = words;
  $("#banner").classList.toggle("shown", Boolean(words));
  $("#dismiss").hidden = !words || words !== problem;
}

export function showProblem(words) {
  problem = words;
  showBanner();
}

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

// Says that the job with this signal has reached the server.
export function answered(signal) {
  for (const job of jobs.values()) if (job.controller.signal === signal) job.outage = null;
  showBanner();
}

// Runs `work(signal)`, which must be safe to repeat. `stalled()` is called at each outage, and `refused(words)` if
// the job ends with a refusal; between them they take down whatever says that the work is going on.
export async function start(name, work, { stalled = () => {}, refused = showProblem } = {}) {
  stop(name);
  const job = { controller: new AbortController(), outage: null };
  const { signal } = job.controller;
  jobs.set(name, job);
  try {
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
      try {
        return await work(signal);
      } catch (error) {
        if (!(error instanceof Outage)) throw error;
        signal.throwIfAborted();
        job.outage = `${error.message} Nothing is lost: this page goes on by itself when the server is back.`;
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

$("#dismiss").addEventListener("click", () => showProblem(""));
