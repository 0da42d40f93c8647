// Opens the view that the URL names.

import { go, readAddress, recall } from "./address.js";
import * as analyze from "./analyze.js";
import * as board from "./board.js";
import { $, onPress } from "./dom.js";
import * as play from "./play.js";
import * as review from "./review.js";
import { attempt, moveOn, showProblem } from "./server.js";
import * as setup from "./setup.js";

// A view has enter(state, signal), and game(), which gives its start, the moves up to what it shows, and that as text.
const VIEWS = { play, analyze, setup, review };
const tabs = document.querySelectorAll("nav a");

let current = "play";

function open() {
  const { view, state } = readAddress();
  current = Object.hasOwn(VIEWS, view) ? view : "play";
  for (const tab of tabs) {
    const chosen = tab.dataset.view === current;
    tab.setAttribute("aria-current", chosen ? "page" : "false");
    $(`#${tab.dataset.view}`).hidden = !chosen;
    if (chosen) document.title = `${tab.textContent} · fishcore`;
  }
  if (current !== "setup") setup.noteUse(state?.position);
  showProblem("");
  board.listen({});
  const signal = moveOn();
  attempt(async () => {
    try {
      await VIEWS[current].enter(state ?? recall(current), signal);
    } catch (error) {
      signal.throwIfAborted();
      // Leave a view that works, under the message about the link that did not.
      showProblem(`That cannot be opened: ${error.message}`);
      await VIEWS[current].enter(recall(current), signal).catch(() => VIEWS[current].enter(null, signal));
    }
  });
}

// Play and Review keep their own games. Analyze and Set up take over the position on the board,
// except that a board left half painted is still there to come back to.
for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { view } = tab.dataset;
    const game = VIEWS[current].game();
    const carried =
      game && { analyze: { position: game.position, moves: game.moves }, setup: { position: game.text } }[view];
    if (view !== current) go(view, view === "setup" && setup.hasUnusedEdit() ? null : carried || null);
  });
}

for (const button of document.querySelectorAll(".play-from-here")) {
  onPress(button, () => {
    const { position, moves } = VIEWS[current].game();
    go("play", { position, moves });
  });
}

addEventListener("popstate", open);
addEventListener("pagehide", moveOn);
addEventListener("pageshow", (event) => event.persisted && open());
open();
