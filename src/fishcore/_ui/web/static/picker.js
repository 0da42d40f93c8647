// Turns clicks and drags into a move: a penguin, then its target. Says why a choice is not allowed.

import * as board from "./board.js";
import { ends, ownerOf } from "./cells.js";
import { LETTERS } from "./dom.js";
import { listen } from "./gestures.js";
import { complain, dropComplaint, showProblem } from "./jobs.js";

export class Picker {
  #frame = null;
  #moves = [];
  #whyNot = "";
  #selected = null;
  #onMove;
  #extras;

  // `onMove(move)` is also given a move that is not legal, since the server knows best why it is not.
  // `extras(selected)` gives further marks for the board.
  constructor(onMove, extras) {
    this.#onMove = onMove;
    this.#extras = extras;
  }

  // `whyNot` is the reason if the person may not move at all.
  offer(frame, whyNot = frame.over ? "The game is over." : "") {
    [this.#frame, this.#whyNot, this.#moves, this.#selected] = [frame, whyNot, whyNot ? [] : frame.moves, null];
    dropComplaint();
    listen({
      choose: (cell) => this.#choose(cell),
      key: (key) => key === "Escape" && this.#select(null),
      lift: (cell) => this.#canSlide(cell) && this.#select(cell),
      drop: (cell) =>
        cell && cell !== this.#selected ? this.#onMove(`${this.#selected}-${cell}`) : this.#select(null),
    });
    this.draw();
  }

  draw() {
    const pairs = this.#moves.map(ends);
    board.mark({
      movable: [...new Set(pairs.map(([source]) => source).filter(Boolean))],
      selected: this.#selected,
      targets: pairs.filter(([source]) => source === this.#selected).map(([, target]) => target),
      ...this.#extras(this.#selected),
    });
  }

  #canSlide(cell) {
    return this.#moves.some((move) => ends(move)[0] === cell);
  }

  #select(cell) {
    this.#selected = cell;
    showProblem("");
    this.draw();
    return true;
  }

  #choose(cell) {
    const { turn, in_hand: inHand } = this.#frame;
    const [owner, mover] = [ownerOf(this.#frame, cell), LETTERS[turn]];
    if (this.#whyNot) complain(this.#whyNot);
    else if (inHand[turn]) this.#onMove(cell);
    else if (this.#canSlide(cell)) this.#select(cell === this.#selected ? null : cell);
    else if (owner === turn) complain(`The penguin on ${cell} cannot slide: no free floe touches it.`);
    else if (this.#selected) this.#onMove(`${this.#selected}-${cell}`);
    else if (owner >= 0) complain(`The penguin on ${cell} is ${LETTERS[owner]}’s, and it is ${mover}’s turn.`);
    else complain(`First choose one of ${mover}’s penguins, then the floe to slide it to.`);
  }
}
