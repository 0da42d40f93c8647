// Tiles swim to where the rules have sent them.

import { $, element, portrait } from "./art.js";
import { sound } from "./sound.js";
import { drawSpot } from "./table.js";

const milliseconds = (beats) => beats * parseFloat(getComputedStyle(document.body).getPropertyValue("--beat"));

export const pause = (beats) => new Promise((resolve) => setTimeout(resolve, milliseconds(beats)));

function middleOf(node) {
  const box = node.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function destination({ tile, to }, start, size) {
  if (to === "gone") return { x: innerWidth + size, y: start.y };
  if (to === "aside") return middleOf($("#aside"));
  return middleOf(to === "family" ? $("#families").children[tile.player] : $("#table").children[to]);
}

async function swim(journey, looks) {
  const { tile, from, to } = journey;
  const source = from === "aside" ? $(`#aside [data-tile="${tile.text}"]`) : $("#table").children[from];
  const size = $(".spot").offsetWidth;
  const start = middleOf(source);
  const end = destination(journey, start, size);
  if (from === "aside") source.style.visibility = "hidden";
  else drawSpot(from, null);
  sound(to);

  const swimmer = element("div", { class: "swimmer" }, portrait(tile, looks));
  swimmer.style.width = `${size}px`;
  document.body.append(swimmer);
  // Whoever asks for less motion still has to see where the predator goes: it glides without the wiggle.
  const wiggle = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1;
  const frames = Array.from({ length: 25 }, (_, frame) => {
    const done = frame / 24;
    const wave = wiggle * Math.sin(4 * Math.PI * done);
    const x = start.x + (end.x - start.x) * done - size / 2;
    const y = start.y + (end.y - start.y) * done - size / 2 + (wave * size) / 8;
    const scale = 1 + 0.35 * Math.sin(Math.PI * done);
    const facing = end.x < start.x - 1 ? -1 : 1;
    return { transform: `translate(${x}px, ${y}px) rotate(${8 * wave}deg) scale(${facing * scale}, ${scale})` };
  });
  const duration = milliseconds(tile.kind === "predator" ? 3 : 2);
  await swimmer.animate(frames, { duration, easing: "ease-in-out", fill: "forwards" }).finished;
  if (typeof to === "number") {
    drawSpot(to, tile, looks);
    await pause(1.5);
  }
  swimmer.remove();
}

export const travel = (journeys, looks) => Promise.all(journeys.map((journey) => swim(journey, looks)));
