// A board as it was entered, which need not be a possible position, and its text. Nothing here applies a rule.
// A draft keeps more than its text shows: the penguins and scores of players who are switched off, and the fish under
// penguins, which tournament rules do not count.

import { CELLS, FULL_SIZE, ownerOf } from "./cells.js";
import { LETTERS } from "./dom.js";

export const WATER = "0";

// The cells that the boxed game leaves empty, by the length of its first row.
export const OUTSIDE = { 8: ["h2", "h4", "h6", "h8"], 7: ["a1", "a3", "a5", "a7"] };

// `fish`, `floes` and `place` hold what was typed for each player. Left blank, the server chooses and may warn.
export const COUNTS = { fish: "Fish taken by", floes: "Floes taken by", place: "Penguins in hand of" };

export function emptyDraft({ players = 2, rules = "classic", size = FULL_SIZE } = {}) {
  const blanks = Object.fromEntries(Object.keys(COUNTS).map((name) => [name, ["", "", "", ""]]));
  return { ice: {}, penguins: [[], [], [], []], players, rules, size, turn: 0, ...blanks };
}

// The part of a draft that its text holds.
export function inPlay(draft) {
  const penguins = draft.penguins.slice(0, draft.players);
  const ice = Object.entries(draft.ice).filter(
    ([cell]) => draft.rules === "classic" || ownerOf({ penguins }, cell) < 0,
  );
  return { ...draft, penguins, ice: Object.fromEntries(ice), turn: draft.turn < draft.players ? draft.turn : 0 };
}

// A second click with a penguin's brush lifts it. The floe keeps its fish either way.
export function paint(draft, cell, brush) {
  const [owner, player] = [ownerOf(draft, cell), LETTERS.indexOf(brush)];
  const lifting = owner === player && owner < draft.players;
  if (owner >= 0 && (player >= 0 || brush === WATER)) {
    draft.penguins[owner] = draft.penguins[owner].filter((other) => other !== cell);
  }
  if (brush === WATER) delete draft.ice[cell];
  else if (player < 0) draft.ice[cell] = Number(brush);
  else {
    draft.ice[cell] ??= 1;
    if (!lifting) draft.penguins[player].push(cell);
    draft.players = Math.max(draft.players, player + 1);
  }
}

const isCount = (typed) => /^\d{0,3}$/.test(typed.trim());

// The first count that is no number, as its field's name and what is wrong with it.
export function badCount(draft) {
  for (const [name, label] of Object.entries(COUNTS)) {
    const player = draft[name].slice(0, draft.players).findIndex((typed) => !isCount(typed));
    if (player < 0) continue;
    const words = `${label} ${LETTERS[player]} must be a whole number from 0 to 256, not “${draft[name][player]}”.`;
    return { field: `${name}${player}`, words };
  }
  return null;
}

// A blank among numbers is a dash. No character of a bad count may pass for a separator or a comment.
const countText = (typed) => (isCount(typed) ? typed.trim() || "-" : typed.replace(/[^\w.]/g, "?"));

export function textOf(whole) {
  const draft = inPlay(whole);
  const cells = CELLS.map((cell) => {
    const owner = ownerOf(draft, cell);
    return owner < 0 ? (draft.ice[cell] ?? ".") : LETTERS[owner] + (draft.ice[cell] ?? 0);
  });
  const rows = [0, 1, 2, 3, 4, 5, 6, 7].map((row) => cells.slice(8 * row, 8 * row + 8).join(""));
  const counts = Object.keys(COUNTS)
    .map((name) => [name, draft[name].slice(0, draft.players)])
    .filter(([, numbers]) => numbers.some((typed) => typed.trim()))
    .map(([name, numbers]) => `${name}=${numbers.map(countText).join()}`);
  const size = String(draft.size) === String(FULL_SIZE) ? [] : [`size=${draft.size.join("x")}`];
  const fields = [`players=${draft.players}`, `turn=${LETTERS[draft.turn]}`, ...counts, `rules=${draft.rules}`];
  return [rows.join("/"), ...fields, ...size].join(" ");
}
