// A game as Play, Analyze and Review hold it: the start as it was typed, the moves, and what its record says besides.
// All of that is in the address, so a reload, Back and a link bring back the same game.

import { list } from "./address.js";
import { LETTERS } from "./dom.js";
import { ask, showProblem } from "./jobs.js";

const DETAILS = ["names", "comments", "tags", "ending", "winners"];
const FINDING = "fishcore: "; // begins each line that a review adds to a comment
const HANDOVER = /^[A-D]_until_(\d{1,3})$/; // a tag with the name of whoever had a seat up to a move

// The fields of an address for a start, its moves and details as the server gives them.
export function stateOf(start, moves, details) {
  const fields = Object.entries(details).map(([name, value]) => [name, JSON.stringify(value)]);
  return { position: start, moves: moves.join(), ...Object.fromEntries(fields) };
}

export class Game {
  // `frames` has one for the start and one for each move. `notes` are doubts about the start, and `result` is the
  // sentence for a game that was stopped. `seats` is Play's, and other views only carry it.
  constructor(start, { frames, notes = [], details = {}, result = null }, seats) {
    Object.assign(this, { start, frames, notes, details, result, seats });
  }

  // Keeps as much of a damaged address as makes sense, and says what was left out.
  static async open(state, signal) {
    const [question, faults] = [{ start: state.position, moves: list(state.moves) }, []];
    for (const name of DETAILS.filter((name) => state[name])) {
      try {
        question[name] = JSON.parse(state[name]);
      } catch {
        faults.push(`The link's ${name} cannot be read; it may have been cut short.`);
      }
    }
    const answer = await ask("open", question, signal);
    showProblem([...answer.faults, ...faults].join(" "));
    return new Game(state.position, answer, state.seats);
  }

  get length() {
    return this.frames.length - 1;
  }

  get last() {
    return this.frames.at(-1);
  }

  get moves() {
    return this.frames.slice(1).map((frame) => frame.last);
  }

  // The frame that an address's `at` names.
  plyAt(at, otherwise) {
    return /^\d+$/.test(at) && at <= this.length ? Number(at) : otherwise;
  }

  // What people have written after `ply` moves, without the findings of a review.
  comment(ply) {
    const lines = (this.details.comments?.[ply] ?? "").split("\n");
    return lines.filter((line) => !line.startsWith(FINDING)).join("\n");
  }

  // The moves so far stay those of `former`, as Record.hand_over keeps them.
  handOver(player, former) {
    if (this.length > 0) this.details.tags = { [`${LETTERS[player]}_until_${this.length}`]: former, ...this.details.tags };
  }

  // The game after `ply` moves, to go on with: it has no ending, no findings on the whole game, and no comments on
  // later moves. Whoever has a seat now will make the moves that are taken back.
  upTo(ply) {
    const { ending, winners, comments = {}, tags = {}, ...details } = this.details;
    const kept = Object.entries({ ...comments, 0: this.comment(0) }).filter(([at, text]) => at <= ply && (text || at > 0));
    if (kept.length > 0) details.comments = Object.fromEntries(kept);
    const until = (name) => Number(name.match(HANDOVER)?.[1] ?? 0);
    for (const name of Object.keys(tags).sort((one, other) => until(one) - until(other))) {
      if (until(name) <= ply) (details.tags ??= {})[name] = tags[name];
      else if (ply > 0) (details.tags ??= {})[`${name[0]}_until_${ply}`] ??= tags[name];
    }
    return new Game(this.start, { frames: this.frames.slice(0, ply + 1), notes: this.notes, details }, this.seats);
  }

  // The game with more moves. Any but the last must be legal; the last may be as a person typed it.
  async play(moves, signal) {
    const question = { start: this.last.text, moves: moves.slice(0, -1), move: moves.at(-1) };
    const { frames } = await ask("game", question, signal);
    const longer = this.upTo(this.length);
    longer.frames.push(...frames.slice(1));
    return longer;
  }

  async record(signal, details = {}) {
    return (await ask("record", { start: this.start, moves: this.moves, ...this.details, ...details }, signal)).text;
  }

  get state() {
    return { ...stateOf(this.start, this.moves, this.details), seats: this.seats };
  }

  // The text of the position after `ply` moves.
  textAt(ply) {
    return ply ? this.frames[ply].text : this.start;
  }
}
