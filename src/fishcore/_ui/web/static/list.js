// A list of buttons that may change while it is being used. A row keeps its element from one update to the next, so
// that the focus, a held key and a press all stay with it. The list is one stop for Tab, and ↑ and ↓ move within it.

import { html } from "./dom.js";

const canHover = matchMedia("(hover: hover)");

export class List {
  #root;
  #buttons = new Map();
  #rows = [];
  #pressed = false;
  #postponed = null;

  // `choose(row)` is called for a click on a row, and `point()` whenever `pointed` may have changed.
  constructor(root, choose, point = () => {}) {
    this.#root = root;
    root.addEventListener("click", ({ target }) => {
      const row = this.#rows.find(({ key }) => key === target.dataset.key);
      if (row) choose(row);
    });
    for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
      root.addEventListener(type, () => requestAnimationFrame(point));
    }
    root.addEventListener("keydown", (event) => {
      const next = { ArrowUp: "previousElementSibling", ArrowDown: "nextElementSibling" }[event.key];
      if (!next) return;
      event.preventDefault();
      event.target[next]?.focus();
    });
    // A row that moved away between press and release would lose its click.
    root.addEventListener("pointerdown", () => (this.#pressed = true));
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(type, () => {
        this.#pressed = false;
        if (this.#postponed) setTimeout(() => this.#postponed && this.show(this.#postponed));
      });
    }
  }

  // The key of the row under the mouse, or else of the one that the keyboard is on.
  get pointed() {
    const hovered = canHover.matches && this.#root.querySelector(":scope > :hover");
    return (hovered || this.#root.querySelector(":focus-visible"))?.dataset.key;
  }

  // A row has a `key`, the `parts` of its button, and may be the `current` one.
  show(rows) {
    this.#postponed = this.#pressed ? rows : null;
    if (this.#pressed) return;
    this.#rows = rows;
    const earlier = this.#buttons;
    this.#buttons = new Map(rows.map(({ key }) => [key, earlier.get(key) ?? html("button", { "data-key": key })]));
    for (const [key, button] of earlier) if (!this.#buttons.has(key)) button.remove();
    const buttons = [...this.#buttons.values()];
    const focused = buttons.indexOf(document.activeElement);
    const stop = focused >= 0 ? focused : rows.findIndex((row) => row.current);
    rows.forEach(({ parts, current = false }, index) => {
      buttons[index].replaceChildren(...parts.filter(Boolean));
      buttons[index].setAttribute("aria-current", current);
      buttons[index].tabIndex = index === Math.max(stop, 0) ? 0 : -1;
    });
    if (buttons.every((button, index) => button === this.#root.children[index])) return;
    // Moving an element takes the focus from it, so the others are moved around that one.
    const { scrollTop } = this.#root;
    this.#root.prepend(...buttons.slice(0, Math.max(focused, 0)));
    this.#root.append(...buttons.slice(focused + 1));
    this.#root.scrollTop = scrollTop;
  }

  // Scrolls the list, and not the page, to a row. It waits for a frame, since the list may not be laid out yet.
  reveal(key) {
    requestAnimationFrame(() => {
      const [root, button] = [this.#root, this.#buttons.get(key)];
      if (!button) return;
      if (canHover.matches && button.matches(":hover")) return; // just clicked, so it must stay under the pointer
      root.scrollTop = button.offsetTop - (root.clientHeight - button.offsetHeight) / 2;
      root.scrollLeft = button.offsetLeft - (root.clientWidth - button.offsetWidth) / 2;
    });
  }
}
