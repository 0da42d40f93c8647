// How a question reaches the API on the static site: through a worker. This takes the place of the served link.js.

import { html } from "./dom.js";
import { Outage, Refusal } from "./failures.js";

// The worker has one thread. A search gives way to these, and is then asked for again.
const URGENT = /^(deal|board|open|game|record|games\?.*)$/s;

const bar = html("progress", { value: 0 });
const caption = html("span");
const loading = html("label", { id: "loading" }, caption, bar);

let worker = null;
let ready = false;
let waiting = [];
let current = null;

function showLoading(share) {
  bar.value = share;
  if (share >= 1) bar.removeAttribute("value");
  caption.textContent = share < 1 ? `Loading the engine: ${Math.floor(100 * share)}%` : "Starting the engine…";
  if (!loading.isConnected) document.body.append(loading);
}

function startWorker() {
  worker = new Worker(new URL("../engine/worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = () => fail(new Outage("The engine could not be loaded."));
  showLoading(0);
}

// The next question starts a new worker.
function fail(error) {
  worker?.terminate();
  loading.remove();
  for (const question of [current, ...waiting]) question?.reject(error);
  [worker, ready, waiting, current] = [null, false, [], null];
}

function receive(data) {
  if ("loaded" in data) return showLoading(data.loaded);
  if (data.line) return current.onMessage(JSON.parse(data.line));
  if (data.outage || data.refusal) return fail(data.outage ? new Outage(data.outage) : new Refusal(data.refusal));
  if (data.ready) {
    ready = true;
    loading.remove();
    // Only now, so that the files are not fetched twice. Without https there is none, and the site needs its host.
    navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)).catch(() => {});
  } else {
    URL.revokeObjectURL(current.ticket);
    if (data.interrupted) waiting.push(current);
    else current.resolve(JSON.parse(data.last));
    current = null;
  }
  advance();
}

function advance() {
  waiting = waiting.filter(({ signal }) => !signal?.aborted);
  const urgent = waiting.find(({ path }) => URGENT.test(path));
  if (current && (current.signal?.aborted || (urgent && !URGENT.test(current.path))))
    URL.revokeObjectURL(current.ticket);
  if (current || !ready || waiting.length === 0) return;
  current = urgent ?? waiting[0];
  waiting = waiting.filter((question) => question !== current);
  current.ticket = URL.createObjectURL(new Blob(["wanted"], { type: "text/plain" }));
  worker.postMessage({ path: current.path, body: current.body, ticket: current.ticket });
}

export async function send(path, given, { signal, onMessage = () => {}, onDelay }) {
  if (!worker) startWorker();
  const body = given instanceof Blob ? given : new Blob([JSON.stringify(given)]);
  const answer = await new Promise((resolve, reject) => {
    waiting.push({ path, body, signal, onMessage, resolve, reject });
    signal?.addEventListener("abort", () => {
      reject(signal.reason);
      advance();
    });
    advance();
  });
  onDelay("");
  if ("error" in answer) throw new Refusal(answer.error);
  return answer;
}

startWorker();
