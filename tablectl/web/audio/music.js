// Background music: an endless pentatonic tune, or the player's own file in a loop.
import { output, tone } from "./synth.js";

const BEAT_SECONDS = 0.42;
/** Semitones above middle C. */
const SCALE = [-3, 0, 2, 4, 7, 9, 12, 14, 16];
const BASS = [-12, -15, -10, -17];

/** @type {ReturnType<typeof setInterval> | undefined} */
let metronome;
/** @type {AudioBufferSourceNode | null} */
let playing = null;
/** @type {{name: string, buffer: AudioBuffer} | null} */
export let ownMusic = null;

/** @param {number} semitones */
const hertz = (semitones) => 261.63 * 2 ** (semitones / 12);

function improvise() {
  let [beat, degree] = [0, 4];
  return setInterval(() => {
    if (beat % 8 === 0) tone(hertz(BASS[(beat / 8) % BASS.length]), { seconds: 4, volume: 0.06, type: "sine" });
    const rests = beat % 8 === 7 || (beat % 2 === 1 && Math.random() < 0.45);
    if (!rests) {
      const step = [-2, -1, -1, 1, 1, 2][Math.floor(Math.random() * 6)];
      degree += SCALE[degree + step] === undefined ? -step : step;
      tone(hertz(SCALE[degree]), { seconds: 1.8, volume: 0.04 });
    }
    beat++;
  }, BEAT_SECONDS * 1000);
}

/** @param {boolean} on */
export function playMusic(on) {
  clearInterval(metronome);
  playing?.stop();
  playing = null;
  if (on && ownMusic) {
    const context = output();
    playing = new AudioBufferSourceNode(context, { buffer: ownMusic.buffer, loop: true });
    playing.connect(new GainNode(context, { gain: 0.35 })).connect(context.destination);
    playing.start();
  } else if (on) {
    metronome = improvise();
  }
}

/**
 * The file never leaves the browser. If it cannot be decoded, the music stays as it was.
 * @param {File | null} file null for the page's own tune
 */
export async function chooseMusic(file) {
  ownMusic = file && { name: file.name, buffer: await output().decodeAudioData(await file.arrayBuffer()) };
}
