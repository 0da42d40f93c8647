// Analyze: every move's margin as the search deepens, the best line, and the moves that led here.

import { push, remember, storage } from "./address.js";
import { isFinished, isProven, keep, kept, progressOf } from "./analyses.js";
import * as board from "./board.js";
import { ends } from "./cells.js";
import { $, LETTERS, enable, html, onPress, say, showNotes } from "./dom.js";
import { Game } from "./game.js";
import { ask, complain, isRunning, showProblem, start, stop } from "./jobs.js";
import { List } from "./list.js";
import { Picker } from "./picker.js";
import { Regions } from "./regions.js";
import { showScores } from "./scores.js";
import { stepper } from "./stepper.js";

const SECONDS = 10;
const LONGER_SECONDS = 60;
const TAB = Math.random().toString(36).slice(2); // under which the engine keeps its tables for the next analysis

let game = null;
let ply = 0;
let wanted = 0; // the ply that steps have asked for, while the moves that lead there are still being found
let candidates = [];
let why = null; // of the best move
let others = "selfish"; // or "combine": what is assumed of three or four players
let line = []; // the best one: as far as it is known, until the search has its own
let isLineProven = false; // then no other line, which could only be as good, takes its place

const now = () => game.frames[ply];
const isMany = () => now().scores.length > 2;
const isSelfish = () => isMany() && others === "selfish";
const redraw = () => $("#analyze").hidden || picker.draw();
const candidate = (move) => candidates.find((other) => other.move === move);
const staysProven = () => isLineProven || isProven(candidate(line[0])); // after its first move
const subject = () => `${now().text} ${isSelfish()}`;

function play(move) {
  wanted = ply;
  follow(candidate(move)?.line ?? [move], 1, isProven(candidate(move)));
}

const updateStepper = stepper($("#analyze-steps"), step);
const regions = new Regions(redraw);
const playedList = new List($("#played"), ({ key }) => goTo(Number(key)));
const lineList = new List($("#line"), (row) => follow(row.line, Number(row.key) + 1, row.proven));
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
    tags: { ...Object.fromEntries(offered.map(({ move, margin }) => [ends(move)[1], margin])), ...why?.chances },
  };
});

// Plays the first `steps` moves of `moves` from the position shown. `proven` says that the later ones are best play.
function follow(moves, steps, proven) {
  const taken = moves.slice(0, steps);
  // With more players, the next analysis is of another player's margin.
  const arrive = () => show(ply + steps, moves.slice(steps), proven && !isMany());
  showProblem("");
  if (taken.every((move, index) => move === game.moves[ply + index])) return arrive();
  const work = async (signal) => {
    const longer = await game.upTo(ply).play(taken, signal);
    if (ply < game.length) push("analyze", longer.state); // Back returns to the moves that these replace
    game = longer;
    arrive();
  };
  start("move", work, { refused: complain });
}

// Stepping goes through the moves played, and past their end along the best line.
function step(target) {
  if (target <= game.length) return goTo(target);
  wanted = target;
  showSteps();
  catchUp();
}

function goTo(target) {
  wanted = target;
  show(target);
}

function catchUp() {
  const steps = Math.min(wanted - ply, line.length);
  if (steps > 0 && !isRunning("move")) follow(line, steps, staysProven());
}

const showSteps = () => updateStepper(wanted, ply < game.length ? game.length : ply + line.length, !now().over);

function show(target, expected = [], proven = false) {
  stop("move", "analysis");
  [ply, candidates, line, why] = [target, [], expected, null];
  isLineProven = proven && line.length > 0;
  wanted = now().over ? ply : Math.max(wanted, ply);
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
  for (const button of ["#longer", "#stop"]) enable($(button), false);
  if (now().over) return;
  const known = kept.get(subject());
  if (known && isLineProven && known.candidates[0].move !== line[0]) kept.delete(subject());
  else if (known) showAnalysis(known);
  if (!isFinished(kept.get(subject()))) analyze(SECONDS);
  catchUp();
}

function analyze(seconds) {
  const halt = (words) => {
    if (candidates.length === 0) say($("#verdict"), "No answer yet");
    say($("#effort"), words);
  };
  enable($("#longer"), false);
  enable($("#stop"), true);
  const expected = isLineProven ? line[0] : game.moves[ply];
  const question = { position: now().text, seconds, coalition: !isSelfish(), tab: TAB, expected };
  const receive = (analysis) => {
    showAnalysis(analysis);
    catchUp();
  };
  start("analysis", async (signal) => receive(await ask("analyze", question, signal, receive)), {
    stalled: () => halt("Waiting for the server"),
    refused: halt,
  });
}

function showAnalysis(message) {
  const [analysis, finished] = [keep(subject(), message), isFinished(message)];
  say($("#effort"), progressOf(analysis), !finished);
  enable($("#longer"), finished && !analysis.proven && !analysis.exhausted);
  enable($("#stop"), !finished);
  if (!analysis.candidates) return finished && say($("#verdict"), "No answer yet");
  say($("#verdict"), analysis.verdict);
  ({ candidates, why } = analysis);
  say($("#why"), why.text);
  say($("#chances"), analysis.chances && `Chances: ${analysis.chances}`);
  if (!isLineProven) ({ line } = candidates[0]);
  else if (candidate(line[0])) candidate(line[0]).line = line;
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
  lineList.show(line.map((move, index) => ({ key: `${index}`, parts: [move], line, proven: staysProven() })));
  showSteps();
}

onPress($("#longer"), () => analyze(LONGER_SECONDS));
onPress($("#stop"), () => {
  stop("analysis");
  showAnalysis({ ...kept.get(subject()), halted: true });
});
$("#draw-why").addEventListener("change", redraw);
$("#others").addEventListener("change", ({ target }) => {
  others = target.value;
  storage.set("others", others);
  goTo(ply);
});

export const onBoard = () => ({ state: game.upTo(ply).state, text: game.textAt(ply) });

export async function enter(state, signal) {
  game = await Game.open(state?.position ? state : { position: (await ask("deal", {}, signal)).text }, signal);
  others = (state?.others ?? storage.get("others")) === "combine" ? "combine" : "selfish";
  showNotes($("#analyze"), game.notes);
  goTo(game.plyAt(state?.at, game.length));
}
