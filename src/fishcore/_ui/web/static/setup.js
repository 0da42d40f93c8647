// Set up: paint a board or paste its text. The server says whether it is a position, and what looks like a slip.

import { go, remember } from "./address.js";
import * as board from "./board.js";
import { $, LETTERS, enable, html, icon, onPress, showNotes } from "./dom.js";
import { COUNTS, OUTSIDE, draftFrom, draftOf, emptyDraft, textOf } from "./draft.js";
import { ask, attempt, currentSignal, moveOn, pause } from "./server.js";

const WATER = "0";
const BRUSHES = [..."1234", WATER, ...LETTERS];
const COUNT_NAMES = { fish: "Fish taken by", floes: "Floes taken by", place: "Penguins in hand of" };
const QUIET_MS = 150; // a drag or a typed word is checked once, at its end
const facts = $("#facts");

let draft = emptyDraft();
let text = "";
let unused = null; // the text of an edit that has not been analyzed or played yet

const brush = () => $("#brushes :checked").value;

function paint(cell, colour) {
  const owner = board.ownerOf(draft, cell);
  const player = LETTERS.indexOf(colour);
  if (owner >= 0 && (player >= 0 || colour === WATER))
    draft.penguins[owner] = draft.penguins[owner].filter((other) => other !== cell);
  if (colour === WATER) delete draft.ice[cell];
  else if (player < 0) draft.ice[cell] = Number(colour);
  else {
    draft.ice[cell] ??= 1;
    if (player !== owner) draft.penguins[player].push(cell);
    draft.players = Math.max(draft.players, player + 1);
  }
  edited();
}

// Typing goes through the board in reading order, past the cells that the boxed game leaves empty.
function type(key, cell) {
  const typed = key === "." ? WATER : key.toUpperCase();
  if (key !== "Backspace" && !BRUSHES.includes(typed)) return false;
  if (key !== "Backspace") paint(cell, typed);
  if (LETTERS.includes(typed)) return true;
  const skipped = [OUTSIDE[8], OUTSIDE[7]].find((cells) => cells.every((other) => !draft.ice[other])) ?? [];
  const order = board.CELLS.filter((other) => other === cell || !skipped.includes(other));
  board.focus(order[order.indexOf(cell) + (key === "Backspace" ? -1 : 1)]);
  return true;
}

function edited() {
  text = unused = $("#text").value = textOf(draft);
  showDraft();
  attempt(() => check(QUIET_MS));
}

function showDraft() {
  board.show(draft);
  facts.players.value = draft.players;
  facts.rules.value = draft.rules;
  facts.turn.value = draft.turn;
  facts.querySelectorAll("tbody tr").forEach((row, player) => {
    row.hidden = player >= draft.players;
    for (const name of COUNTS) {
      const input = facts[`${name}${player}`];
      if (input !== document.activeElement) input.value = draft[name][player];
    }
  });
  const floes = Object.values(draft.ice);
  const [ones, twos, threes] = [1, 2, 3].map((fish) => floes.filter((other) => other === fish).length);
  $("#stock").textContent =
    `Floes with one, two and three fish: ${ones}, ${twos} and ${threes}. The box has 30, 20 and 10.`;
}

async function check(delay) {
  const signal = moveOn();
  await pause(delay, signal);
  remember("setup", { position: text });
  const own = draftFrom(text);
  let [answer, problem] = [null, ""];
  try {
    answer = await ask("game", { start: text, moves: [] }, signal);
  } catch (error) {
    signal.throwIfAborted();
    problem = error.message;
  }
  if (text !== textOf(draft) && (own || answer)) {
    draft = own ?? draftOf(answer.frames[0]);
    showDraft();
  }
  $("#setup-problem").textContent = problem;
  showNotes($("#setup"), answer?.notes ?? []);
  for (const button of [$("#setup-analyze"), $("#setup .play-from-here")]) enable(button, !problem);
}

function replace(ice) {
  draft = { ...emptyDraft(draft.players, draft.rules), ice };
  edited();
}

for (const name of BRUSHES) {
  const penguin = LETTERS.includes(name);
  const label = penguin ? `Penguin ${name}` : name === WATER ? "Water" : `${name} fish`;
  const picture = penguin ? icon("floe", `penguin${name}`) : name === WATER ? icon("hex") : icon("floe", `fish${name}`);
  const input = html("input", {
    type: "radio",
    name: "brush",
    value: name,
    "aria-label": label,
    checked: name === "2" && "",
  });
  $("#brushes").append(html("label", { title: label }, input, picture));
}

[...LETTERS].forEach((letter, player) => {
  const turn = html("input", { type: "radio", name: "turn", value: player, "aria-label": `${letter} to move` });
  const inputs = COUNTS.map((name) => {
    const limits = { type: "number", min: 0, max: 256, inputmode: "numeric", placeholder: "–" };
    return html(
      "td",
      {},
      html("input", { ...limits, name: `${name}${player}`, "aria-label": `${COUNT_NAMES[name]} ${letter}` }),
    );
  });
  facts
    .querySelector("tbody")
    .append(
      html("tr", {}, html("td", {}, html("label", { class: "check" }, turn, icon(`penguin${letter}`))), ...inputs),
    );
});

facts.addEventListener("submit", (event) => event.preventDefault());
facts.addEventListener("input", () => {
  draft.players = Number(facts.players.value);
  draft.rules = facts.rules.value;
  draft.turn = facts.turn.value < draft.players ? Number(facts.turn.value) : 0;
  draft.penguins = draft.penguins.map((cells, player) => (player < draft.players ? cells : []));
  for (const name of COUNTS) draft[name] = draft[name].map((_, player) => facts[`${name}${player}`].value);
  edited();
});

$("#text").addEventListener("input", (event) => {
  text = unused = event.target.value;
  attempt(() => check(QUIET_MS));
});

for (const firstRow of [8, 7]) {
  onPress($(`#fill-${firstRow}`), () => {
    const cells = board.CELLS.filter((cell) => !OUTSIDE[firstRow].includes(cell));
    replace(Object.fromEntries(cells.map((cell) => [cell, 1])));
    board.focus(cells[0]);
  });
}

onPress($("#clear"), () => replace({}));

onPress($("#shuffle"), () =>
  attempt(async () =>
    replace((await ask("deal", { players: draft.players, rules: draft.rules }, currentSignal())).ice),
  ),
);

onPress($("#copy"), async () => {
  $("#text").select();
  // The clipboard interface is not offered to a page that was opened over the network.
  await (navigator.clipboard?.writeText(text) ?? Promise.reject()).catch(() => document.execCommand("copy"));
  $("#copy").textContent = "Copied";
  setTimeout(() => ($("#copy").textContent = "Copy"), 1500);
});

onPress($("#setup-analyze"), () => go("analyze", { position: text }));

export const game = () => text !== "" && { position: text, text };

// Says that another view has opened `position`.
export function noteUse(position) {
  if (position === unused) unused = null;
}

export const hasUnusedEdit = () => unused !== null;

export async function enter(state, signal) {
  text = $("#text").value = state?.position ?? (await ask("deal", {}, signal)).text;
  $("#scores").replaceChildren();
  board.listen({
    choose: (cell) => paint(cell, brush()),
    stroke: (cell, first) => (first || !LETTERS.includes(brush())) && paint(cell, brush()),
    key: type,
  });
  showDraft();
  await check(0);
}
