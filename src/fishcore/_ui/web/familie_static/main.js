// Passes taps to the API, which has the rules and knows the hidden tiles, and shows what it answers.

import { Refusal } from "../../static/failures.js";
import { send } from "../../static/link.js";
import { $, LOOKS, element, loadPictures } from "./art.js";
import { pause, travel } from "./journeys.js";
import { chosenGame, drawSetup, leadsBack } from "./setup.js";
import { sound } from "./sound.js";
import { storage } from "./storage.js";
import { drawScene, forgetFaces, layTable } from "./table.js";

let game = storage.get("game"); // each player's family, what was wished for, the seed, and the deeds so far
let over = false;
let retry = null; // what a tap does after a failure
let pending = Promise.resolve();

const looks = () => game.families.map((index) => LOOKS[index]);
const waiting = () => document.body.dataset.waiting;

const onDelay = (words) => ($("#problem").textContent = words);
const ask = ({ wish, seed, deeds }) => send("familie", { ...wish, seed, deeds }, { onDelay });

// A stored game is refused if another version has left it.
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}

function showScreen(name) {
  $("#setup").hidden = name !== "setup";
  $("#game").hidden = name !== "game";
}

function goHome() {
  drawSetup(over ? null : game);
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
          : `${error.message} Then tap here.`,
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
  const longer = { ...game, deeds: [...game.deeds, action] };
  const answer = await ask(longer).catch(unlessRefused);
  if (!answer) return resume();
  storage.set("game", (game = longer));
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
  const given = new URLSearchParams(location.search).get("seed");
  const seed = /^\d{1,15}$/.test(given) ? Number(given) : Math.floor(Math.random() * 2 ** 48);
  const dealt = { families, wish, seed, deeds: [] };
  const { scene } = await ask(dealt);
  storage.set("game", (game = dealt));
  await open(scene);
}

function start(wanted) {
  const before = game;
  const task = () => (game === before ? deal(wanted) : resume());
  run(task, task);
}

async function resume() {
  const answer = game && (await ask(game).catch(unlessRefused));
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
for (const button of [$("#start"), $("#anew")]) {
  button.addEventListener(
    "click",
    () => waiting() === "setup" && (leadsBack(button) ? run(resume) : start(chosenGame())),
  );
}
$("#again").addEventListener("click", () => waiting() === "over" && start(game));
$("#home").addEventListener("click", () => run(goHome));

blowBubbles();
await loadPictures();
run(resume);
