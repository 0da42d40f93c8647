// The players' cards above the board.

import { $, LETTERS, count, html, penguinIcon } from "./dom.js";

function stateOf(frame, player) {
  if (frame.winners.includes(player)) return frame.winners.length > 1 ? "draws" : "wins";
  if (frame.over) return null;
  if (frame.stuck.includes(player)) return "stuck";
  return frame.turn === player ? "to move" : null;
}

export function showScores(frame, names = []) {
  const cards = frame.scores.map(([fish, floes], player) => {
    const state = stateOf(frame, player);
    const look = state === "stuck" ? "stuck" : state && "active";
    const [name, inHand] = [names[player] || `Player ${LETTERS[player]}`, frame.in_hand[player]];
    return html(
      "li",
      { "data-player": player, class: look, "aria-label": `Player ${LETTERS[player]}` },
      penguinIcon(player),
      html("span", { class: "letter", "aria-hidden": true }, LETTERS[player]),
      html("span", { class: "name", title: name }, name),
      html("b", {}, String(fish), html("small", {}, " fish")),
      html("span", { class: "detail" }, inHand && !frame.over ? `${inHand} to place` : count(floes, "floe")),
      state && html("span", { class: "state" }, state),
    );
  });
  $("#scores").dataset.players = cards.length;
  $("#scores").replaceChildren(...cards);
}

export const hideScores = () => $("#scores").replaceChildren();
