// The first screen: who plays which family, and how many babies each needs.

import { $, LOOKS, baby, element, icon, mama, papa } from "./art.js";
import { storage } from "./storage.js";

const PLAYERS = { child: "A person plays", robot: "The computer plays", moon: "Nobody plays" };
const RECALLS = ["toddler", "child", "adult", "perfect"];
const MOST_BABIES = 15;

const choice = storage.get("setup") ?? {
  seats: ["child", "moon", "moon", "robot"].map((player) => ({ player, recall: 0, babies: 12 })),
  predatorsLeave: false,
};

let running = null; // the game that was left for this screen

function button(label, picture, change, attributes = {}) {
  const made = element("button", { "aria-label": label, title: label, ...attributes }, icon(picture));
  made.addEventListener("click", () => {
    change();
    storage.set("setup", choice);
    drawSetup();
    $(`#seats [aria-label="${label}"]`).focus();
  });
  return made;
}

function seatCard(seat, index) {
  const look = LOOKS[index];
  const players = Object.entries(PLAYERS).map(([player, words]) =>
    button(`${words} ${look.colour}`, player, () => (seat.player = player), { "aria-pressed": seat.player === player }),
  );
  const stars = RECALLS.map((recall, level) =>
    button(`Memory of ${look.colour}: ${recall}`, "star", () => (seat.recall = level), {
      "aria-pressed": level === seat.recall,
      class: level <= seat.recall ? "lit" : "",
    }),
  );
  const fewer = button(`Fewer ${look.colour} babies`, "minus", () => (seat.babies = Math.max(seat.babies - 1, 0)));
  const more = button(
    `More ${look.colour} babies`,
    "plus",
    () => (seat.babies = Math.min(seat.babies + 1, MOST_BABIES)),
  );
  const babies = Array.from({ length: seat.babies }, () => baby(look));
  const brood = element("div", { class: "brood", role: "img", "aria-label": `${seat.babies} babies` }, ...babies);
  return element(
    "section",
    { class: `seat ${look.colour}`, "data-player": seat.player },
    element("div", { class: "parents" }, mama(look), papa(look)),
    element("div", { class: "size" }, brood, fewer, more),
    element("div", { class: "players" }, ...players),
    element("div", { class: "stars" }, ...stars),
  );
}

// The big button does what the screen shows: it leads back to the running game only while the choice is that game's.
// The small one then does the other thing.
export function leadsBack(button) {
  if (!running) return false;
  const { families, wish } = running;
  const unchanged = JSON.stringify(chosenGame()) === JSON.stringify({ families, wish });
  return (unchanged || tooFew()) === (button.id === "start");
}

const tooFew = () => choice.seats.filter((seat) => seat.player !== "moon").length < 2;

export function drawSetup(game = running) {
  running = game;
  $("#seats").replaceChildren(...choice.seats.map(seatCard));
  $("#leaving").setAttribute("aria-pressed", choice.predatorsLeave);
  $("#setup").classList.toggle("running", Boolean(running));
  for (const button of [$("#start"), $("#anew")]) {
    const back = leadsBack(button);
    button.disabled = tooFew() && !back;
    button.ariaLabel = back ? "Back to the game" : running ? "Give up this game and start a new one" : "Start a game";
    button.title = button.ariaLabel;
    button.querySelector("use").setAttribute("href", running && !back ? "#repeat" : "#play");
  }
}

$("#leaving").addEventListener("click", () => {
  choice.predatorsLeave = !choice.predatorsLeave;
  storage.set("setup", choice);
  drawSetup();
});

// The game to ask the server for, and which family each of its players is. People go first.
export function chosenGame() {
  const familiesOf = (player) => [...LOOKS.keys()].filter((index) => choice.seats[index].player === player);
  const families = [...familiesOf("child"), ...familiesOf("robot")];
  const seats = families.map((index) => choice.seats[index]);
  const wish = {
    recall: seats.map((seat) => (seat.player === "child" ? "person" : RECALLS[seat.recall])),
    babies: seats.map((seat) => seat.babies),
    remove_predators: choice.predatorsLeave,
  };
  return { families, wish };
}
