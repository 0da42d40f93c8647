// Buttons, and the left and right keys, for going through the moves of a game.

import { enable, html, isTextField, onPress, svg } from "./dom.js";

const STEPS = [
  ["First position", "Home", "M3 3h2v10H3zM13 3v10L6 8z", () => 0],
  ["Previous move", "ArrowLeft", "M11 3v10L4 8z", (ply) => ply - 1],
  ["Next move", "ArrowRight", "M5 3v10l7-5z", (ply) => ply + 1],
  ["Last position", "End", "M11 3h2v10h-2zM3 3v10l7-5z", (_, last) => last],
];

// Returns a function to call with the ply shown, the last one, and whether steps can go beyond that.
export function stepper(row, goTo) {
  let [ply, last] = [0, 0];
  const buttons = STEPS.map(([label, key, outline, target]) => {
    const picture = svg("svg", { viewBox: "0 0 16 16", class: "glyph" }, svg("path", { d: outline }));
    const button = html("button", { "aria-label": label, title: label, class: "steps" }, picture);
    onPress(button, () => goTo(target(ply, last)));
    addEventListener("keydown", (event) => {
      // A checkbox keeps the focus after a click and has no need of these keys, and Review's menu makes do with ↑ and ↓.
      const field = isTextField(event.target) || event.target.matches("select:not(#games), [type=radio]");
      const taken = event.defaultPrevented || event.altKey || event.metaKey || field;
      if (event.key !== key || taken || !row.offsetParent) return;
      event.preventDefault();
      button.click();
    });
    return button;
  });
  row.append(...buttons);
  return (shown, end, open = false) => {
    [ply, last] = [shown, end];
    buttons.forEach((button, index) => enable(button, index < 2 ? ply > 0 : ply < last || (open && index === 2)));
  };
}
