// Passes taps to the server, which has the rules and the hidden tiles, and shows what it answers.

import { $, LOOKS, element, loadPictures } from "./art.js";
import { pause, travel } from "./journeys.js";
import { chosenGame, drawSetup } from "./setup.js";
import { sound } from "./sound.js";
import { store, stored } from "./storage.js";
import { drawScene, forgetFaces, layTable } from "./table.js";

let game = stored("game"); // its name on the server, and each player's family
let pending = Promise.resolve();

const looks = () => game.families.map((index) => LOOKS[index]);
const waiting = () => document.body.dataset.waiting;

class Refusal extends Error {}

async function ask(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

function showScreen(name) {
  $("#setup").hidden = name !== "setup";
  $("#game").hidden = name !== "game";
}

function goHome() {
  drawSetup();
  $("#back").disabled = !game;
  showScreen("setup");
  document.body.dataset.waiting = "setup";
}

// Runs one thing at a time. Taps on the table meanwhile are dropped, so a double tap does not put a pair away unseen.
function run(task) {
  document.body.dataset.waiting = "busy";
  pending = pending.then(async () => {
    document.body.dataset.waiting = "busy";
    try {
      await task();
      $("#problem").textContent = "";
    } catch (error) {
      // A refusal means that another tab has played on, or that the server has been started anew.
      await (error instanceof Refusal ? resume() : Promise.reject(error)).catch(showTrouble);
    }
  });
}

function showTrouble(error) {
  console.error(error);
  $("#problem").textContent = "The server does not answer. Start fishcore web again, and tap here.";
  document.body.dataset.waiting = "retry";
}

async function show(scene) {
  drawScene(scene, looks());
  await pause(scene.waiting === "flip" ? 0.6 : 1.5);
  forgetFaces();
  if (scene.waiting === "computer") return act("computer");
  if (scene.waiting === "over") sound("over");
  document.body.dataset.waiting = scene.waiting;
}

async function act(action) {
  const { journeys, scene } = await ask(`games/${game.name}`, { action });
  if (action !== "tap" && journeys.length === 0) sound("flip");
  await travel(journeys, looks());
  await show(scene);
}

function open(scene) {
  layTable(scene.table.length);
  showScreen("game");
  return show(scene);
}

async function start() {
  const { families, wish } = chosenGame();
  const seed = new URLSearchParams(location.search).get("seed");
  const { name, scene } = await ask("games", /^\d{1,15}$/.test(seed) ? { ...wish, seed: Number(seed) } : wish);
  game = { name, families };
  store("game", game);
  await open(scene);
}

async function resume() {
  try {
    if (game) return await open((await ask(`games/${game.name}`)).scene);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    game = null;
  }
  goHome();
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
  else if (waiting() === "retry") run(resume);
});
$("#start").addEventListener("click", () => waiting() === "setup" && run(start));
$("#again").addEventListener("click", () => waiting() === "over" && run(start));
$("#back").addEventListener("click", () => run(resume));
$("#home").addEventListener("click", () => run(goHome));

blowBubbles();
await loadPictures();
run(resume);
