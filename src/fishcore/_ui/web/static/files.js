// Opens files and pasted texts of games for Review, and keeps the last few so that their other games can be chosen.

import { go, storage } from "./address.js";
import { $, html, onChoice, onPress } from "./dom.js";
import { stateOf } from "./game.js";
import { ask, showProblem, start } from "./jobs.js";

const MOST_CHARACTERS = 1_000_000; // of the five million that a browser stores for a site

let shown = null;

const files = () => storage.get("files") ?? [];
const gameState = ({ id, games }, index) => {
  const { start: position, moves, details } = games[index];
  return { ...stateOf(position, moves ? moves.split(",") : [], details), file: id, game: index };
};

async function read(blob, name, signal) {
  const { games, note } = await ask(`games?${new URLSearchParams({ name })}`, blob, signal);
  const id = Math.random().toString(36).slice(2, 8);
  const file = { id, name, note, games: games.map(({ record, notes, ...game }) => game) };
  storage.keepRecent("files", file, MOST_CHARACTERS);
  return file;
}

async function open(file) {
  if (!file) return;
  const refused = (words) => showProblem(words.includes(file.name) ? words : `${file.name}: ${words}`);
  showProblem("");
  // A folder, or a file that has gone, would otherwise fail in the middle of the request and pass for an outage.
  if (
    !(await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => null))
  )
    return refused("this cannot be read as a file.");
  start("file", async (signal) => go("review", gameState(await read(file, file.name, signal), 0)), { refused });
}

// An address of version 0.1 has no details of its own. They are in the one file that it kept, if that is still there.
export async function upgraded(state, signal) {
  const games = (state.file ? null : storage.get("file")?.games) ?? [];
  const game = games[state.game];
  if (!game || game.position !== state.position || game.moves !== (state.moves ?? "")) return state;
  const file = await read(new Blob(games.map(({ record }) => record)), "", signal);
  return file.games[state.game] ? { ...gameState(file, state.game), at: state.at } : state;
}

// Shows which file the game of an address came from, if this browser has it.
export function showFile(state) {
  shown = files().find(({ id }) => id === state?.file);
  const games = shown?.games ?? [];
  $("#games-label").hidden = games.length < 2;
  $("#games").replaceChildren(
    ...games.map(({ title }, index) => html("option", { value: index }, `${index + 1}. ${title}`)),
  );
  $("#games").value = state?.game;
  $("#file-note").textContent = [shown?.name && `From ${shown.name}.`, shown?.note].filter(Boolean).join(" ");
}

onPress($("#open"), () => $("#file").click());
$("#file").addEventListener("change", ({ target }) => {
  open(target.files[0]);
  target.value = "";
});
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (event.dataTransfer.files.length > 0) event.preventDefault();
  open(event.dataTransfer.files[0]);
});
onChoice($("#games"), (index) => go("review", gameState(shown, index)));

// The byte-order mark overrules any code page that pasted XML names.
const openText = (text) => open(new File([text.replace(/^\ufeff?/, "\ufeff")], "the pasted text"));
onPress($("#open-pasted"), () => openText($("#pasted").value));
addEventListener("paste", ({ target, clipboardData }) => {
  if ($("#review").hidden) return;
  if (clipboardData.files.length > 0) open(clipboardData.files[0]);
  else if (target.id !== "pasted") openText(clipboardData.getData("text"));
});
