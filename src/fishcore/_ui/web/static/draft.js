// A board being painted, which need not be a possible position yet, and its text.

import { CELLS, ownerOf } from "./board.js";
import { LETTERS } from "./dom.js";

// The cells that the boxed game leaves empty, by the length of its first row.
export const OUTSIDE = { 8: ["h2", "h4", "h6", "h8"], 7: ["a1", "a3", "a5", "a7"] };

// `fish`, `floes` and `place` hold what was typed for each player. Left blank, the server chooses and may warn.
export const COUNTS = ["fish", "floes", "place"];

export function emptyDraft(players = 2, rules = "classic") {
  const blanks = Object.fromEntries(COUNTS.map((name) => [name, ["", "", "", ""]]));
  return { ice: {}, penguins: [[], [], [], []], players, rules, turn: 0, ...blanks };
}

export function draftOf(frame) {
  const draft = { ...emptyDraft(frame.scores.length, frame.rules), ice: { ...frame.ice }, turn: frame.turn };
  frame.penguins.forEach((cells, player) => draft.penguins[player].push(...cells));
  const scored = frame.scores.flat().some(Boolean);
  const placing = frame.in_hand.some(Boolean) && frame.penguins.flat().length > 0;
  frame.scores.forEach(([fish, floes], player) => {
    if (scored) [draft.fish[player], draft.floes[player]] = [fish, floes];
    if (placing) draft.place[player] = frame.in_hand[player];
  });
  return draft;
}

export function textOf(draft) {
  const cells = CELLS.map((cell) => {
    const owner = ownerOf(draft, cell);
    if (owner < 0) return draft.ice[cell] ?? ".";
    return LETTERS[owner] + (draft.rules === "classic" ? (draft.ice[cell] ?? 1) : 0);
  });
  const rows = [0, 1, 2, 3, 4, 5, 6, 7].map((row) => cells.slice(8 * row, 8 * row + 8).join(""));
  const counts = COUNTS.map((name) => [name, draft[name].slice(0, draft.players)])
    .filter(([, numbers]) => numbers.some((number) => number !== ""))
    .map(([name, numbers]) => `${name}=${numbers.map((number) => number || 0).join()}`);
  return [
    rows.join("/"),
    `players=${draft.players}`,
    `turn=${LETTERS[draft.turn]}`,
    ...counts,
    `rules=${draft.rules}`,
  ].join(" ");
}

// The draft that textOf wrote as `text`, or null for any other text. Unlike the server this settles nothing,
// so a reload does not sink the floes of a half-painted board.
export function draftFrom(text) {
  const [rows, ...words] = text.split(" ");
  const fields = Object.fromEntries(words.map((word) => word.split("=")));
  const cells = rows.match(/[A-D]?[0-4.]/g) ?? [];
  if (cells.length !== 64 || !/^[2-4]$/.test(fields.players) || !/^[A-D]$/.test(fields.turn)) return null;
  const draft = { ...emptyDraft(Number(fields.players), fields.rules), turn: LETTERS.indexOf(fields.turn) };
  cells.forEach((token, index) => {
    if (token.at(-1) > 0) draft.ice[CELLS[index]] = Number(token.at(-1));
    if (token.length > 1) draft.penguins[LETTERS.indexOf(token[0])].push(CELLS[index]);
  });
  for (const name of COUNTS) Object.assign(draft[name], fields[name]?.split(","));
  return textOf(draft) === text ? draft : null;
}
