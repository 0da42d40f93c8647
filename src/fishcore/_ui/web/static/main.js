// Opens the view that the URL names.

import { go, readAddress, storage } from "./address.js";
import * as analyze from "./analyze.js";
import * as board from "./board.js";
import { $, onPress } from "./dom.js";
import { listen } from "./gestures.js";
import { showProblem, start, stopAll } from "./jobs.js";
import * as play from "./play.js";
import * as puzzles from "./puzzles.js";
import * as review from "./review.js";
import { hideScores } from "./scores.js";
import * as setup from "./setup.js";

// A view has enter(state, signal), and onBoard(), which gives the `state` of its game up to the position shown and
// the `text` of that position.
const VIEWS = { play, analyze, setup, review, puzzles };
const tabs = document.querySelectorAll("nav a");

let current = "play";
let unopened = null; // the address's state, until the view shows it
let looking = false; // whether the view was reached by its tab
let offered = null; // and then the board that the person came from

function showSection(name) {
  for (const section of document.querySelectorAll(".panel > section")) section.hidden = section.id !== name;
}

function showNothing(section) {
  showSection(section);
  board.clear();
  hideScores();
}

function open() {
  const address = readAddress();
  const view = Object.hasOwn(VIEWS, address.view) ? address.view : "play";
  const state = address.state ?? storage.get(view);
  if (view !== current) showSection(null);
  [current, unopened, looking, offered] = [view, state ?? {}, false, null];
  for (const tab of tabs) {
    tab.setAttribute("aria-current", tab.dataset.view === view ? "page" : "false");
    if (tab.dataset.view === view) document.title = `${tab.textContent} · fishcore`;
  }
  document.body.dataset.view = view;
  $(`#${view}`).ariaDisabled = true;
  stopAll();
  showProblem("");
  listen({});
  const work = async (signal) => {
    await VIEWS[view].enter(state, signal);
    unopened = $(`#${view}`).ariaDisabled = null;
    showSection(view);
    noteLook();
    if (view !== "setup") setup.noteUse(state?.position);
  };
  // A board that cannot be opened stays in the address, and nothing takes its place.
  const refused = (words) => {
    showNothing("unopened");
    $("#unopened-cause").textContent = words;
    $("#unopened-text").textContent = state?.position ?? "";
  };
  start("open", work, { stalled: () => showNothing(null), refused });
}

// Until then a view's controls still belong to the game before.
for (const type of ["click", "submit", "change"]) {
  const ignore = (event) => {
    if (!event.target.closest('section[aria-disabled="true"]') || event.target.matches("#games")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener(type, ignore, { capture: true });
}

// No form is ever sent, and only that of the typed move has anything to do with Enter.
addEventListener("submit", (event) => event.preventDefault(), { capture: true });

function onBoard() {
  if (!unopened) return VIEWS[current].onBoard();
  return unopened.position && { state: unopened, text: unopened.position };
}

// Play, Review and Puzzles keep their own games. Analyze and Set up take over the position on the board, but Analyze
// only if that has changed since the person first came to it from there: a mere look must not cost them their analysis.
function analyzeFrom(state, text) {
  const own = storage.getInTab("analyze");
  const looked = own && storage.getInTab("looks")?.[current] === text;
  return (!looked && current !== "analyze" && state) || storage.get("analyze");
}

function noteLook() {
  const looks = current === "analyze" ? {} : (storage.getInTab("looks") ?? {});
  if (looking && current !== "analyze") looks[current] ??= onBoard()?.text;
  storage.setInTab("looks", looks);
  $("#analyze-other").hidden = !offered || current !== "analyze" || offered.text === onBoard().text;
}

for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const [{ view }, from] = [tab.dataset, onBoard() || {}];
    if (view === current && $("#unopened").hidden) return;
    if (view === "setup") go(view, setup.takeOver(from.text));
    else go(view, view === "analyze" ? analyzeFrom(from.state, from.text) : storage.get(view));
    [looking, offered] = [true, from.state && from];
  });
}

onPress($("#analyze-other"), () => go("analyze", offered.state));
for (const button of document.querySelectorAll(".play-from-here")) onPress(button, () => go("play", onBoard().state));
onPress($("#correct"), () => go("setup", { position: unopened.position }));

addEventListener("popstate", open);
addEventListener("pagehide", stopAll);
addEventListener("pageshow", (event) => event.persisted && open());
open();
