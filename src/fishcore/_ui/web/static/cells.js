// The cells' names, and where they lie.

import { $ } from "./dom.js";

export const CENTRES = JSON.parse($("#board").dataset.centres);
export const CELLS = Object.keys(CENTRES);
export const FULL_SIZE = [8, 8];

// A smaller board is the top left corner of the full one.
export const cellsOf = ([rows, columns]) => CELLS.filter((_, index) => index < 8 * rows && index % 8 < columns);

export const ends = (move) => (move.includes("-") ? move.split("-") : [null, move]);

export const ownerOf = (frame, cell) => frame.penguins.findIndex((cells) => cells.includes(cell));
