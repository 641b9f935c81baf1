// Checks a record's deal, as docs/dealing.md says. It asks the server nothing.
/** @import { Json } from "../contract.d.ts" */
/** @import { Witnessed } from "./witness.js" */
import { fromHex, toHex, utf8 } from "./bytes.js";
import { sha256 } from "./sha256.js";
import { below, shuffled, words } from "./stream.js";

/** @typedef {"pass" | "fail" | "unknown"} Verdict */
/** @typedef {Record<"hash" | "commitment" | "seen" | "entropy" | "draws", Verdict>} Verdicts */

const HASH_ENDING = /,"hash":"([0-9a-f]{64})"}$/;
const RISING_DECK = toHex(Array.from({ length: 52 }, (_, i) => Math.floor(i / 13) * 16 + (i % 13) + 1));
const GAMES_WITHOUT_FROM = ["doudizhu", "taizhou", "tenhalf", "gomoku"];

/**
 * @param {string} text One record. Anything else throws.
 * @param {(round: string) => Witnessed | undefined} witnessed What this browser knew before a round.
 * @param {string} [round] The round that it should be, if one was asked for.
 * @returns {{record: Json, verdicts: Verdicts}}
 */
export function checkDeal(text, witnessed, round) {
  const line = text.replace(/\n$/, "");
  const record = JSON.parse(line);
  if (record.format !== 1 || (round !== undefined && record.round !== round)) throw new Error("not that record");
  const seed = fromHex(record.seed, 32);
  const commitment = toHex(sha256(utf8("tablesink commitment 1"), fromHex(record.round, 16), seed));
  const before = witnessed(record.round);
  return {
    record,
    verdicts: {
      commitment: verdict(commitment === record.commitment),
      seen: before ? verdict(before.commitment === commitment) : "unknown",
      entropy: checkEntropy(record, before),
      draws: checkDraws(record, dealKey(seed, record.entropy)),
      hash: checkHash(line),
    },
  };
}

/**
 * @param {boolean} holds
 * @returns {Verdict}
 */
function verdict(holds) {
  return holds ? "pass" : "fail";
}

/** @param {string} line */
function checkHash(line) {
  const ending = HASH_ENDING.exec(line);
  return verdict(ending !== null && toHex(sha256(utf8(line.slice(0, ending.index)))) === ending[1]);
}

/**
 * @param {Uint8Array} seed
 * @param {{chair: number, entropy: string}[]} added
 */
export function dealKey(seed, added) {
  if (added.length === 0) return seed;
  // Any other order would give the server a choice of keys.
  const parts = added.toSorted((a, b) => a.chair - b.chair).flatMap((one) => [[one.chair], fromHex(one.entropy, 16)]);
  return sha256(utf8("tablesink deal 1"), seed, ...parts);
}

/**
 * @param {Json} record
 * @param {Witnessed | undefined} before
 * @returns {Verdict}
 */
function checkEntropy(record, before) {
  if (!before) return "unknown";
  /** @param {Json} added */
  const isOwn = (added) => added.chair === before.chair && added.entropy === before.entropy;
  if (record.entropy.some(isOwn)) return "pass";
  // Bytes that the table never acknowledged may have come after the round began.
  return before.isAccepted ? "fail" : "unknown";
}

/**
 * @param {Json} record
 * @param {Uint8Array} key
 * @returns {Verdict}
 */
function checkDraws(record, key) {
  const stream = words(key);
  const ownFrom = record.game === "blackjack" ? RISING_DECK.repeat(record.rules.decks) : undefined;
  const isKnownGame = ownFrom !== undefined || GAMES_WITHOUT_FROM.includes(record.game);
  let hasStrangeDeck = false;
  for (const draw of record.draws) {
    if (draw.deck === undefined) {
      if (below(stream, draw.of) !== draw.lot) return "fail";
      continue;
    }
    const start = draw.from === undefined ? fromHex(draw.deck).sort() : fromHex(draw.from);
    if (toHex(shuffled(stream, start)) !== draw.deck) return "fail";
    hasStrangeDeck ||= draw.from !== undefined && draw.from !== ownFrom;
  }
  if (!hasStrangeDeck) return "pass";
  return isKnownGame ? "fail" : "unknown";
}
