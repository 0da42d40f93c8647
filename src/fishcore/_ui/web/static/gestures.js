// Says what the mouse, a finger or the keyboard does on the board, and what a double click does anywhere.

import * as board from "./board.js";
import { CELLS } from "./cells.js";
import { $ } from "./dom.js";

const root = $("#board");
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };

let handlers = {};
let press = null; // where it began, where it is, and whether it has moved from there

// Each handler is optional. `choose(cell)` is a click or Enter, and `key(key, cell)` returns true if it was used.
// `stroke(cell, first)` paints the cells that the mouse is dragged over; a finger scrolls instead. `lift(cell)` returns
// true if a penguin may be dragged from there, and `drop(cell)` follows when it is let go, with no cell if off the board.
export function listen(wanted) {
  handlers = wanted;
  release();
  root.classList.toggle("painting", Boolean(wanted.stroke));
}

function release() {
  if (press?.carrying) board.carry(press.first, null);
  press = null;
}

const cellOf = (element) => element?.closest?.("[data-cell]")?.dataset.cell;
const cellUnder = (event) => cellOf(document.elementFromPoint(event.clientX, event.clientY));

// Not on the board itself: Chromium makes any SVG element that listens for focus a stop for Tab.
addEventListener("focusin", ({ target }) => {
  if (!cellOf(target)) return;
  for (const button of target.parentNode.children) button.tabIndex = button === target ? 0 : -1;
});

// A click leaves the arrow keys to the view, which steps through moves with them. Only painting goes on by typing.
root.addEventListener("mousedown", (event) => {
  if (handlers.stroke) return;
  event.preventDefault();
  document.activeElement?.blur();
});

root.addEventListener("pointerdown", (event) => {
  release();
  const cell = cellOf(event.target);
  if (event.button !== 0 || !cell) return;
  press = { first: cell, cell, movable: event.target.closest(".movable") !== null, carrying: false, stroked: false };
});

addEventListener("pointermove", (event) => {
  if (!press || !event.buttons) return;
  const cell = cellUnder(event);
  if (cell && cell !== press.cell) {
    press.cell = cell;
    if (handlers.stroke && event.pointerType === "mouse") {
      if (!press.stroked) handlers.stroke(press.first, true);
      handlers.stroke(cell, false);
      press.stroked = true;
    }
    press.carrying ||= handlers.lift?.(press.first);
  }
  if (press.carrying) board.carry(press.first, event);
});

addEventListener("pointerup", (event) => {
  if (!press?.carrying) return;
  release();
  handlers.drop(cellUnder(event));
});

addEventListener("pointercancel", release);

// A finger that starts on a penguin drags it, and anywhere else scrolls the page.
root.addEventListener("touchmove", (event) => press?.movable && event.preventDefault(), { passive: false });

// A double click is one wish, whatever has come under the pointer meanwhile. Only buttons that step count each click.
let lastClick = null;
addEventListener(
  "click",
  (event) => {
    const { target, detail, clientX: x, clientY: y } = event;
    const again =
      detail > 1 && lastClick && (lastClick.target === target || Math.hypot(x - lastClick.x, y - lastClick.y) < 12);
    if (again) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else lastClick = target.closest("button:not(.steps), [data-cell]") && { target, x, y };
  },
  { capture: true },
);

// A click with no press before it comes from a screen reader.
root.addEventListener("click", (event) => {
  const cell = cellOf(event.target);
  const chosen = press ? !press.stroked : event.detail === 0;
  release();
  if (cell && chosen) handlers.choose?.(cell);
});

addEventListener(
  "keydown",
  (event) => {
    const cell = cellOf(event.target);
    if (event.key === "Escape") return handlers.key?.(event.key, cell);
    if (!cell || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEPS) board.focus(CELLS[CELLS.indexOf(cell) + STEPS[event.key]]);
    else if (event.key === "Enter" || event.key === " ") handlers.choose?.(cell);
    else if (!handlers.key?.(event.key, cell)) return;
    event.preventDefault();
  },
  { capture: true },
);
