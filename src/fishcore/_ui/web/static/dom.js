// Small helpers for building the page. Text always goes in as text, never as markup.

export const LETTERS = "ABCD";

export const $ = (selector) => document.querySelector(selector);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const shape = (name, attributes = {}) => svg("use", { href: `#fc-${name}`, ...attributes });

export const icon = (...shapes) =>
  svg("svg", { class: "icon", viewBox: "-33 -36 66 68", "aria-hidden": true }, ...shapes.map((name) => shape(name)));

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// A button that is switched off keeps the keyboard's focus, which a disabled one would drop.
export const enable = (button, on) => button.setAttribute("aria-disabled", !on);

export function onPress(button, action) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || action());
}

// Replaces a list's items, and gives the focus back to the one with the same `data-key`.
export function refill(list, items) {
  const focused = list.contains(document.activeElement) && document.activeElement.dataset.key;
  const scrolled = list.scrollTop;
  list.replaceChildren(...items);
  list.scrollTop = scrolled;
  const current = items.find((item) => item.dataset.key === focused);
  const stop = current ?? items.find((item) => item.getAttribute("aria-current") === "true") ?? items[0];
  for (const item of items) item.tabIndex = item === stop ? 0 : -1;
  current?.focus({ preventScroll: true });
}

// A long list is one stop for Tab, and the up and down keys move within it.
export function walkWithArrows(list) {
  list.addEventListener("keydown", (event) => {
    const next = { ArrowUp: event.target.previousElementSibling, ArrowDown: event.target.nextElementSibling }[
      event.key
    ];
    if (next === undefined) return;
    event.preventDefault();
    next?.focus();
  });
}

export function showNotes(section, notes) {
  section.querySelector(".notes").replaceChildren(...notes.map((note) => html("li", {}, note)));
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
