// How well each player of a reviewed game played, with their worst moves and their blunders to practise.

import { $, LETTERS, count, html, penguinIcon } from "./dom.js";
import { practise } from "./puzzles.js";

// `goTo(ply)` shows the position before a move.
export function showStandings(findings, game, goTo) {
  const cards = (findings?.players ?? []).map((found) => {
    const { player, inaccuracies, mistakes, blunders } = found;
    const marks = [
      `${inaccuracies} ${inaccuracies === 1 ? "inaccuracy" : "inaccuracies"}`,
      count(mistakes, "mistake"),
      count(blunders, "blunder"),
    ];
    const worst = found.worst.map((number) => {
      const { mark, sign } = findings.moves[number - 1];
      return html(
        "button",
        { class: mark, onclick: () => goTo(number - 1) },
        `${number}. ${game.moves[number - 1]}${sign}`,
      );
    });
    const puzzles = findings.moves.flatMap(({ puzzle, name }, ply) =>
      puzzle && game.frames[ply].turn === player && name === found.name ? puzzle : [],
    );
    const label = `Practise ${LETTERS[player]}’s ${puzzles.length === 1 ? "blunder" : "blunders"}`;
    return html(
      "li",
      {},
      html(
        "div",
        { class: "row" },
        penguinIcon(player),
        html("span", { class: "name" }, found.name || `Player ${LETTERS[player]}`),
        html("small", { class: "note" }, "accuracy"),
        html("b", {}, found.accuracy.toFixed(0)),
      ),
      html("p", { class: "note" }, `Lost ${found.average_loss.toFixed(1)} fish a move: ${marks.join(", ")}.`),
      worst.length > 0 && html("div", { class: "line", role: "group", "aria-label": "Worst moves" }, ...worst),
      puzzles.length > 0 && html("button", { onclick: () => practise(puzzles) }, label),
    );
  });
  $("#standings").replaceChildren(...cards);
}
