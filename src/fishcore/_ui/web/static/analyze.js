// Analyze: every move's margin as the search deepens, the best line, and the moves that led here.

import { push, remember, storage } from "./address.js";
import * as board from "./board.js";
import { ends } from "./cells.js";
import { $, LETTERS, enable, html, onPress, say, showNotes } from "./dom.js";
import { Game } from "./game.js";
import { showProblem, start, stop } from "./jobs.js";
import { List } from "./list.js";
import { Picker } from "./picker.js";
import { Regions } from "./regions.js";
import { showScores } from "./scores.js";
import { ask, search } from "./server.js";
import { stepper } from "./stepper.js";

const SECONDS = 10;
const LONGER_SECONDS = 60;

let game = null;
let ply = 0;
let candidates = [];
let why = null; // of the best move
let others = "combine"; // or "selfish": what is assumed of three or four players
let line = []; // the best one: as far as it is known, until the search has its own

const now = () => game.frames[ply];
const isMany = () => now().scores.length > 2;
const isSelfish = () => isMany() && others === "selfish";
const redraw = () => $("#analyze").hidden || picker.draw();
const candidate = (move) => candidates.find((other) => other.move === move);
const play = (move) => follow(candidate(move)?.line ?? [move], 1);

const updateStepper = stepper($("#analyze-steps"), step);
const regions = new Regions(redraw);
const playedList = new List($("#played"), ({ key }) => show(Number(key)));
const lineList = new List($("#line"), (row) => follow(row.line, Number(row.key) + 1));
const candidateList = new List($("#candidates"), ({ key }) => play(key), redraw);

const picker = new Picker(play, (selected) => {
  if (regions.marks && !selected) return regions.marks;
  const other = candidate(candidateList.pointed)?.move ?? game.moves[ply];
  const offered = candidates.filter(({ move }) => ends(move)[0] === selected);
  return {
    arrows: [
      other && other !== line[0] && { move: other, kind: "played" },
      line[0] && { move: line[0], kind: "best" },
    ].filter(Boolean),
    why: $("#draw-why").checked && !selected && why,
    tags: Object.fromEntries(offered.map(({ move, margin }) => [ends(move)[1], margin])),
  };
});

// Plays the first `steps` moves of `moves` from the position shown.
function follow(moves, steps) {
  const [taken, rest] = [moves.slice(0, steps), moves.slice(steps)];
  showProblem("");
  if (taken.every((move, index) => move === game.moves[ply + index])) return show(ply + steps, rest);
  start("move", async (signal) => {
    const longer = await game.upTo(ply).play(taken, signal);
    if (ply < game.length) push("analyze", longer.state); // Back returns to the moves that these replace
    game = longer;
    show(game.length, rest);
  });
}

// Stepping goes through the moves played, and past their end along the best line.
function step(target) {
  if (target <= game.length) show(target);
  else follow(line, target - ply);
}

function show(target, expected = []) {
  stop("move", "analysis");
  [ply, candidates, line, why] = [target, [], expected, null];
  remember("analyze", {
    ...game.state,
    at: ply < game.length ? ply : undefined,
    others: isMany() ? others : undefined,
  });
  board.show(now());
  showScores(now(), game.details.names);
  regions.seek(now());
  picker.offer(now());
  showPlayed();
  showCandidates();
  const basis = isSelfish()
    ? "chance if everyone plays for themselves"
    : `margin in fish${isMany() ? " if the others combine" : ""}`;
  $("#candidates-title").textContent = `Moves, with ${LETTERS[now().turn]}’s ${basis}`;
  $("#others").hidden = !isMany();
  $(`#others [value=${others}]`).checked = true;
  for (const part of ["#why", "#chances"]) say($(part), "");
  $("#candidates-card").hidden = $("#why-card").hidden = now().over;
  say($("#verdict"), now().over ? now().result : "Searching…");
  say($("#effort"), "");
  enable($("#longer"), false);
  if (!now().over) analyze(SECONDS);
}

function analyze(seconds) {
  const halt = (words) => {
    if (candidates.length === 0) say($("#verdict"), "No answer yet");
    say($("#effort"), words);
  };
  enable($("#longer"), false);
  const question = { position: now().text, seconds, coalition: !isSelfish() };
  start("analysis", (signal) => search("analyze", question, signal, showAnalysis), {
    stalled: () => halt("Waiting for the server"),
    refused: halt,
  });
}

function progressOf({ busy, done, stopped, proven, testing, effort }) {
  if (busy) return "Waiting for other searches to finish…";
  const states = [
    [proven, "Every move is proven"],
    [stopped, "Stopped to give another page its turn"],
    [done, "Time is up"],
    [true, testing || "Searching"],
  ];
  return [states.find(([holds]) => holds)[1], effort].filter(Boolean).join(" · ");
}

function showAnalysis(analysis) {
  const finished = Boolean(analysis.done || analysis.stopped);
  say($("#effort"), progressOf(analysis), !finished);
  enable($("#longer"), finished && !analysis.proven);
  if (!analysis.candidates) return finished && candidates.length === 0 && say($("#verdict"), "No answer yet");
  say($("#verdict"), analysis.verdict);
  ({ candidates, why } = analysis);
  say($("#why"), why.text);
  say($("#chances"), analysis.chances && `Chances: ${analysis.chances}`);
  ({ line } = candidates[0]);
  showCandidates();
  picker.draw();
}

function showPlayed() {
  const labels = ["Start", ...game.moves.map((move, index) => `${index + 1}. ${move}`)];
  playedList.show(labels.map((label, index) => ({ key: `${index}`, parts: [label], current: index === ply })));
  playedList.reveal(`${ply}`);
}

function showCandidates() {
  const rows = candidates.map(({ move, margin, note, line: [, ...rest] }) => ({
    key: move,
    parts: [
      html("span", { class: "move" }, move),
      html("span", { class: `margin ${margin.kind}` }, margin.text),
      html("span", { class: "note" }, note),
      html("span", { class: "rest" }, rest.join(" ")),
    ],
  }));
  candidateList.show(rows);
  lineList.show(line.map((move, index) => ({ key: `${index}`, parts: [move], line })));
  updateStepper(ply, ply < game.length ? game.length : ply + line.length);
}

onPress($("#longer"), () => analyze(LONGER_SECONDS));
$("#draw-why").addEventListener("change", redraw);
$("#others").addEventListener("change", ({ target }) => {
  others = target.value;
  storage.set("others", others);
  show(ply);
});

export const onBoard = () => ({ state: game.upTo(ply).state, text: game.textAt(ply) });

export async function enter(state, signal) {
  game = await Game.open(state?.position ? state : { position: (await ask("deal", {}, signal)).text }, signal);
  others = (state?.others ?? storage.get("others")) === "selfish" ? "selfish" : "combine";
  showNotes($("#analyze"), game.notes);
  show(game.plyAt(state?.at, game.length));
}
