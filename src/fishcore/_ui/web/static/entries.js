// What has been entered in Set up, step by step, for Undo and Redo. It outlasts a reload.
// An entry has its `text`, and its `draft` once the text has been read. It is `unused` while it is the person's own
// work and no other view has opened it.

import { storage } from "./address.js";

const MOST_ENTRIES = 100;
const MOST_CHARACTERS = 500_000;

let { entries, index } = storage.get("entries") ?? { entries: [], index: -1 };
let lastGroup = null;

// Another tab's work is within reach of Undo, but this tab does not wait to come back to it.
if (!storage.getInTab("entries")) for (const entry of entries) entry.unused = false;

function save() {
  while (index > 0 && (entries.length > MOST_ENTRIES || JSON.stringify(entries).length > MOST_CHARACTERS)) {
    entries.shift();
    index -= 1;
  }
  storage.set("entries", { entries, index });
}

export const current = () => entries[index];

// The latest entry with this text, whose draft may know more than the text does.
export const withText = (text) => entries.findLast((entry) => entry.text === text);

// Entries that follow each other with the same `group`, such as the cells of one stroke, are one step.
export function add(entry, group = null) {
  if (group === null || group !== lastGroup) index += 1;
  entries = [...entries.slice(0, index), entry];
  lastGroup = group;
  save();
}

export function amend(change) {
  Object.assign(current(), change);
  save();
}

export const canStep = (steps) => index + steps in entries;

export function step(steps) {
  index += steps;
  lastGroup = null;
  amend({ unused: true });
}
