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

export const penguinIcon = (player) => icon(`penguin${LETTERS[player]}`);

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// A button that is switched off keeps the keyboard's focus, which a disabled one would drop.
export const enable = (button, on) => button.setAttribute("aria-disabled", !on);

export const isTextField = (element) => element.matches("textarea, input:not([type=checkbox], [type=radio])");

export function onPress(button, action) {
  button.addEventListener("click", (event) => button.getAttribute("aria-disabled") === "true" || action(event));
}

// For a menu whose choice acts at once. Keys that run through a closed menu choose nothing until Enter or leaving it.
export function onChoice(menu, action) {
  let [keyed, before] = [false, null];
  const settle = () => {
    const changed = before !== null && before !== menu.value;
    before = null;
    if (changed) action(menu.value);
  };
  for (const type of ["keydown", "keypress"]) {
    menu.addEventListener(type, (event) => {
      if (event.key === "Enter" && before !== null && before !== menu.value) {
        event.preventDefault();
        return settle();
      }
      if (event.key === "Escape" && before !== null) menu.value = before;
      [keyed, before] = [true, before ?? menu.value];
      setTimeout(() => (keyed = false));
    });
  }
  menu.addEventListener("blur", settle);
  menu.addEventListener("change", () => {
    if (keyed) return;
    before = null;
    action(menu.value);
  });
}

// Shows a new board from the top of the page, and takes the keyboard there too.
export function toBoard() {
  if (!document.activeElement?.closest("header")) $(".table").focus({ preventScroll: true });
  scrollTo(0, 0);
}

// Writes a line that a screen reader follows, unless it is there already. `working` marks a wait that is going on.
export function say(element, words, working = false) {
  if (element.textContent !== words) element.textContent = words;
  element.classList.toggle("working", working);
}

export function showNotes(section, notes) {
  section.querySelector(".notes").replaceChildren(...[...new Set(notes)].map((note) => html("li", {}, note)));
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
