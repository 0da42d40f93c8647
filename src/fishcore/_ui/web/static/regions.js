// Analyze's list of the parts into which the ice has broken. Pointing at one shows its route, and a click keeps it shown.

import * as board from "./board.js";
import { $, count, html, penguinIcon } from "./dom.js";
import { ask, start, stop } from "./jobs.js";
import { List } from "./list.js";

export class Regions {
  #list;
  #redraw;
  #found = { owners: {}, regions: [] };
  #chosen = null;

  // `redraw()` is called when `marks` has changed.
  constructor(redraw) {
    this.#redraw = redraw;
    this.#list = new List($("#regions"), ({ key }) => this.#choose(key === this.#chosen ? null : key), redraw);
    $("#tint").addEventListener("change", () => this.#tint());
  }

  // For the board, or undefined if no region is pointed at.
  get marks() {
    const region = this.#found.regions[this.#list.pointed ?? this.#chosen];
    return region && { lit: [...region.penguins, ...region.floes], route: region.route };
  }

  seek(frame) {
    stop("regions");
    [this.#found, this.#chosen] = [{ owners: {}, regions: [] }, null];
    this.#show();
    if (frame.over || frame.in_hand.some(Boolean)) return;
    start("regions", async (signal) => {
      this.#found = await ask("regions", { position: frame.text }, signal);
      this.#show();
    });
  }

  #choose(key) {
    this.#chosen = key;
    this.#show();
    this.#redraw();
  }

  #show() {
    const rows = this.#found.regions.map((region, index) => ({
      key: `${index}`,
      current: `${index}` === this.#chosen,
      parts: [
        html("span", { class: "owners" }, ...region.players.map(penguinIcon)),
        html("span", {}, count(region.floes.length, "floe")),
        html("span", { class: "note" }, region.words),
      ],
    }));
    this.#list.show(rows);
    $("#regions-card").hidden = rows.length === 0;
    this.#tint();
  }

  #tint() {
    board.tint($("#tint").checked ? this.#found.owners : {});
  }
}
