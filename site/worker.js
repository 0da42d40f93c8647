// Runs the page's API in Pyodide, one question at a time. link.js is the other end.

import { loadPyodide } from "./pyodide.js";

const POLL_MS = 40;
const SIGINT = 2;

let ticket = null; // of the question in hand
let polled = 0;

// A busy worker reads no messages, and shared memory needs headers that a static host may not send. So the page gives
// each question a blob's address, and revokes it to stop the search.
function isRevoked() {
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  try {
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

// Python reads this wherever it would notice Ctrl-C, which includes every search of the core.
const interrupts = {
  get 0() {
    if (!ticket || performance.now() - polled < POLL_MS) return 0;
    const revoked = isRevoked();
    polled = performance.now();
    return revoked ? SIGINT : 0;
  },
  set 0(_) {},
};

async function fetchWhole(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} has status ${response.status}`);
  return response;
}

// Gives each large file by its name.
async function download() {
  const sizes = await (await fetchWhole("sizes.json")).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;
  const transform = (chunk, onward) => {
    postMessage({ loaded: (arrived += chunk.length) / total });
    onward.enqueue(chunk);
  };
  const load = async (name) => {
    const counted = (await fetchWhole(name)).body.pipeThrough(new TransformStream({ transform }));
    const plain = name.replace(/\.zlib$/, "");
    const unpacked = plain === name ? counted : counted.pipeThrough(new DecompressionStream("deflate"));
    return [plain, await new Response(unpacked).arrayBuffer()];
  };
  return new Map(await Promise.all(Object.keys(sizes).map(load)));
}

async function start(files) {
  if (!WebAssembly.validate(files.get("pyodide.asm.wasm"))) throw new Error("its WebAssembly is too old");
  // Pyodide fetches its files by name, and has no other way to be handed them.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files.get(String(url).split("/").pop()), { headers });
  const pyodide = await loadPyodide({ indexURL: new URL(".", import.meta.url).href });
  for (const [name, bytes] of files) if (/^compiled|\.whl$/.test(name)) pyodide.unpackArchive(bytes, "zip");
  files.clear();
  const { answer } = pyodide.pyimport("fishcore._ui.web.worker");
  pyodide.setInterruptBuffer(interrupts);
  return answer;
}

let answer = null;

onmessage = ({ data: { path, body, ticket: given } }) => {
  const [name, query] = path.split("?");
  const tell = (line) => postMessage({ line });
  try {
    // A file is read only if Python wants it, which it does not if the file is too large.
    const read = () => new Uint8Array(new FileReaderSync().readAsArrayBuffer(body));
    [ticket, polled] = [given, performance.now()];
    postMessage({ last: answer(name, new URLSearchParams(query).get("name") ?? "", body.size, read, tell) });
  } catch (error) {
    if (error.type === "KeyboardInterrupt") postMessage({ interrupted: true });
    else postMessage({ outage: `The engine has failed (${error.type ?? error.message}).` });
    if (error.type !== "KeyboardInterrupt") console.error(error);
  } finally {
    ticket = null;
  }
};

download().then(
  (files) =>
    start(files).then(
      (started) => {
        answer = started;
        postMessage({ ready: true });
      },
      (error) =>
        postMessage({ refusal: `This browser cannot run the engine: ${error.message.trim().split("\n").pop()}` }),
    ),
  (error) => postMessage({ outage: `The engine could not be loaded (${error.message}).` }),
);
