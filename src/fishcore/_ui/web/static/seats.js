// Who sits in a seat: a person, or one of the engine's levels.

import { $, html, onChoice } from "./dom.js";

export const PERSON = "0";
export const USUAL_SEATS = [PERSON, "3", "3", "3"];

// Each has the `value` that stands in an address, the `name` that is shown and saved, and the `group` of its menu.
const SEATS = JSON.parse($("#seats").dataset.seats);

export const isSeat = (value) => SEATS.some((seat) => seat.value === value);
export const seatName = (value) => SEATS.find((seat) => seat.value === value).name;

// A saved game's names say who played. The engine never takes over from a name that is not its own.
export const seatNamed = (name) => (name ? (SEATS.find((seat) => seat.name === name)?.value ?? PERSON) : undefined);

export function seatMenu(label, value, onChange) {
  const options = (label) =>
    SEATS.filter(({ group }) => group === label).map(({ value, name }) => html("option", { value }, name));
  const groups = [...new Set(SEATS.map(({ group }) => group))].flatMap((label) =>
    label ? html("optgroup", { label }, ...options(label)) : options(label),
  );
  const menu = html("select", {}, ...groups);
  menu.value = value;
  onChoice(menu, onChange);
  return html("label", { class: "seat" }, label, menu);
}
