// Analyze: every move's margin as the search deepens, the best line, and the regions.

import { list, remember } from "./address.js";
import * as board from "./board.js";
import { $, LETTERS, count, enable, html, icon, onPress, refill, showNotes, walkWithArrows } from "./dom.js";
import { Picker } from "./picker.js";
import { showScores } from "./scores.js";
import { ask, attempt, moveOn, search } from "./server.js";
import { stepper } from "./stepper.js";

const SECONDS = 10;
const LONGER_SECONDS = 60;

let start = ""; // as it was given, so that its notes come back after a reload
let frames = [];
let ply = 0;
let candidates = [];
let owners = {};
let pointedMove = null;
let pointedRegion = null;
let pressing = false;

const now = () => frames[ply];
const moves = () => frames.slice(1).map((frame) => frame.last);
const bestLine = () => candidates[0]?.line ?? [];
const updateStepper = stepper($("#analyze-steps"), step);

const picker = new Picker(
  (move) => follow([move], 1),
  (selected) => {
    if (pointedRegion) return { lit: [...pointedRegion.penguins, ...pointedRegion.floes], route: pointedRegion.route };
    const move = pointedMove ?? candidates[0]?.move;
    const offered = candidates.filter((candidate) => board.ends(candidate.move)[0] === selected);
    return {
      arrows: move ? [{ move, kind: move === candidates[0]?.move ? "best" : "played" }] : [],
      tags: Object.fromEntries(offered.map(({ move, margin }) => [board.ends(move)[1], margin])),
    };
  },
);

// Puts `line` after the position shown, and goes `steps` moves into it.
function follow(line, steps) {
  attempt(async () => {
    const target = ply + steps;
    ({ frames } = await ask("game", { start, moves: [...moves().slice(0, ply), ...line] }, moveOn()));
    show(target);
  });
}

// Past the last move, stepping goes on along the best line.
function step(target) {
  if (target < frames.length) show(target);
  else if (ply < frames.length - 1) show(frames.length - 1);
  else follow(bestLine(), target - ply);
}

function show(target, seconds = SECONDS) {
  const signal = moveOn();
  ply = target;
  [candidates, owners, pointedMove, pointedRegion] = [[], {}, null, null];
  remember("analyze", { position: start, moves: moves().join(), at: ply < frames.length - 1 ? ply : undefined });
  board.show(now());
  picker.offer(now().moves);
  showScores(now());
  showCandidates();
  $("#candidates-title").textContent = `Moves, with ${LETTERS[now().turn]}’s margin in fish`;
  $("#candidates-card").hidden = $("#line-row").hidden = now().over;
  $("#regions-card").hidden = true;
  $("#verdict").textContent = now().over ? now().result : "Searching…";
  $("#effort").textContent = "";
  enable($("#longer"), false);
  if (now().over) return;
  attempt(() => search("analyze", { position: now().text, seconds }, signal, showAnalysis));
  if (!now().in_hand.some(Boolean))
    attempt(async () => showRegions(await search("regions", { position: now().text }, signal)));
}

function showAnalysis(analysis) {
  const { busy, done, stopped, proven } = analysis;
  const finished = done || stopped;
  const ending = proven
    ? "Every move is proven"
    : stopped
      ? "Stopped to give another page its turn"
      : done
        ? "Time is up"
        : "Searching";
  $("#effort").textContent = busy
    ? "Waiting for other searches to finish…"
    : [ending, analysis.effort].filter(Boolean).join(" · ");
  $("#effort").classList.toggle("working", !finished);
  enable($("#longer"), Boolean(finished && !proven));
  if (!analysis.candidates) return;
  if ($("#verdict").textContent !== analysis.verdict) $("#verdict").textContent = analysis.verdict;
  ({ candidates } = analysis);
  if (!pressing) showCandidates();
  picker.draw();
}

function pointing(point) {
  const set = (on) => () => {
    point(on);
    picker.draw();
  };
  return { onpointerenter: set(true), onfocus: set(true), onpointerleave: set(false), onblur: set(false) };
}

function showCandidates() {
  const rows = candidates.map(({ move, margin, note, line }) =>
    html(
      "button",
      { "data-key": move, onclick: () => follow(line, 1), ...pointing((on) => (pointedMove = on ? move : null)) },
      html("span", { class: "move" }, move),
      html("span", { class: `margin ${margin.kind}` }, margin.text),
      html("span", { class: "note" }, note),
    ),
  );
  refill($("#candidates"), rows);
  const line = bestLine();
  const chip = (move, index) =>
    html("button", { "data-key": `${index}`, onclick: () => follow(line, index + 1) }, move);
  refill($("#line"), line.map(chip));
  updateStepper(ply, ply < frames.length - 1 ? frames.length - 1 : ply + line.length);
}

function showRegions(answer) {
  owners = answer.owners;
  const rows = answer.regions.map((region, index) =>
    html(
      "button",
      { "data-key": `${index}`, ...pointing((on) => (pointedRegion = on ? region : null)) },
      html("span", { class: "owners" }, ...region.players.map((player) => icon(`penguin${LETTERS[player]}`))),
      html("span", {}, count(region.floes.length, "floe")),
      html("span", { class: "note" }, region.words),
    ),
  );
  refill($("#regions"), rows);
  $("#regions-card").hidden = rows.length === 0;
  tint();
}

function tint() {
  board.tint($("#tint").checked ? owners : {});
}

// A row that was replaced between press and release would lose its click.
$("#analyze").addEventListener(
  "pointerdown",
  (event) => (pressing = Boolean(event.target.closest("#candidates, #line"))),
);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    if (pressing) setTimeout(showCandidates);
    pressing = false;
  });
}

$("#tint").addEventListener("change", tint);
onPress($("#longer"), () => show(ply, LONGER_SECONDS));
for (const rows of ["#candidates", "#line", "#regions"]) walkWithArrows($(rows));

export const game = () =>
  frames.length > 0 && { position: start, moves: moves().slice(0, ply).join(), text: ply ? now().text : start };

export async function enter(state, signal) {
  const position = state?.position ?? (await ask("deal", {}, signal)).text;
  const answer = await ask("game", { start: position, moves: list(state?.moves) }, signal);
  [start, frames] = [position, answer.frames];
  showNotes($("#analyze"), answer.notes);
  show(frames[Number(state?.at)] ? Number(state.at) : frames.length - 1);
}
