// Review: step through a recorded game beside what each move cost.

import { fitsInLink, remember, storage } from "./address.js";
import * as board from "./board.js";
import { $, LETTERS, download, enable, html, onPress, penguinIcon, say, showNotes } from "./dom.js";
import { showFile, upgraded } from "./files.js";
import { Game } from "./game.js";
import { showGraph } from "./graph.js";
import { ask, start } from "./jobs.js";
import { List } from "./list.js";
import { practise } from "./puzzles.js";
import { hideScores, showScores } from "./scores.js";
import { showStandings } from "./standings.js";
import { stepper } from "./stepper.js";

const MOST_CHARACTERS = 300_000; // of the reviews that are kept, so that a reload need not wait
const VERSION = 2; // of those reviews
const TOO_LONG = "this game’s comments or tags are too long for a link, so share its file; this tab keeps them";

let game = null;
let source = {}; // the file and the game's number in it
let ply = 0;
let record = ""; // as text
let findings = null;

const updateStepper = stepper($("#review-steps"), show);
const history = new List($("#history"), ({ key }) => show(Number(key)));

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
  const played = move && (!judged || judged.best !== move) && { move, kind: "played" };
  board.mark({ arrows: [played, judged && { move: judged.best, kind: "best" }].filter(Boolean), why: judged?.why });
  showScores(frame, game.details.names);
  updateStepper(ply, game.length);
  say(
    $("#review-move"),
    move ? `Move ${ply + 1}: ${LETTERS[frame.turn]} plays ${move}` : (frame.result ?? "The record ends here."),
  );
  say($("#review-note"), judged?.words ?? "");
  say($("#review-why"), judged?.why.text ?? "");
  const chance = !frame.over && findings?.margins[ply].chance;
  say($("#review-chance"), chance ? `Here ${findings.player}’s chance is ${chance}.` : "");
  $("#try-it").hidden = !judged?.puzzle;
  say($("#review-comment"), game.comment(ply + 1));
  showNotes($("#review"), [...game.notes, ...(findings?.notes ?? []), ...(fitsInLink(game.state) ? [] : [TOO_LONG])]);
  $("#graph").toggleAttribute("hidden", !findings);
  if (findings) showGraph(findings, ply, show);
  showHistory();
}

function showHistory() {
  const rows = game.moves.map((move, index) => {
    const judged = findings?.moves[index];
    const after = findings?.margins[index + 1];
    const notes = [
      findings?.decisive === index + 1 && "deciding move",
      judged?.mark,
      judged?.cost,
      judged?.decided && "already decided",
      game.comment(index + 1) && "comment",
    ];
    const parts = [
      html("span", { class: "number" }, `${index + 1}`),
      penguinIcon(game.frames[index].turn),
      html("span", { class: `move ${judged?.mark ?? ""}` }, move + (judged?.sign ?? "")),
      html("span", { class: "note" }, notes.filter(Boolean).join(", ")),
      after && html("span", { class: `margin ${after.kind}` }, after.text),
    ];
    return { key: `${index}`, current: index === ply, parts };
  });
  say($("#history-title"), findings ? `Moves, with ${findings.player}’s margin in fish after each` : "Moves");
  history.show(rows);
  history.reveal(`${Math.min(ply, game.length - 1)}`);
}

function showTags() {
  const { tags = {} } = game.details;
  const rows = Object.entries(tags).flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
  $("#tags").replaceChildren(...rows);
  say($("#game-comment"), game.comment(0));
}

async function review(signal) {
  record = await game.record(signal);
  findings = storage.get("reviews")?.find((kept) => kept.record === record && kept.version === VERSION)?.findings;
  if (!findings) {
    findings = await ask("review", { record }, signal, ({ busy, reviewed = 0 }) => {
      const words = busy ? "Waiting for another review to finish…" : `Reviewing: ${reviewed} of ${game.length} moves…`;
      say($("#review-summary"), words, true);
    });
    storage.keepRecent("reviews", { record, findings, version: VERSION }, MOST_CHARACTERS);
  }
  say($("#review-summary"), findings.summary);
  showStandings(findings, game, (target) => {
    show(target);
    $("#review .status").scrollIntoView({ block: "nearest" }); // on a phone it lies far above the standings
  });
  enable($("#review-save"), true);
  show(ply);
}

onPress($("#review-save"), () => download("game.fish", findings?.annotated ?? record));
onPress($("#try-it"), () => practise([findings.moves[ply].puzzle]));

export const onBoard = () => game && { state: game.upTo(ply).state, text: game.textAt(ply) };

export async function enter(given, signal) {
  const state = given?.position ? await upgraded(given, signal) : null;
  game = state && (await Game.open(state, signal));
  [record, findings] = ["", null];
  showStandings(null);
  enable($("#review-save"), false);
  for (const part of document.querySelectorAll(".reviewed")) part.hidden = !game;
  $("#review-welcome").hidden = Boolean(game);
  $("#open").classList.toggle("primary", !game);
  $("#paste").open = !game;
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
    refused: (words) => {
      say($("#review-summary"), `This game cannot be reviewed: ${words}`);
      enable($("#review-save"), Boolean(record));
    },
  });
}
