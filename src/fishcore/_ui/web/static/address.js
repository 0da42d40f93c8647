// What a view shows lives in the URL, as #view?position=...&moves=..., and in the tab's storage for a later visit.

import { toBoard } from "./dom.js";
import { Storage } from "./storage.js";

// Browsers refuse longer addresses from about a million characters. What does not fit stays in the history entry.
const LONGEST_FIELD = 100_000;
// They also ignore a page that changes its address 200 times in ten seconds, as typing or a held key could.
const MOST_CHANGES = 90;
const PERIOD_MS = 10_000;
const CALM_MS = 150;

export const storage = new Storage("fishcore.1.");

let changes = []; // when the address was changed
let postponed = null;

export function readAddress() {
  const [view, query] = location.hash.slice(1).split(/\?(.*)/s);
  const state = { ...Object.fromEntries(new URLSearchParams(query)), ...history.state };
  return { view, state: Object.keys(state).length > 0 ? state : null };
}

const given = (state) => Object.entries(state ?? {}).filter(([, value]) => value !== "" && value !== undefined);
const fits = (field) => String(new URLSearchParams([field])).length <= LONGEST_FIELD;

export const fitsInLink = (state) => given(state).every(fits);

function write(method, view, state) {
  const fields = given(state);
  const query = String(new URLSearchParams(fields.filter(fits))).replace(/%2F|%2C|%3D/g, decodeURIComponent);
  const rest = Object.fromEntries(fields.filter((field) => !fits(field)));
  history[method](rest, "", `#${view}${query && "?"}${query}`);
  changes.push(performance.now());
}

function catchUp() {
  const address = postponed;
  postponed = null;
  if (address) write("replaceState", ...address);
}

// Begins a new page of the history, so that Back returns to what was there.
export function push(view, state) {
  catchUp();
  write("pushState", view, state);
}

export function go(view, state) {
  push(view, state);
  dispatchEvent(new PopStateEvent("popstate"));
  toBoard();
}

export function remember(view, state) {
  storage.set(view, state);
  changes = changes.filter((time) => performance.now() - time < PERIOD_MS);
  const waiting = postponed !== null;
  postponed = [view, state];
  if (changes.length < MOST_CHANGES) catchUp();
  else if (!waiting) setTimeout(catchUp, CALM_MS);
}

addEventListener("popstate", () => (postponed = null));

export const list = (text) => (text ? text.split(",") : []);
