// The fields that choose a smaller board, the number of penguins, holes and the mix of fish, wherever the page deals.

import { html } from "./dom.js";

export const USUAL_DEAL = { rows: "", columns: "8", penguins: "", holes: "", mix: "" };

const upTo = (most) => Array.from({ length: most }, (_, index) => html("option", {}, `${index + 1}`));
const usual = (words) => html("option", { value: "" }, words);

// Adds the fields to `details`, and returns a function that shows a choice in them. `onChange` is given each change.
export function dealFields(details, first, onChange) {
  details.open = Boolean(first.rows || first.penguins || first.holes || first.mix); // an unusual choice must not lie hidden
  const fields = {
    rows: ["Rows", html("select", {}, usual("As in the box"), ...upTo(8))],
    columns: ["Columns", html("select", {}, ...upTo(8))],
    penguins: ["Penguins each", html("select", {}, usual("As usual"), ...upTo(4))],
    holes: ["Holes", html("input", { inputmode: "numeric", placeholder: "0", maxlength: 2 })],
    mix: ["Floes with 1, 2, 3 fish", html("input", { placeholder: "As usual", maxlength: 20 })],
  };
  for (const [name, [label, field]] of Object.entries(fields)) {
    field.addEventListener("input", () => onChange({ [name]: field.value }));
    details.querySelector(".pairs").append(html("label", {}, label, field));
  }
  return (choice, rules) => {
    for (const [name, [, field]] of Object.entries(fields)) {
      if (field.value !== choice[name]) field.value = choice[name];
      field.disabled = (rules !== "classic" && name !== "penguins") || (name === "columns" && !choice.rows);
    }
  };
}

// As the server takes them. Tournament rules have a board of their own.
export function dealOptions({ players, rules, even = false, rows, columns, penguins, holes, mix }) {
  const options = { players, rules, penguins: Number(penguins) || undefined };
  if (rules !== "classic") return options;
  const size = rows ? [Number(rows), Number(columns)] : undefined;
  return {
    ...options,
    even,
    size,
    mix: mix.trim() || undefined,
    holes: /^\s*\d*\s*$/.test(holes) ? Number(holes) : holes,
  };
}
