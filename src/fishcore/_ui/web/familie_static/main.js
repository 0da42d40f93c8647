// Passes taps to the server, which has the rules and the hidden tiles, and shows what it answers.

import { $, LOOKS, element, loadPictures } from "./art.js";
import { pause, travel } from "./journeys.js";
import { chosenGame, drawSetup } from "./setup.js";
import { sound } from "./sound.js";
import { storage } from "./storage.js";
import { drawScene, forgetFaces, layTable } from "./table.js";

let game = storage.get("game"); // its name on the server, each player's family, and what was wished for
let over = false;
let retry = null; // what a tap does after a failure
let pending = Promise.resolve();

const looks = () => game.families.map((index) => LOOKS[index]);
const waiting = () => document.body.dataset.waiting;

class Refusal extends Error {}

async function ask(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
  if (response.status >= 500) throw new Error(`status ${response.status}`);
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

// A game's request is refused if another tab has played on, or if the server has been started anew.
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}

function showScreen(name) {
  $("#setup").hidden = name !== "setup";
  $("#game").hidden = name !== "game";
}

function goHome() {
  $("#setup").classList.toggle("running", Boolean(game) && !over);
  drawSetup();
  showScreen("setup");
  document.body.dataset.waiting = "setup";
}

// Runs one thing at a time. Taps on the table meanwhile are dropped, so a double tap does not put a pair away unseen.
// A task that fails is followed by `again`, at the next tap.
function run(task, again = resume) {
  document.body.dataset.waiting = "busy";
  pending = pending.then(async () => {
    document.body.dataset.waiting = "busy";
    $("#problem").textContent = "";
    try {
      await task();
    } catch (error) {
      retry = again;
      showTrouble(
        error instanceof Refusal
          ? `The game cannot start: ${error.message}. Tap here.`
          : "The server does not answer. Start fishcore web again, and tap here.",
      );
      if (error instanceof Refusal) retry = goHome;
      else console.error(error);
    }
  });
}

function showTrouble(words) {
  $("#problem").textContent = words;
  document.body.dataset.waiting = "retry";
}

async function show(scene) {
  over = scene.waiting === "over";
  drawScene(scene, looks());
  await pause(scene.waiting === "flip" ? 0.6 : 1.5);
  forgetFaces();
  if (scene.waiting === "computer") return act("computer");
  if (scene.waiting === "over") sound("over");
  document.body.dataset.waiting = scene.waiting;
}

async function act(action) {
  const answer = await ask(`games/${game.name}`, { action }).catch(unlessRefused);
  if (!answer) return resume();
  const { journeys, scene } = answer;
  if (action !== "tap" && journeys.length === 0) sound("flip");
  await travel(journeys, looks());
  await show(scene);
}

function open(scene) {
  layTable(scene.table.length);
  showScreen("game");
  return show(scene);
}

async function deal({ families, wish }) {
  const seed = new URLSearchParams(location.search).get("seed");
  const { name, scene } = await ask("games", /^\d{1,15}$/.test(seed) ? { ...wish, seed: Number(seed) } : wish);
  game = { name, families, wish };
  storage.set("game", game);
  await open(scene);
}

function start(wanted) {
  const before = game;
  const task = () => (game === before ? deal(wanted) : resume());
  run(task, task);
}

async function resume() {
  const answer = game && (await ask(`games/${game.name}`).catch(unlessRefused));
  if (!answer) game = null;
  storage.setInTab("game", game);
  return answer ? open(answer.scene) : goHome();
}

function actionFor(target) {
  if (target.closest("#tools")) return null;
  if (waiting() === "tap") return "tap";
  const spot = target.closest('.spot[data-state="down"]');
  if (waiting() === "flip" && spot) return `flip ${spot.dataset.spot}`;
  const prize = target.closest(".prize");
  return waiting() === "take" && prize ? `take ${prize.dataset.tile}` : null;
}

function blowBubbles() {
  for (let count = 0; count < 12; count++) {
    const bubble = element("i");
    bubble.style.setProperty("--place", Math.random());
    bubble.style.setProperty("--size", Math.random());
    $("#sea").append(bubble);
  }
}

document.addEventListener("click", ({ target }) => {
  const action = actionFor(target);
  if (action) run(() => act(action));
  else if (waiting() === "retry") run(retry, retry);
});
// The big button never throws a game away: while one is running, it leads back to that.
$("#start").addEventListener(
  "click",
  () => waiting() === "setup" && (game && !over ? run(resume) : start(chosenGame())),
);
$("#anew").addEventListener("click", () => waiting() === "setup" && start(chosenGame()));
$("#again").addEventListener("click", () => waiting() === "over" && start(game.wish ? game : chosenGame()));
$("#home").addEventListener("click", () => run(goHome));

blowBubbles();
await loadPictures();
run(resume);
