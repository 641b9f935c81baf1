// The stream of docs/dealing.md, and the lots and shuffles that are drawn from it.
import { utf8 } from "./bytes.js";

/** A double round: the columns, then the diagonals. */
const QUARTERS = [
  [0, 4, 8, 12],
  [1, 5, 9, 13],
  [2, 6, 10, 14],
  [3, 7, 11, 15],
  [0, 5, 10, 15],
  [1, 6, 11, 12],
  [2, 7, 8, 13],
  [3, 4, 9, 14],
];

/**
 * ChaCha20's words under a zero nonce.
 * @param {Uint8Array} key
 * @returns {Generator<number, never>}
 */
export function* words(key) {
  const start = new DataView(Uint8Array.of(...utf8("expand 32-byte k"), ...key).buffer);
  const state = Uint32Array.from({ length: 16 }, (_, i) => (i < 12 ? start.getUint32(4 * i, true) : 0));
  for (; ; state[12]++) {
    const block = state.slice();
    /** @type {(sum: number, addend: number, target: number, bits: number) => void} */
    const mix = (sum, addend, target, bits) => {
      block[sum] += block[addend];
      const word = block[target] ^ block[sum];
      block[target] = (word << bits) | (word >>> (32 - bits));
    };
    for (let round = 0; round < 10; round++) {
      for (const [a, b, c, d] of QUARTERS) {
        mix(a, b, d, 16);
        mix(c, d, b, 12);
        mix(a, b, d, 8);
        mix(c, d, b, 7);
      }
    }
    yield* block.map((word, i) => word + state[i]);
  }
}

/**
 * @param {Iterator<number, never>} stream
 * @param {number} bound
 */
export function below(stream, bound) {
  if (!Number.isInteger(bound) || bound < 1 || bound > 2 ** 32) throw new Error("not a bound");
  for (;;) {
    const word = stream.next().value;
    if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
  }
}

/**
 * @param {Iterator<number, never>} stream
 * @param {Iterable<number>} cards
 */
export function shuffled(stream, cards) {
  const deck = [...cards];
  for (let i = 0; i < deck.length - 1; i++) {
    const j = i + below(stream, deck.length - i);
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return deck;
}
