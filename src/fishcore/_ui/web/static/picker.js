// Turns chosen cells into one of the moves that the server listed: a penguin, then its target.

import * as board from "./board.js";

export class Picker {
  #moves = [];
  #selected = null;
  #onMove;
  #extras;

  // `extras(selected)` gives further marks for the board.
  constructor(onMove, extras) {
    this.#onMove = onMove;
    this.#extras = extras;
  }

  offer(moves) {
    this.#moves = moves;
    this.#selected = null;
    board.listen({ choose: (cell) => this.#choose(cell), key: (key) => key === "Escape" && this.#choose(null) });
    this.draw();
  }

  draw() {
    const pairs = this.#moves.map(board.ends);
    board.mark({
      movable: [...new Set(pairs.map(([source]) => source).filter(Boolean))],
      selected: this.#selected,
      targets: pairs.filter(([source]) => source === this.#selected).map(([, target]) => target),
      ...this.#extras(this.#selected),
    });
  }

  #choose(cell) {
    const move = this.#selected ? `${this.#selected}-${cell}` : cell;
    if (this.#moves.includes(move)) return this.#onMove(move);
    const movable = this.#moves.some((other) => board.ends(other)[0] === cell);
    this.#selected = movable && cell !== this.#selected ? cell : null;
    this.draw();
  }
}
