// The brushes and fields of Set up. They show a draft, and report each change as a function that makes it.

import { storage } from "./address.js";
import { USUAL_DEAL, dealFields, dealOptions } from "./dealing.js";
import { $, LETTERS, html, icon, penguinIcon } from "./dom.js";
import { COUNTS, WATER, badCount, inPlay } from "./draft.js";

export const BRUSHES = [..."1234", WATER, ...LETTERS];

const facts = $("#facts");

const choice = { ...USUAL_DEAL, ...storage.getInTab("setup-board") };
const showChoice = dealFields($("#setup-board"), choice, (change) => {
  storage.setInTab("setup-board", Object.assign(choice, change));
  showBoardChoice(facts.rules.value);
});

export const brush = () => $("#brushes :checked").value;

// The options for a new board with the players and rules of `draft`.
export const newBoard = ({ players, rules }) => dealOptions({ ...choice, players, rules });

function showBoardChoice(rules) {
  const { size } = newBoard({ rules });
  showChoice(choice, rules);
  $("#fill-8").textContent = size ? `Fill ${size.join("×")}` : "Fill 8–7";
  $("#fill-7").hidden = Boolean(size);
}

for (const name of BRUSHES) {
  const penguin = LETTERS.includes(name);
  const label = penguin ? `Penguin ${name}` : name === WATER ? "Water" : `${name} fish`;
  const picture = penguin ? icon("floe", `penguin${name}`) : name === WATER ? icon("hex") : icon("floe", `fish${name}`);
  const radio = { type: "radio", name: "brush", value: name, "aria-label": label, checked: name === "2" && "" };
  $("#brushes").append(html("label", { title: label }, html("input", radio), picture));
}

[...LETTERS].forEach((letter, player) => {
  const turn = html("input", { type: "radio", name: "turn", value: player, "aria-label": `${letter} to move` });
  // Not of type number, which would report a slip such as 2o as a blank.
  const counts = Object.entries(COUNTS).map(([name, label]) =>
    html("input", {
      name: `${name}${player}`,
      inputmode: "numeric",
      placeholder: "–",
      "aria-label": `${label} ${letter}`,
    }),
  );
  const cells = [html("label", { class: "check" }, turn, penguinIcon(player)), ...counts];
  facts.querySelector("tbody").append(html("tr", {}, ...cells.map((content) => html("td", {}, content))));
});

// `edit(change, group)`: what is typed into one field at a stretch is one group.
export function onEdit(edit) {
  let group = null;
  facts.addEventListener("focusin", () => (group = {}));
  facts.addEventListener("input", ({ target: { name, value } }) => {
    const [, count, player] = name.match(/^(\w+)(\d)$/) ?? [];
    if (count) edit((draft) => (draft[count][player] = value), group);
    else edit((draft) => (draft[name] = name === "rules" ? value : Number(value)));
  });
}

// A pasted text may be read just as the person is about to type over a field. What they type must still replace it.
function refill(input, value) {
  const selected = input === document.activeElement && input.selectionEnd - input.selectionStart === input.value.length;
  input.value = value;
  if (selected) input.select();
}

export function showFields(draft) {
  const shown = inPlay(draft);
  for (const name of ["players", "rules", "turn"]) facts[name].value = shown[name];
  facts.querySelectorAll("tbody tr").forEach((row, player) => {
    row.hidden = player >= draft.players;
    for (const name of Object.keys(COUNTS)) {
      const input = facts[`${name}${player}`];
      if (input.value !== draft[name][player]) refill(input, draft[name][player]);
      input.setAttribute("aria-invalid", input.name === badCount(draft)?.field);
    }
  });
  showBoardChoice(draft.rules);
  const floes = Object.values(shown.ice);
  const [ones, twos, threes] = [1, 2, 3].map((fish) => floes.filter((other) => other === fish).length);
  $("#stock").textContent =
    `Floes with one, two and three fish: ${ones}, ${twos} and ${threes}. The box has 30, 20 and 10.`;
}
