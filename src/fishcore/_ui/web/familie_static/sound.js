// Little tunes, made on the spot.

import { $ } from "./art.js";
import { storage } from "./storage.js";

// Semitones from concert A.
const TUNES = { flip: [3], family: [3, 7, 10], aside: [-14, -13, -14, -13], over: [3, 7, 10, 15, 10, 15, 19] };
const NOTE_SECONDS = 0.13;

let audio;
let isOn = storage.get("sound") ?? true;

$("#sound").setAttribute("aria-pressed", isOn);
$("#sound").addEventListener("click", () => {
  isOn = !isOn;
  storage.set("sound", isOn);
  $("#sound").setAttribute("aria-pressed", isOn);
});

export function sound(name) {
  if (!isOn || !TUNES[name] || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  TUNES[name].forEach((semitones, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** (semitones / 12) });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}
