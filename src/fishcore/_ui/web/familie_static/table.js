// Draws a scene from the server. `looks` has each player's family.

import { $, baby, element, face, icon, mama, nameOf, papa } from "./art.js";

export function layTable(spots) {
  const across = spots > 26 ? 7 : spots > 20 ? 6 : 5;
  $("#table").style.setProperty("--long", across);
  $("#table").style.setProperty("--short", Math.ceil(spots / across));
  const spot = (_, index) => {
    const card = element("span", { class: "card" }, element("span", { class: "back" }, icon("shell")), element("span"));
    return element("button", { class: "spot", "data-spot": index }, card);
  };
  $("#table").replaceChildren(...Array.from({ length: spots }, spot));
}

export function drawSpot(index, tile, looks) {
  const spot = $("#table").children[index];
  const state = tile === null ? "vacant" : tile === "down" ? "down" : "up";
  if (state === "up" && spot.dataset.state !== "up") spot.firstChild.lastChild.replaceWith(face(tile, looks));
  spot.dataset.state = state;
  spot.setAttribute("aria-label", { vacant: "vacant", down: "face down" }[state] ?? nameOf(tile, looks));
}

// Once a tile has turned back, its face has no business in the page.
export function forgetFaces() {
  for (const old of document.querySelectorAll('.spot:not([data-state="up"]) .face')) old.replaceWith(element("span"));
}

function members(family, look) {
  const babies = Array.from({ length: family.needs }, (_, index) => baby(look, index >= family.babies));
  return [
    element("div", { class: "parents" }, mama(look), papa(look, !family.papa)),
    element("div", { class: "brood" }, ...babies),
  ];
}

function familyCard(family, look, hasTurn) {
  const words = `${look.colour}: ${family.papa ? "Papa" : "no Papa"}, ${family.babies} of ${family.needs} babies`;
  const attributes = { class: `family ${look.colour}`, role: "img", "aria-label": words, "aria-current": hasTurn };
  const badge = element("span", { class: "badge" }, icon(family.computer ? "robot" : "child"));
  return element("div", attributes, badge, ...members(family, look));
}

function asideTile(tile, scene, looks) {
  const made = element("button", { "data-tile": tile.text, "aria-label": nameOf(tile, looks) }, face(tile, looks));
  made.classList.toggle("prize", scene.waiting === "take" && tile.player === scene.turn);
  return made;
}

export function drawScene(scene, looks) {
  scene.table.forEach((tile, index) => drawSpot(index, tile, looks));
  $("#felt").className = looks[scene.turn].colour;
  $("#game").dataset.players = looks.length;
  const cards = scene.families.map((family, player) => familyCard(family, looks[player], player === scene.turn));
  $("#families").replaceChildren(...cards);
  $("#aside").replaceChildren(...scene.aside.map((tile) => asideTile(tile, scene, looks)));
  $("#aside").classList.toggle("choosing", scene.waiting === "take");
  $("#party").hidden = scene.waiting !== "over";
  if (scene.waiting === "over") {
    const winners = scene.families[scene.turn];
    const stars = element("div", { class: "cheer" }, ...Array.from({ length: 5 }, () => icon("star")));
    $("#winners").replaceChildren(stars, ...members({ ...winners, needs: winners.babies }, looks[scene.turn]));
  }
}
