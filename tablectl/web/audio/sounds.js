/** @import { Sound } from "../contract.d.ts" */
import { noise, tone } from "./synth.js";

/** A sound that is asked for again this soon plays once. */
const SAME_SOUND_MS = 100;

/** @type {Record<Sound, () => void>} */
const SOUNDS = {
  deal() {
    for (let card = 0; card < 6; card++) noise(3000, { at: card * 0.07, volume: 0.25 });
  },
  play() {
    noise(2000, { seconds: 0.1 });
    tone(160, { seconds: 0.08, type: "sine" });
  },
  pass: () => tone(330, { seconds: 0.2, fallTo: 240 }),
  bomb() {
    noise(250, { seconds: 1.1, volume: 1 });
    tone(130, { seconds: 0.9, volume: 0.5, type: "sine", fallTo: 35 });
  },
  stone() {
    noise(1700, { seconds: 0.04, volume: 0.6 });
    tone(520, { seconds: 0.07, type: "sine" });
  },
  chip: () => run([2500, 3100], 0.06, 0.07),
  turn: () => run([660, 880], 0.09, 0.25),
  win: () => run([523, 659, 784, 1047], 0.11, 0.6),
  lose: () => run([392, 330, 262], 0.17, 0.6),
};

/** @type {Map<Sound, number>} */
const lastPlayed = new Map();

/**
 * @param {number[]} pitches
 * @param {number} gap
 * @param {number} seconds
 */
function run(pitches, gap, seconds) {
  for (const [index, hertz] of pitches.entries()) tone(hertz, { at: index * gap, seconds, volume: 0.1 });
}

/** @param {Sound} name */
export function makeSound(name) {
  const now = performance.now();
  if (now - (lastPlayed.get(name) ?? -Infinity) < SAME_SOUND_MS) return;
  lastPlayed.set(name, now);
  SOUNDS[name]();
}
