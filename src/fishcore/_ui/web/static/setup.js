// Set up: paint a board or paste its text. The board shows what was entered, never what the rules make of it. The
// server only says whether it is a position, and what looks like a slip.

import { go, remember } from "./address.js";
import * as board from "./board.js";
import { CELLS, cellsOf } from "./cells.js";
import { $, LETTERS, enable, isTextField, onPress, say, showNotes } from "./dom.js";
import { OUTSIDE, WATER, badCount, emptyDraft, inPlay, paint, textOf } from "./draft.js";
import * as entries from "./entries.js";
import { listen } from "./gestures.js";
import { ask, pause, showProblem, start, stop } from "./jobs.js";
import { hideScores } from "./scores.js";
import { BRUSHES, brush, newBoard, onEdit, showFields } from "./setup-form.js";

const QUIET_MS = 150; // a drag or a typed word is checked once, at its end
const UNREADABLE =
  "The text cannot be read, so its board cannot be changed yet. Correct the text, or press Undo or Clear.";

let shown = emptyDraft();
let unreadable = false;
let shownEntry = null;
let waiting = []; // changes made to it while the server was still reading its text
let stroke = null;
let typing = null;
let offered = null; // the text of the board in the view that the person came from

function enableOnward(on) {
  for (const button of document.querySelectorAll("#setup .onward")) enable(button, on);
}

function record(entry, group) {
  entries.add({ unused: true, draft: null, ...entry }, group);
  show(QUIET_MS);
}

function edit(change, group = null) {
  const { draft: before } = entries.current();
  if (unreadable) {
    showFields(shown);
    return showProblem(UNREADABLE);
  }
  if (!before) {
    waiting.push([change, group]);
    return enableOnward(false);
  }
  const draft = structuredClone(before);
  change(draft);
  if (JSON.stringify(draft) !== JSON.stringify(before)) record({ text: textOf(draft), draft }, group);
}

// Begins afresh with the same players and rules, and with the parts of a draft that are `given`.
function replace(given) {
  const draft = { ...emptyDraft({ ...shown, size: newBoard(shown).size }), ...given };
  record({ text: textOf(draft), draft });
}

// Typing goes through the board in reading order, past the cells that the boxed game leaves empty.
function type(key, cell) {
  const typed = [".", "-"].includes(key) ? WATER : key.toUpperCase();
  if (key !== "Backspace" && !BRUSHES.includes(typed)) return false;
  if (key !== "Backspace") edit((draft) => paint(draft, cell, typed));
  if (LETTERS.includes(typed)) return true;
  const cells = cellsOf(shown.size);
  const outlines = cells.length === 64 ? [OUTSIDE[8], OUTSIDE[7]] : [];
  const skipped = outlines.find((outside) => outside.every((other) => !shown.ice[other])) ?? [];
  const order = cells.filter((other) => other === cell || !skipped.includes(other));
  board.focus(order[order.indexOf(cell) + (key === "Backspace" ? -1 : 1)]);
  return true;
}

function dab(cell, first) {
  const chosen = brush();
  if (first) stroke = {};
  if (first || !LETTERS.includes(chosen)) edit((draft) => paint(draft, cell, chosen), stroke);
}

function showDraft(draft) {
  shown = draft;
  board.show(inPlay(draft));
  showFields(draft);
}

function show(delay = 0) {
  if (shownEntry !== entries.current()) [shownEntry, waiting] = [entries.current(), []];
  const { text, draft } = shownEntry;
  unreadable = false;
  stop("deal");
  showProblem("");
  remember("setup", { position: text });
  if ($("#text").value !== text) $("#text").value = text;
  if (draft) showDraft(draft);
  enable($("#setup-undo"), entries.canStep(-1));
  enable($("#setup-redo"), entries.canStep(1));
  $("#take-over").hidden = offered === null || offered === text;
  enableOnward(onBoard() !== null && waiting.length === 0);
  const work = async (signal) => {
    await pause(delay, signal);
    showVerdict(await ask("board", { text }, signal));
  };
  start("check", work, { refused: (fault) => showVerdict({ fault, notes: [] }) });
}

function showVerdict({ draft: read, fault, notes }) {
  if (read && !entries.current().draft) entries.amend({ draft: read });
  const { draft } = entries.current();
  unreadable = !draft;
  showDraft(draft ?? emptyDraft(shown));
  const resting = [...LETTERS].filter((_, player) => player >= shown.players && shown.penguins[player].length > 0);
  const restingNotes = resting.map((letter) => `${letter}’s penguins are set aside, and come back with more players`);
  say($("#setup-problem"), badCount(shown)?.words ?? fault ?? "");
  showNotes($("#setup"), [...notes, ...restingNotes]);
  enableOnward(!fault);
  for (const change of waiting.splice(0)) edit(...change);
}

function step(steps) {
  if (!entries.canStep(steps)) return;
  entries.step(steps);
  show();
}

onEdit(edit);

// Single keys at a stretch are one step to undo, and anything pasted or cut is a step of its own.
$("#text").addEventListener("input", ({ target: { value: text } }) => {
  const before = entries.current().text;
  const oneKey = Math.abs(text.length - before.length) === 1;
  typing = oneKey ? (typing ?? {}) : null;
  record({ text }, typing);
});

for (const firstRow of [8, 7]) {
  onPress($(`#fill-${firstRow}`), () => {
    const { size } = newBoard(shown);
    const cells = size ? cellsOf(size) : CELLS.filter((cell) => !OUTSIDE[firstRow].includes(cell));
    const { turn, fish, floes } = shown;
    replace({ ice: Object.fromEntries(cells.map((cell) => [cell, 1])), turn, fish, floes });
    board.focus(cells[0]);
  });
}

onPress($("#clear"), () => replace({}));

onPress($("#shuffle"), () =>
  start("deal", async (signal) => {
    const options = newBoard(shown);
    const { ice, in_hand: inHand } = await ask("deal", options, signal);
    replace({ ice, place: [...LETTERS].map((_, player) => String((options.penguins && inHand[player]) || "")) });
  }),
);

onPress($("#setup-undo"), () => step(-1));
onPress($("#setup-redo"), () => step(1));
addEventListener("keydown", (event) => {
  if ($("#setup").hidden || !(event.ctrlKey || event.metaKey) || isTextField(event.target)) return;
  const steps = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()];
  if (!steps) return;
  event.preventDefault();
  step(steps);
});

onPress($("#take-over"), () => record({ text: offered, unused: false }));

onPress($("#copy"), async () => {
  $("#text").select();
  // The clipboard interface is not offered to a page that was opened over the network.
  await (navigator.clipboard?.writeText($("#text").value) ?? Promise.reject()).catch(() =>
    document.execCommand("copy"),
  );
  $("#copy").textContent = "Copied";
  setTimeout(() => ($("#copy").textContent = "Copy"), 1500);
});

onPress($("#setup-analyze"), () => go("analyze", onBoard().state));

const known = (text) => ({ text, draft: entries.withText(text)?.draft ?? null });

// Set up takes over the board of the view that the person comes from, unless their own is still waiting to be used.
// Gives the state to open it with.
export function takeOver(text) {
  const entry = entries.current();
  offered = entry?.unused ? (text ?? null) : null;
  if (text && !entry?.unused && text !== entry?.text) entries.add({ ...known(text), unused: false });
  return entries.current() ? { position: entries.current().text } : null;
}

// Says that another view has opened `text`.
export function noteUse(text) {
  if (entries.current()?.unused && entries.current().text === text) entries.amend({ unused: false });
}

export function onBoard() {
  const { text } = entries.current();
  return text.trim() ? { state: { position: text }, text } : null;
}

export async function enter(state, signal) {
  const given = state?.position ?? entries.current()?.text;
  const text = given ?? (await ask("deal", {}, signal)).text;
  if (text !== entries.current()?.text) entries.add({ ...known(text), unused: given !== undefined });
  hideScores();
  listen({ choose: (cell) => dab(cell, true), stroke: dab, key: type });
  showDraft(entries.current().draft ?? emptyDraft());
  showNotes($("#setup"), []);
  say($("#setup-problem"), "");
  show();
}
