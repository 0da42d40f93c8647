// Play: people and engine levels take turns.

import { go, list, push, remember, storage } from "./address.js";
import * as board from "./board.js";
import { $, LETTERS, download, enable, onPress, say, showNotes, toBoard } from "./dom.js";
import { Game } from "./game.js";
import { ask, complain, isRunning, pause, showProblem, start, stop } from "./jobs.js";
import { nextDeal, nextSeats, suggest } from "./next-game.js";
import { Picker } from "./picker.js";
import { showScores } from "./scores.js";
import { PERSON, isSeat, seatMenu, seatName, seatNamed } from "./seats.js";

const ENGINE_PAUSE_MS = 700; // so that the eye can follow one slide before the next
const typed = $("#typed").move;

let game = null;
let hint = null;

const seats = () => list(game.seats);
const names = () => seats().map((seat, player) => game.details.names?.[player] || seatName(seat));
const isPersons = (frame) => !frame.over && seats()[frame.turn] === PERSON;
const lastChoice = () => game.frames.slice(0, -1).findLastIndex(isPersons);

const picker = new Picker(play, (selected) => {
  const { last, over } = game.last;
  if (hint) return { arrows: [{ move: hint.move, kind: "best" }], why: hint.why };
  return { arrows: last?.includes("-") && !selected && !over ? [{ move: last, kind: "trail" }] : [] };
});

function play(move, played = () => {}) {
  if (isRunning("move")) return;
  showProblem("");
  const work = async (signal) => {
    game = await game.play([move], signal);
    storage.set("played", true);
    played();
    show();
  };
  start("move", work, { refused: complain });
}

function status() {
  const { over, result, turn, in_hand: inHand } = game.last;
  if (over) return result;
  if (!isPersons(game.last)) return `${LETTERS[turn]} is thinking…`;
  return `${LETTERS[turn]} to ${inHand[turn] ? "place a penguin" : "slide a penguin"}`;
}

// Each player is told the goal at their first move, and how to move at their first placement and their first slide.
function prompt() {
  const { turn, in_hand: inHand } = game.last;
  const earlier = game.frames.slice(0, -1).filter((frame) => frame.turn === turn);
  const placing = inHand[turn] > 0;
  if (!isPersons(game.last) || earlier.some((frame) => frame.in_hand[turn] > 0 === placing)) return "";
  const how = placing
    ? "Click a lit floe: penguins start on one fish."
    : "Click a penguin and then a lit floe, or drag it.";
  return earlier.length > 0 ? how : `Most fish wins. ${how}`;
}

// All that has happened since a person moved, that move included. Once the engines play on by themselves, that is
// their last round and every move that left somebody stuck.
function news() {
  const { frames, length } = game;
  const matters = (frame, ply) => ply > length - seats().length || frame.stuck.length > frames[ply - 1].stuck.length;
  const recent = frames.filter((frame, ply) => ply > Math.max(lastChoice(), 0) && matters(frame, ply));
  return recent.map((frame) => frame.news).join(" ");
}

function show() {
  const now = game.last;
  stop("move", "engine", "hint");
  remember("play", game.state);
  hint = null;
  board.show(now);
  picker.offer(now, now.over || isPersons(now) ? undefined : "Wait for the engine’s move.");
  showScores(now, names());
  say($("#play-status"), status());
  $("#play-status").classList.toggle("result", now.over);
  say($("#play-prompt"), prompt());
  say($("#play-news"), news());
  say($("#play-hint"), "");
  $("#change-seats").hidden = $("#typed").hidden = now.over;
  $("#rematches").hidden = !now.over || game.length === 0;
  enable($("#undo"), lastChoice() >= 0);
  enable($("#hint"), isPersons(now));
  enable($("#typed button"), isPersons(now));
  enable($("#play-review"), game.length > 0);
  if (!now.over && !isPersons(now)) letEngineMove();
}

function letEngineMove() {
  const { text, turn } = game.last;
  const level = Number(seats()[turn]) || seats()[turn];
  const halt = (words) => say($("#play-status"), `${LETTERS[turn]} ${words}`);
  const work = async (signal) => {
    const answer = ask("move", { position: text, level }, signal);
    const [{ move }] = await Promise.all([answer, pause(ENGINE_PAUSE_MS, signal)]);
    game = await game.play([move], signal);
    show();
  };
  start("engine", work, {
    stalled: () => halt("waits for the server"),
    refused: (words) => halt(`cannot move: ${words}`),
  });
}

function reseat(player, seat) {
  game.handOver(player, names()[player]);
  game.seats = seats().with(player, seat).join();
  game.details.names &&= game.details.names.with(player, "");
  show();
}

// `given` are the seats of an address. Without them the game's names say who plays, or else the next game's seats.
function begin(opened, given = []) {
  game = opened.upTo(opened.length);
  const seatOf = (_, player) =>
    isSeat(given[player]) ? given[player] : (seatNamed(game.details.names?.[player]) ?? nextSeats()[player]);
  game.seats = game.last.scores.map(seatOf).join();
  // Nobody knows who made the moves of a game that comes without names or seats.
  for (const player of seats().keys()) if (!given[player] && !game.details.names?.[player]) game.handOver(player, "");
  suggest(game.last, seats());
  $("#own-seats").replaceChildren(
    ...seats().map((seat, player) => seatMenu(`${LETTERS[player]} is played by`, seat, (to) => reseat(player, to))),
  );
  showNotes($("#play"), game.notes);
  show();
}

async function deal(signal) {
  const frame = await ask("deal", nextDeal(), signal);
  return new Game(frame.text, { frames: [frame] });
}

onPress($("#undo"), () => {
  game = game.upTo(lastChoice());
  showProblem("");
  show();
});

onPress($("#hint"), () => {
  if (isRunning("hint")) return;
  say($("#play-hint"), "Looking for a good move…", true);
  const work = async (signal) => {
    hint = await ask("hint", { position: game.last.text }, signal);
    say($("#play-hint"), `${hint.words} ${hint.why.text}`);
    picker.draw();
  };
  start("hint", work, { stalled: () => say($("#play-hint"), ""), refused: (words) => say($("#play-hint"), words) });
});

onPress($("#play-save"), () => {
  const [saved, details] = [game, { names: names() }];
  start("save", async (signal) => download("game.fish", await saved.record(signal, details)));
});

onPress($("#play-review"), () => go("review", { ...game.state, names: JSON.stringify(names()) }));

$("#typed").addEventListener("submit", () => {
  const move = typed.value;
  if (isPersons(game.last)) play(move, () => typed.value === move && (typed.value = ""));
});

function beginAnew(next, chosen) {
  push("play", next.state);
  showProblem("");
  begin(next, chosen);
  toBoard();
}

onPress($("#new-game button"), () => {
  if (isRunning("deal")) return;
  const chosen = nextSeats();
  start("deal", async (signal) => beginAnew(await deal(signal), chosen));
});

// Each player moves on by `shift` seats. The comments and tags were those of the game before.
function rematch(shift) {
  const moved = (items) => items.map((_, seat) => items.at(seat - shift));
  const details = game.details.names ? { names: moved(game.details.names) } : {};
  beginAnew(new Game(game.start, { frames: [game.frames[0]], notes: game.notes, details }), moved(seats()));
}

onPress($("#rematch"), () => rematch(0));
onPress($("#swap"), () => rematch(1));

$("#rules").open = !storage.get("played");

export const onBoard = () => ({ state: game.state, text: game.textAt(game.length) });

export async function enter(state, signal) {
  begin(state?.position ? await Game.open(state, signal) : await deal(signal), list(state?.seats));
}
