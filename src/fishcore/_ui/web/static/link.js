// How a question reaches the API: over HTTP. The static site has a file of this name that asks a worker instead.

import { Outage, Refusal } from "./failures.js";

const SILENCE_MS = 3000; // a server at work writes ten times a second
const SILENT = "The server has not answered yet. This page is still waiting.";

function unreachable() {
  throw new Outage("The server does not answer. If fishcore web has stopped, start it again.");
}

async function* lines(path, body, signal) {
  const request = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal };
  const response = await fetch(new URL(`../api/${path}`, import.meta.url), request).catch(unreachable);
  if (response.status >= 500) throw new Outage(`The server has failed (status ${response.status}).`);
  if (!response.ok) throw new Refusal(await response.text().catch(unreachable));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const whole = (rest + value).split("\n");
    rest = whole.pop();
    yield* whole;
  }
}

// Gives the last message, and those before it to `onMessage`. Waits its turn while the server is busy.
// `onDelay(words)` is told why the answer is late, and "" at each sign of life.
export async function send(path, body, { signal, onMessage = () => {}, onDelay }) {
  for (;;) {
    const watch = () => setTimeout(onDelay, SILENCE_MS, SILENT);
    let [message, timer] = [{}, watch()];
    try {
      for await (const line of lines(path, body, signal)) {
        clearTimeout(timer);
        timer = watch();
        onDelay("");
        if (!line) continue;
        message = JSON.parse(line);
        if (message.closing) unreachable();
        if (!(message.done || message.stopped || "error" in message)) onMessage(message);
      }
    } finally {
      clearTimeout(timer);
    }
    if ("error" in message) throw new Refusal(message.error);
    if (message.done || message.stopped) return message;
    if (!message.busy) unreachable();
    await new Promise((resolve) => setTimeout(resolve, 300 + 400 * Math.random()));
  }
}
