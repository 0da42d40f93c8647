// The board: draws what it is given, and animates the changes. It knows no rules.

import { CELLS, CENTRES, FULL_SIZE, cellsOf, ends, ownerOf } from "./cells.js";
import { $, LETTERS, shape, svg } from "./dom.js";

const root = $("#board");
const { width: FULL_WIDTH, height: FULL_HEIGHT } = root.viewBox.baseVal;

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const SLIDE_MS = 380;

const at = (cell) => `translate(${CENTRES[cell][0]}px, ${CENTRES[cell][1]}px)`;

function placed(cell, attributes, ...children) {
  const group = svg("g", attributes, ...children);
  group.style.transform = at(cell);
  return group;
}

const layer = (name) => root.appendChild(svg("g", { class: name, "aria-hidden": name !== "cells" }));
const layers = Object.fromEntries(
  ["coordinates", "floes", "penguins", "podium", "marks", "cells"].map((name) => [name, layer(name)]),
);

const floes = {};
const buttons = {};
for (const cell of CELLS) {
  const parts = { tint: shape("hex", { class: "tint" }), fish: shape("fish1") };
  parts.floe = svg(
    "g",
    { class: "floe sunk" },
    shape("floe"),
    parts.tint,
    shape("hex", { class: "glow" }),
    parts.fish,
    svg("text", { y: 22 }, cell),
  );
  floes[cell] = parts;
  parts.place = layers.floes.appendChild(placed(cell, {}, shape("hex", { class: "socket" }), parts.floe));
  const attributes = { "data-cell": cell, role: "button", tabindex: -1 };
  buttons[cell] = layers.cells.appendChild(placed(cell, attributes, shape("hex")));
}

const penguins = new Map();
let fitted = null;

function fit(size) {
  if (String(size) === fitted) return;
  fitted = String(size);
  const [cells, [rows, columns]] = [cellsOf(size), size];
  const width = FULL_WIDTH - (CENTRES.h1[0] - CENTRES[CELLS[columns - 1]][0]);
  const height = FULL_HEIGHT - (CENTRES.a8[1] - CENTRES[`a${rows}`][1]);
  root.setAttribute("viewBox", `0 0 ${width} ${height}`);
  const middle = CELLS[8 * ((rows - 1) >> 1) + ((columns - 1) >> 1)];
  for (const cell of CELLS) {
    for (const part of [floes[cell].place, buttons[cell]]) part.toggleAttribute("hidden", !cells.includes(cell));
    buttons[cell].tabIndex = cell === middle ? 0 : -1;
  }
  const label = (cell, x, y, text) => placed(cell, {}, svg("text", { x, y }, text));
  layers.coordinates.replaceChildren(
    ...cells.slice(0, columns).map((cell) => label(cell, 0, -38, cell[0])),
    ...cells.slice(-columns).map((cell) => label(cell, 0, 51, cell[0])),
    ...cells.filter((cell) => cell[0] === "a").map((cell) => label(cell, -40, 5, cell[1])),
  );
}

// Holds the penguin of `cell` at a point of the screen, or puts it back if there is none.
export function carry(cell, point) {
  const penguin = penguins.get(cell);
  if (!penguin) return;
  const { x, y } = new DOMPoint(point?.clientX, point?.clientY).matrixTransform(root.getScreenCTM().inverse());
  penguin.style.transform = point ? `translate(${x}px, ${y}px)` : at(cell);
}

function slide(source, target) {
  const penguin = penguins.get(source);
  if (!penguin || !target || penguins.has(target)) return; // a placement has no cell to come from or go back to
  penguins.delete(source);
  penguins.set(target, penguin);
  penguin.style.transform = at(target);
  if (!calm.matches)
    penguin.animate({ transform: [at(source), at(target)] }, { duration: SLIDE_MS, easing: "ease-in-out" });
}

function showPenguins(frame, delay) {
  for (const [cell, penguin] of penguins) {
    if (ownerOf(frame, cell) === Number(penguin.dataset.player)) continue;
    penguins.delete(cell);
    if (!delay) penguin.remove();
    else
      penguin.animate({ opacity: [1, 0] }, { duration: 300, delay, fill: "forwards" }).onfinish = () =>
        penguin.remove();
  }
  frame.penguins.forEach((cells, player) => {
    for (const cell of cells) {
      if (!penguins.has(cell)) {
        const body = svg("g", { class: "body" }, shape(`penguin${LETTERS[player]}`), badge(""));
        penguins.set(cell, layers.penguins.appendChild(placed(cell, { "data-player": player }, body)));
      }
      const under = penguins.get(cell).querySelector(".badge");
      under.lastChild.textContent = frame.ice[cell] ?? "";
      under.classList.toggle("absent", !frame.ice[cell]);
    }
  });
}

function badge(number) {
  return svg(
    "g",
    { class: "badge" },
    svg("circle", { cx: 19, cy: 15, r: 9 }),
    svg("text", { x: 19, y: 19 }, String(number)),
  );
}

let shown = null;

// A frame has `ice` (cell to fish) and `penguins` (cells for each player). Those of a game also link to the one before.
export function show(frame) {
  const forwards = frame.before !== undefined && frame.before === shown?.text;
  const backwards = shown?.before !== undefined && shown.before === frame.text;
  if (forwards) slide(...ends(frame.last));
  else if (backwards) slide(...ends(shown.last).reverse());
  const delay = forwards && !calm.matches ? SLIDE_MS : 0;
  root.classList.toggle("sliding", delay > 0);
  shown = frame;
  fit(frame.size ?? FULL_SIZE);
  showPenguins(frame, delay);
  for (const cell of CELLS) {
    const owner = ownerOf(frame, cell);
    const fish = frame.ice[cell];
    const { floe, fish: shoal } = floes[cell];
    floe.classList.toggle("sunk", !fish && owner < 0);
    if (fish || owner >= 0) floe.classList.toggle("occupied", owner >= 0);
    if (fish) shoal.setAttribute("href", `#fc-fish${fish}`);
    const contents = [owner >= 0 && `penguin ${LETTERS[owner]}`, fish && `${fish} fish`].filter(Boolean);
    buttons[cell].dataset.label = `${cell}, ${contents.join(" on ") || "water"}`;
  }
  showPodium(Object.keys(frame.ice).length === 0 ? (frame.winners ?? []) : []);
  mark({});
  tint({});
}

export const clear = () => show({ ice: {}, penguins: [] });

// A finished game leaves only water, so the winners come back to take a bow.
function showPodium(winners) {
  const { width, height } = root.viewBox.baseVal;
  const scale = Math.min(3.4, 7 / winners.length);
  const places = winners.map((player, place) => {
    const x = width / 2 + 64 * scale * (place - (winners.length - 1) / 2);
    const penguin = shape(`penguin${LETTERS[player]}`, { y: -8 });
    return svg("g", { transform: `translate(${x} ${height / 2}) scale(${scale})` }, shape("floe"), penguin);
  });
  layers.podium.replaceChildren(...places);
}

// `owners` maps cells to players.
export function tint(owners) {
  for (const cell of CELLS) floes[cell].tint.dataset.player = owners[cell] ?? "";
}

function length(move) {
  const [[x, y], [toX, toY]] = ends(move).map((cell) => CENTRES[cell ?? move]);
  return Math.hypot(toX - x, toY - y);
}

function arrow({ move, kind }) {
  const [source, target] = ends(move);
  if (!source) return placed(target, { class: `arrow ring ${kind}` }, svg("circle", { r: 24 }));
  const [across, down] = [0, 1].map((axis) => CENTRES[target][axis] - CENTRES[source][axis]);
  const tail = 20 - length(move);
  const outline = {
    d: `M${tail} -2.5H-24v-9L-6 0-24 11.5V2.5H${tail}z`,
    transform: `rotate(${(Math.atan2(down, across) * 180) / Math.PI})`,
  };
  return placed(target, { class: `arrow ${kind}` }, svg("path", outline));
}

function tag([cell, { text, kind }]) {
  const pill = svg("rect", { x: -21, y: 12, width: 42, height: 16, rx: 8 });
  return placed(cell, { class: `tag ${kind}` }, pill, svg("text", { y: 24 }, text));
}

// What a move's explanation speaks of: the floes that it seals off, the penguins that it hinders, the threat it meets.
// The answer to the worse move is drawn only beside that move.
function reasons({ sealed, trapped, cut_off: cutOff, threat, alternative, punishment }, arrows) {
  const punished = punishment && arrows.some(({ move }) => move === alternative);
  return [
    ...Object.entries(sealed).map(([cell, player]) =>
      placed(cell, { class: "sealed", "data-player": player }, shape("hex")),
    ),
    ...trapped.map((cell) => placed(cell, { class: "trapped" }, svg("circle", { r: 27 }))),
    ...cutOff.map((cell) => placed(cell, { class: "trapped cut-off" }, svg("circle", { r: 27 }))),
    ...(threat ? [arrow({ move: threat, kind: "threat" })] : []),
    ...(punished ? [arrow({ move: punishment, kind: "punishment" })] : []),
  ];
}

export function mark({ movable = [], selected = null, targets = [], arrows = [], tags, route = [], lit, why }) {
  lit ??= [...targets, ...(selected ? [selected] : movable)];
  for (const cell of CELLS) {
    const button = buttons[cell];
    button.classList.toggle("movable", movable.includes(cell));
    button.classList.toggle("target", targets.includes(cell));
    floes[cell].floe.classList.toggle("lit", lit.includes(cell));
    const offer =
      cell === selected
        ? ", selected"
        : targets.includes(cell)
          ? ", move here"
          : movable.includes(cell)
            ? ", can slide"
            : "";
    button.setAttribute("aria-label", button.dataset.label + offer);
    penguins.get(cell)?.classList.toggle("selected", cell === selected);
  }
  layers.marks.replaceChildren(
    ...(why ? reasons(why, arrows) : []),
    ...[...arrows].sort((one, other) => length(other.move) - length(one.move)).map(arrow), // so that none hides another
    ...Object.entries(tags ?? why?.chances ?? {}).map(tag),
    ...route.map((cell, step) => placed(cell, {}, badge(step + 1))),
  );
}

export function focus(cell) {
  buttons[cell]?.focus({ preventScroll: true });
}
