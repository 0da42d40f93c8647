// Review: step through a recorded game beside what each move cost.

import { go, list, recall, remember, store } from "./address.js";
import * as board from "./board.js";
import { $, LETTERS, download, html, icon, onPress, refill, showNotes, walkWithArrows } from "./dom.js";
import { showGraph } from "./graph.js";
import { showScores } from "./scores.js";
import { ask, attempt, currentSignal, search, showProblem } from "./server.js";
import { stepper } from "./stepper.js";

let file = recall("file") ?? { games: [], note: "" };
let opened = null; // the position, moves and names of the URL
let record = ""; // as text, with its comments and ending
let frames = [];
let ply = 0;
let findings = null;
let doubts = []; // about the starting board

const names = () => JSON.parse(opened.names ?? "null") ?? undefined;
const stateOf = (game) => ({ position: game.position, moves: game.moves, names: JSON.stringify(game.names) });
const updateStepper = stepper($("#review-steps"), show);

// The board shows the position before a move, so that the move and the best one can both be drawn on it.
function show(target) {
  ply = target;
  const [frame, next] = [frames[ply], frames[ply + 1]];
  const judged = findings?.moves[ply];
  remember("review", { ...opened, at: ply });
  board.show(frame);
  const played = next && (!judged || judged.mistake) && { move: next.last, kind: "played" };
  board.mark({ arrows: [played, judged && { move: judged.best, kind: "best" }].filter(Boolean) });
  showScores(frame, names());
  updateStepper(ply, frames.length - 1);
  $("#review-move").textContent = next
    ? `Move ${ply + 1}: ${LETTERS[frame.turn]} plays ${next.last}`
    : (frame.result ?? "The record ends here.");
  $("#review-note").textContent = judged?.words ?? "";
  showNotes($("#review"), [...new Set([...doubts, ...(findings?.notes ?? [])])]);
  $("#graph").toggleAttribute("hidden", !findings);
  if (findings) showGraph(findings, ply, show);
  showHistory();
}

function showHistory() {
  const rows = frames.slice(1).map(({ last }, index) => {
    const judged = findings?.moves[index];
    const note = findings?.decisive === index + 1 ? "deciding move" : judged?.mistake ? `best ${judged.best}` : "";
    return html(
      "button",
      { "data-key": `${index}`, "aria-current": index === ply, onclick: () => show(index) },
      html("span", { class: "number" }, `${index + 1}`),
      icon(`penguin${LETTERS[frames[index].turn]}`),
      html("span", { class: "move" }, last),
      html("span", { class: "note" }, note),
      judged && html("span", { class: `margin ${judged.cost.kind}` }, judged.cost.text),
    );
  });
  refill($("#history"), rows);
  const row = rows[Math.min(ply, rows.length - 1)];
  if (row) $("#history").scrollTop = row.offsetTop - $("#history").clientHeight / 2 + row.offsetHeight / 2;
}

async function review(signal) {
  const summary = $("#review-summary");
  if (!findings) {
    const answer = await search("review", { record }, signal, ({ busy, reviewed = 0 }) => {
      summary.classList.add("working");
      summary.textContent = busy
        ? "Waiting for another review to finish…"
        : `Reviewing: ${reviewed} of ${frames.length - 1} moves…`;
    });
    if (!answer.done) return;
    findings = answer;
    store("findings", { record, findings });
  }
  summary.classList.remove("working");
  summary.textContent = findings.summary;
  show(ply);
}

function openFile(chosen) {
  if (!chosen) return;
  attempt(async () => {
    showProblem("");
    const { games, note } = await search("games", chosen, currentSignal());
    file = { games, note };
    store("file", file);
    go("review", { ...stateOf(games[0]), game: 0 });
  });
}

onPress($("#open"), () => $("#file").click());
$("#file").addEventListener("change", (event) => {
  openFile(event.target.files[0]);
  event.target.value = "";
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (event.dataTransfer.files.length > 0) event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});
$("#games").addEventListener("change", ({ target }) =>
  go("review", { ...stateOf(file.games[target.value]), game: target.value }),
);
onPress($("#review-save"), () => download("game.fish", record));
walkWithArrows($("#history"));

export const game = () =>
  opened && { position: opened.position, moves: list(opened.moves).slice(0, ply).join(), text: frames[ply].text };

function showPanel(fromFile) {
  for (const part of document.querySelectorAll(".reviewed")) part.hidden = !opened;
  $("#review-welcome").hidden = Boolean(opened);
  $("#open").classList.toggle("primary", !opened);
  $("#games-label").hidden = !fromFile || file.games.length < 2;
  $("#games").replaceChildren(
    ...file.games.map(({ title }, index) => html("option", { value: index }, `${index + 1}. ${title}`)),
  );
  $("#games").value = opened?.game;
  $("#file-note").textContent = fromFile ? file.note : "";
}

export async function enter(state, signal) {
  if (!state?.position) {
    opened = null;
    board.show({ ice: {}, penguins: [] });
    $("#scores").replaceChildren();
    return showPanel(false);
  }
  const { position, moves = "", at } = state;
  const question = { start: position, moves: list(moves), names: JSON.parse(state.names ?? "null") ?? undefined };
  const [answer, bare] = await Promise.all([ask("game", question, signal), ask("record", question, signal)]);
  const filed = file.games[Number(state.game)];
  const fromFile = filed?.position === position && filed.moves === moves;
  [opened, frames, record] = [state, answer.frames, fromFile ? filed.record : bare.text];
  doubts = fromFile ? filed.notes : answer.notes;
  const earlier = recall("findings");
  findings = earlier?.record === record ? earlier.findings : null;
  $("#review-summary").textContent = "";
  showPanel(fromFile);
  show(frames[Number(at)] ? Number(at) : 0);
  attempt(() => review(signal));
}
