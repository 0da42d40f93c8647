// Review: step through a recorded game beside what each move cost.

import { fitsInLink, remember, storage } from "./address.js";
import * as board from "./board.js";
import { $, LETTERS, download, html, onPress, penguinIcon, say, showNotes } from "./dom.js";
import { showFile, upgraded } from "./files.js";
import { Game } from "./game.js";
import { showGraph } from "./graph.js";
import { start } from "./jobs.js";
import { List } from "./list.js";
import { hideScores, showScores } from "./scores.js";
import { search } from "./server.js";
import { stepper } from "./stepper.js";

const KEPT_REVIEWS = 5;
const TOO_LONG = "this game’s comments or tags are too long for a link, so share its file; this tab keeps them";

let game = null;
let source = {}; // the file and the game's number in it
let ply = 0;
let findings = null;

const updateStepper = stepper($("#review-steps"), show);
const history = new List($("#history"), (key) => show(Number(key)));

// A game that was stopped is over at its last position, whatever could still be played there.
function frameAt(index) {
  const stopped = index === game.length && game.result;
  return { ...game.frames[index], ...(stopped && { over: true, winners: game.details.winners, result: game.result }) };
}

// The board shows the position before a move, so that the move and the best one can both be drawn on it.
function show(target) {
  ply = target;
  const [frame, move, judged] = [frameAt(ply), game.moves[ply], findings?.moves[ply]];
  remember("review", { ...game.state, ...source, at: ply });
  board.show(frame);
  const played = move && (!judged || judged.mistake) && { move, kind: "played" };
  board.mark({ arrows: [played, judged && { move: judged.best, kind: "best" }].filter(Boolean) });
  showScores(frame, game.details.names);
  updateStepper(ply, game.length);
  say(
    $("#review-move"),
    move ? `Move ${ply + 1}: ${LETTERS[frame.turn]} plays ${move}` : (frame.result ?? "The record ends here."),
  );
  say($("#review-note"), judged?.words ?? "");
  say($("#review-comment"), game.details.comments?.[ply + 1] ?? "");
  showNotes($("#review"), [...game.notes, ...(findings?.notes ?? []), ...(fitsInLink(game.state) ? [] : [TOO_LONG])]);
  $("#graph").toggleAttribute("hidden", !findings);
  if (findings) showGraph(findings, ply, show);
  showHistory();
}

function showHistory() {
  const rows = game.moves.map((move, index) => {
    const judged = findings?.moves[index];
    const note = findings?.decisive === index + 1 ? "deciding move" : judged?.mistake ? `best ${judged.best}` : "";
    const parts = [
      html("span", { class: "number" }, `${index + 1}`),
      penguinIcon(game.frames[index].turn),
      html("span", { class: "move" }, move),
      html("span", { class: "note" }, note),
      judged && html("span", { class: `margin ${judged.cost.kind}` }, judged.cost.text),
    ];
    return { key: `${index}`, current: index === ply, parts };
  });
  history.show(rows);
  history.reveal(`${Math.min(ply, game.length - 1)}`);
}

function showTags() {
  const { tags = {}, comments = {} } = game.details;
  const rows = Object.entries(tags).flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
  $("#tags").replaceChildren(...rows);
  say($("#game-comment"), comments[0] ?? "");
}

async function review(signal) {
  const record = await game.record(signal);
  const earlier = storage.get("reviews") ?? [];
  findings = earlier.find((kept) => kept.record === record)?.findings;
  if (!findings) {
    findings = await search("review", { record }, signal, ({ busy, reviewed = 0 }) => {
      const words = busy ? "Waiting for another review to finish…" : `Reviewing: ${reviewed} of ${game.length} moves…`;
      say($("#review-summary"), words, true);
    });
    storage.set("reviews", [{ record, findings }, ...earlier].slice(0, KEPT_REVIEWS));
  }
  say($("#review-summary"), findings.summary);
  show(ply);
}

onPress($("#review-save"), () => {
  const saved = game;
  start("save", async (signal) => download("game.fish", await saved.record(signal)));
});

export const onBoard = () => game && { state: game.upTo(ply).state, text: game.textAt(ply) };

export async function enter(given, signal) {
  const state = given?.position ? await upgraded(given, signal) : null;
  game = state && (await Game.open(state, signal));
  findings = null;
  for (const part of document.querySelectorAll(".reviewed")) part.hidden = !game;
  $("#review-welcome").hidden = Boolean(game);
  $("#open").classList.toggle("primary", !game);
  showFile(state);
  if (!game) {
    board.clear();
    return hideScores();
  }
  source = { file: state.file, game: state.game };
  say($("#review-summary"), "");
  showTags();
  show(game.plyAt(state.at, 0));
  start("review", review, {
    stalled: () => say($("#review-summary"), "The review waits for the server."),
    refused: (words) => say($("#review-summary"), `This game cannot be reviewed: ${words}`),
  });
}
