// The players' cards above the board.

import { $, LETTERS, count, html, icon } from "./dom.js";

export function showScores(frame, names = []) {
  const cards = frame.scores.map(([fish, floes], player) => {
    const won = frame.winners.includes(player);
    const state = won
      ? frame.winners.length > 1
        ? "draws"
        : "wins"
      : !frame.over && frame.turn === player && "to move";
    const inHand = frame.in_hand[player];
    return html(
      "li",
      { "data-player": player, class: state ? "active" : null, "aria-label": `Player ${LETTERS[player]}` },
      icon(`penguin${LETTERS[player]}`),
      html("span", { class: "name" }, names[player] || `Player ${LETTERS[player]}`),
      html("b", {}, String(fish), html("small", {}, " fish")),
      html("span", { class: "detail" }, inHand && !frame.over ? `${inHand} to place` : count(floes, "floe")),
      state && html("span", { class: "state" }, state),
    );
  });
  $("#scores").dataset.players = cards.length;
  $("#scores").replaceChildren(...cards);
}
