// The form for the next game. It belongs to the person: no game changes it, and it changes no game.

import { storage } from "./address.js";
import { USUAL_DEAL, dealFields, dealOptions } from "./dealing.js";
import { $, LETTERS } from "./dom.js";
import { USUAL_SEATS, isSeat, seatMenu } from "./seats.js";

const form = $("#new-game");

let choice = { players: 2, rules: "classic", even: false, seats: USUAL_SEATS, ...USUAL_DEAL, ...storage.get("next") };

const showDeal = dealFields($("#next-board"), choice, choose);
const players = () => (choice.rules === "classic" ? choice.players : 2);

function choose(change) {
  choice = { ...choice, ...change };
  storage.set("next", choice);
  show();
}

function show() {
  const classic = choice.rules === "classic";
  form.rules.value = choice.rules;
  form.players.value = players();
  form.even.checked = choice.even;
  form.even.disabled = !classic;
  showDeal(choice, choice.rules);
  [...$("#seats").children].forEach((label, player) => {
    label.hidden = player >= players();
    label.control.value = nextSeats()[player];
  });
}

export const nextDeal = () => dealOptions({ ...choice, players: players() });

export const nextSeats = () => choice.seats.map((seat, player) => (isSeat(seat) ? seat : USUAL_SEATS[player]));

// Until the person has chosen something, the next game is offered like the one on the board.
export function suggest(frame, seats) {
  if (storage.get("next")) return;
  choice = { ...choice, players: seats.length, rules: frame.rules, seats: Object.assign([...choice.seats], seats) };
  show();
}

$("#seats").append(
  ...nextSeats().map((seat, player) =>
    seatMenu(`Seat ${LETTERS[player]}`, seat, (value) => choose({ seats: choice.seats.with(player, value) })),
  ),
);

form.players.addEventListener("change", () => {
  const rules = form.players.value === "2" ? choice.rules : "classic";
  choose({ players: Number(form.players.value), rules });
});
form.rules.addEventListener("change", () => choose({ rules: form.rules.value }));
form.even.addEventListener("change", () => choose({ even: form.even.checked }));
show();
