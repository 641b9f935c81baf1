// The two voices that all sounds and the music are made of.

/** @type {AudioContext | null} */
let audio = null;

/** Call it only after a click or a key: until then browsers keep a page silent. */
export function output() {
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  return audio;
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} last The end of the source's chain.
 * @param {{at: number, seconds: number, volume: number}} shape
 */
function strike(source, last, { at, seconds, volume }) {
  const context = output();
  const start = context.currentTime + at;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + 0.005);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  last.connect(envelope).connect(context.destination);
  source.onended = () => envelope.disconnect();
  source.start(start);
  source.stop(start + seconds);
}

/**
 * A plucked note.
 * @param {number} hertz
 * @param {{at?: number, seconds?: number, volume?: number, type?: OscillatorType, fallTo?: number}} [shape]
 */
export function tone(hertz, { at = 0, seconds = 0.3, volume = 0.15, type = "triangle", fallTo } = {}) {
  const context = output();
  const oscillator = new OscillatorNode(context, { type, frequency: hertz });
  if (fallTo) oscillator.frequency.setTargetAtTime(fallTo, context.currentTime + at, seconds / 3);
  strike(oscillator, oscillator, { at, seconds, volume });
}

/**
 * A burst of noise around a pitch.
 * @param {number} hertz
 * @param {{at?: number, seconds?: number, volume?: number}} [shape]
 */
export function noise(hertz, { at = 0, seconds = 0.08, volume = 0.4 } = {}) {
  const context = output();
  const samples = Float32Array.from({ length: Math.ceil(context.sampleRate * seconds) }, () => Math.random() * 2 - 1);
  const buffer = context.createBuffer(1, samples.length, context.sampleRate);
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: hertz, Q: 0.7 });
  strike(source, source.connect(filter), { at, seconds, volume });
}
