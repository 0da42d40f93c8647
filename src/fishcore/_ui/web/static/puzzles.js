// Puzzles: find the one move that wins, and play it out against the best defence. A wrong move is refuted on the board.

import { go, remember, storage } from "./address.js";
import * as board from "./board.js";
import { ends } from "./cells.js";
import { USUAL_DEAL, dealFields, dealOptions } from "./dealing.js";
import { $, enable, onPress, say } from "./dom.js";
import { Refusal } from "./failures.js";
import { Game } from "./game.js";
import { ask, complain, isRunning, pause, showProblem, start, stop } from "./jobs.js";
import { Picker } from "./picker.js";
import { showScores } from "./scores.js";
import { stepper } from "./stepper.js";

const REPLY_MS = 900;
const form = $("#new-puzzle");
const choice = { grade: "easy", rules: "classic", ...USUAL_DEAL, ...storage.get("next-puzzle") };

let key = "";
let puzzle = null;
let task = "";
let game = null; // the moves that were right, with their answers, and then perhaps a wrong one with its refutation
let right = 0; // how many of them are of the first kind
let solved = false;
let ply = 0;
let help = null; // marks for the board

const isWrong = () => right < game.length;
const isAsked = () => ply === game.length && !isWrong() && !solved;
const question = (...moves) => ({ puzzle, moves: [...game.moves.slice(0, right), ...moves] });

// An address must not give the answer away at a glance.
const stateOf = ({ position, ...rest }) => ({ position, key: btoa(JSON.stringify(rest)) });

// `puzzles` are posed one after the other, before any new one.
export function practise(puzzles) {
  storage.setInTab("blunders", puzzles.map(stateOf));
  go("puzzles", stateOf(puzzles[0]));
}

function blundersLeft() {
  const blunders = storage.getInTab("blunders") ?? [];
  const index = blunders.findIndex((other) => other.position === game.start && other.key === key);
  return index < 0 ? [] : blunders.slice(index + 1);
}

const updateStepper = stepper($("#puzzle-steps"), (target) => {
  stop("replies");
  show(target);
});

const picker = new Picker(attempt, (selected) => {
  if (help && !selected) return help;
  const { last } = game.frames[ply];
  if (ply === 0) return { arrows: puzzle.played ? [{ move: puzzle.played, kind: "played" }] : [] };
  return { arrows: last.includes("-") && !selected ? [{ move: last, kind: "trail" }] : [] };
});

function whyNot() {
  if (isWrong()) return "This is what follows a wrong move. Press Try again.";
  if (solved) return "This puzzle is solved.";
  return isAsked() ? "" : "Go on to the last position first.";
}

const keep = (more) =>
  remember("puzzles", { ...game.state, key, right, solved: solved ? 1 : undefined, at: ply, ...more });

function show(target) {
  stop("move", "hint");
  [ply, help] = [target, null];
  keep();
  const frame = game.frames[ply];
  const names = frame.scores.map((_, player) => (player === game.frames[0].turn ? "You" : "Best defence"));
  board.show(frame);
  showScores(frame, names);
  picker.offer(frame, whyNot());
  updateStepper(ply, game.length);
  const status = solved ? "Solved!" : isWrong() ? `${game.moves[right]} is not it.` : right ? "Right. Go on." : task;
  say($("#puzzle-status"), isWrong() && frame.over ? `${status} ${frame.result}` : status);
  $("#puzzle-status").classList.toggle("result", solved);
  say($("#puzzle-help"), "");
  enable($("#retry"), game.length > 0);
  $("#retry").classList.toggle("primary", isWrong());
  $("#retry").textContent = isWrong() ? "Try again" : "Start again";
  for (const button of [$("#puzzle-hint"), $("#puzzle-answer")]) enable(button, isAsked());
}

function playReplies() {
  start("replies", async (signal) => {
    while (ply < game.length) {
      await pause(REPLY_MS, signal);
      show(ply + 1);
    }
  });
}

// Asks the server, with `words` on the screen for as long as that takes.
function wait(name, words, work) {
  if (isRunning(name)) return;
  const quiet = () => say($("#puzzle-help"), "");
  showProblem("");
  say($("#puzzle-help"), words, true);
  const refused = (problem) => {
    quiet();
    (name === "move" ? complain : showProblem)(problem);
  };
  start(name, work, { stalled: quiet, refused });
}

function attempt(move) {
  wait("move", "Judging the move…", async (signal) => {
    const found = await ask("attempt", question(move), signal);
    game = await game.play([move, ...found.replies], signal);
    if (found.correct) [right, solved] = [game.length, found.solved];
    stop("reason");
    say($("#puzzle-words"), found.text);
    show(ply + 1);
    playReplies();
  });
}

// What was said of the last move tried is not in the address, so it is asked for again.
function repeatReason() {
  const isOwn = (frame) => frame.turn === game.frames[0].turn;
  const tried = isWrong() ? right : game.frames.slice(0, right).findLastIndex(isOwn);
  if (tried < 0) return;
  const moves = game.moves.slice(0, tried + 1);
  start("reason", async (signal) => say($("#puzzle-words"), (await ask("attempt", { puzzle, moves }, signal)).text));
}

function askForHelp(whole) {
  wait("hint", "Looking…", async (signal) => {
    const why = await ask("answer", question(), signal);
    const [source, target] = ends(why.move);
    const nudge = source ? `Move the penguin on ${source}.` : `Look at row ${target[1]}.`;
    help = whole ? { arrows: [{ move: why.move, kind: "best" }], why } : source && { lit: [source] };
    say($("#puzzle-help"), whole ? why.text : nudge);
    keep({ help: whole ? "answer" : "hint" });
    picker.draw();
  });
}

async function compose(options, signal) {
  return stateOf((await ask("puzzle", { grade: choice.grade, ...options }, signal)).puzzle);
}

onPress($("#retry"), () => {
  stop("replies", "reason");
  if (!isWrong()) [right, solved] = [0, false];
  game = game.upTo(right);
  showProblem("");
  say($("#puzzle-words"), "");
  show(right);
});

onPress($("#puzzle-hint"), () => askForHelp(false));
onPress($("#puzzle-answer"), () => askForHelp(true));
onPress($("#next-blunder"), () => go("puzzles", blundersLeft()[0]));
onPress($("#new-puzzle button"), () => {
  wait("deal", "Making a puzzle…", async (signal) => go("puzzles", await compose(dealOptions(choice), signal)));
});

const showDeal = dealFields($("#puzzle-board"), choice, choose);

function choose(change) {
  Object.assign(choice, change);
  if (change) storage.set("next-puzzle", choice);
  for (const name of ["grade", "rules"]) form[name].value = choice[name];
  showDeal(choice, choice.rules);
}

for (const name of ["grade", "rules"])
  form[name].addEventListener("change", () => choose({ [name]: form[name].value }));
choose();

export const onBoard = () => ({ state: game.upTo(ply).state, text: game.textAt(ply) });

function puzzleOf(state) {
  try {
    return { ...JSON.parse(atob(state.key)), position: state.position };
  } catch {
    throw new Refusal("the link does not say which puzzle this is; it may have been cut short");
  }
}

// The first puzzle is on the usual board: another one could be refused, and would then leave no form to change it in.
export async function enter(given, signal) {
  const state = given?.position ? given : await compose({ rules: choice.rules }, signal);
  const posed = puzzleOf(state);
  ({ task } = await ask("puzzle", { puzzle: posed }, signal));
  game = await Game.open(state, signal);
  [key, puzzle, right] = [state.key, posed, game.plyAt(state.right, 0)];
  solved = Boolean(state.solved);
  say($("#puzzle-grade"), puzzle.played ? "A blunder from a reviewed game" : `Grade: ${puzzle.grade}`);
  say($("#puzzle-words"), "");
  $("#next-blunder").hidden = blundersLeft().length === 0;
  $("#next-blunder").textContent = `Next blunder (${blundersLeft().length} left)`;
  show(solved || isWrong() ? game.plyAt(state.at, game.length) : game.length);
  repeatReason();
  if (state.help && isAsked()) askForHelp(state.help === "answer");
}
