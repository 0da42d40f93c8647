// Play: people and engine levels take turns.

import { go, list, recall, remember } from "./address.js";
import * as board from "./board.js";
import { $, LETTERS, download, enable, html, onPress, showNotes } from "./dom.js";
import { Picker } from "./picker.js";
import { showScores } from "./scores.js";
import { ask, attempt, currentSignal, moveOn, pause, search, showProblem } from "./server.js";

const PERSON = 0;
const SEAT_NAMES = ["Person", ...[1, 2, 3, 4, 5, 6, 7, 8].map((level) => `Engine level ${level}`)];
const ENGINE_PAUSE_MS = 700; // so that the eye can follow one slide before the next
const form = $("#new-game");

let frames = [];
const seats = [PERSON, 3, 3, 3];
let hint = null;

const now = () => frames.at(-1);
const moves = () => frames.slice(1).map((frame) => frame.last);
const names = () => now().scores.map((_, player) => SEAT_NAMES[seats[player]]);
const personToMove = () => !now().over && seats[now().turn] === PERSON;
const lastChoice = () => frames.slice(0, -1).findLastIndex((frame) => seats[frame.turn] === PERSON);

const picker = new Picker(play, (selected) => {
  const last = now().last?.includes("-") && !selected && !now().over && { move: now().last, kind: "trail" };
  return { arrows: [hint ? { move: hint, kind: "best" } : last].filter(Boolean) };
});

function play(move) {
  return attempt(async () => {
    showProblem("");
    // A mistyped move must not cancel anything, so the page moves on only once the server has accepted it.
    ({ frames } = await ask("game", { start: frames[0].text, moves: moves(), move }, currentSignal()));
    $("#typed").reset();
    show();
  });
}

function status() {
  const { over, result, turn, in_hand: inHand } = now();
  if (over) return result;
  if (!personToMove()) return `${LETTERS[turn]} is thinking…`;
  return `${LETTERS[turn]} to ${inHand[turn] ? "place a penguin" : "slide a penguin"}`;
}

function show() {
  const signal = moveOn();
  hint = null;
  remember("play", { position: frames[0].text, moves: moves().join(), seats: seats.join() });
  board.show(now());
  picker.offer(personToMove() ? now().moves : []);
  showScores(now(), names());
  $("#play-status").textContent = status();
  $("#play-status").classList.toggle("result", now().over);
  $("#play-news").textContent = now().news || (now().in_hand.some(Boolean) ? "Penguins start on one-fish floes." : "");
  enable($("#undo"), lastChoice() >= 0);
  enable($("#hint"), personToMove());
  enable($("#typed button"), personToMove());
  enable($("#play-review"), frames.length > 1);
  if (!now().over && !personToMove()) attempt(() => letEngineMove(signal));
}

async function letEngineMove(signal) {
  const question = { position: now().text, level: seats[now().turn] };
  const [{ move }] = await Promise.all([search("move", question, signal), pause(ENGINE_PAUSE_MS, signal)]);
  if (move) await play(move);
}

function showChoices() {
  form.even.disabled = form.rules.value !== "classic";
  const players = Math.max(now().scores.length, Number(form.players.value));
  const choices = seats.slice(0, players).map((seat, player) => {
    const select = html("select", {}, ...SEAT_NAMES.map((name, level) => html("option", { value: level }, name)));
    select.value = seat;
    select.addEventListener("change", () => {
      seats[player] = Number(select.value);
      show();
    });
    return html("label", {}, `Seat ${LETTERS[player]}`, select);
  });
  $("#seats").replaceChildren(...choices);
}

async function deal(signal) {
  const even = form.even.checked && !form.even.disabled;
  const options = { players: Number(form.players.value), rules: form.rules.value, even };
  return (await ask("deal", options, signal)).text;
}

onPress($("#undo"), () => {
  frames = frames.slice(0, lastChoice() + 1);
  showProblem("");
  show();
});

onPress($("#hint"), () =>
  attempt(async () => {
    enable($("#hint"), false);
    $("#play-news").textContent = "Looking for a good move…";
    const answer = await search("hint", { position: now().text }, currentSignal());
    hint = answer.move;
    $("#play-news").textContent = answer.words;
    picker.draw();
  }),
);

onPress($("#play-save"), () =>
  attempt(async () =>
    download("game.fish", (await ask("record", { start: frames[0].text, moves: moves(), names: names() })).text),
  ),
);

onPress($("#play-review"), () =>
  go("review", { position: frames[0].text, moves: moves().join(), names: JSON.stringify(names()) }),
);

$("#typed").addEventListener("submit", (event) => {
  event.preventDefault();
  if (personToMove()) play(event.target.move.value);
});

form.players.addEventListener("change", () => {
  if (form.players.value !== "2") form.rules.value = "classic";
  showChoices();
});

form.rules.addEventListener("change", () => {
  if (form.rules.value !== "classic") form.players.value = "2";
  showChoices();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    go("play", { position: await deal(currentSignal()), seats: seats.join() });
    scrollTo(0, 0);
  });
});

export const game = () => frames.length > 0 && { position: frames[0].text, moves: moves().join(), text: now().text };

export async function enter(state, signal) {
  const { position, moves: played, seats: given = recall("play")?.seats } = state ?? {};
  list(given)
    .slice(0, 4)
    .forEach((level, player) => {
      if (/^[0-8]$/.test(level)) seats[player] = Number(level);
    });
  const answer = await ask("game", { start: position ?? (await deal(signal)), moves: list(played) }, signal);
  ({ frames } = answer);
  showNotes($("#play"), answer.notes);
  form.players.value = now().scores.length;
  form.rules.value = now().rules;
  showChoices();
  show();
}
