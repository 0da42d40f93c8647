// Everything that needs the rules is asked of the server.

import { $ } from "./dom.js";

let controller = new AbortController();

// Drops every request under way, which stops its search, and gives the signal for those that follow.
export function moveOn() {
  controller.abort();
  controller = new AbortController();
  return controller.signal;
}

export const currentSignal = () => controller.signal;

export function showProblem(words) {
  $("#problem").textContent = words;
}

// Runs `action`, and shows what goes wrong unless the page has just moved on.
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (error.name !== "AbortError") showProblem(error.message);
  }
}

export function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), milliseconds);
  });
}

function unreachable(error) {
  if (error.name === "AbortError") throw error;
  throw new Error("The server does not answer. Start fishcore web again and reload: your game is kept.");
}

async function post(path, body, signal) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await fetch(`/api/${path}`, request).catch(unreachable);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

function checked(answer, signal) {
  signal?.throwIfAborted();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

export async function ask(path, body, signal) {
  const response = await post(path, body, signal);
  return checked(await response.json().catch(unreachable), signal);
}

async function* messages(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

// Gives the last message of a search, and each one to `onMessage`. Waits its turn while the server is busy.
export async function search(path, body, signal, onMessage = () => {}) {
  for (;;) {
    let last;
    for await (last of messages(await post(path, body, signal))) onMessage(checked(last, signal));
    if (!last.busy) return last;
    await pause(300 + 400 * Math.random(), signal);
  }
}
