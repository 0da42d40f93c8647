// Everything that needs the rules is asked of the server, from within a job, whose signal each call takes.

import { Outage, Refusal, answered, pause } from "./jobs.js";

function unreachable() {
  throw new Outage("The server does not answer. If fishcore web has stopped, start it again.");
}

async function post(path, body, signal) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await fetch(`/api/${path}`, request).catch(unreachable);
  if (response.status >= 500) throw new Outage(`The server has failed (status ${response.status}).`);
  answered(signal);
  if (!response.ok) throw new Refusal(await response.text().catch(unreachable));
  return response;
}

function checked(answer, signal) {
  signal.throwIfAborted();
  if (answer.error) throw new Refusal(answer.error);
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
    let last = {};
    for await (last of messages(await post(path, body, signal))) {
      if (last.closing) unreachable();
      onMessage(checked(last, signal));
    }
    signal.throwIfAborted();
    if (last.done || last.stopped) return last;
    if (!last.busy) unreachable();
    await pause(300 + 400 * Math.random(), signal);
  }
}
