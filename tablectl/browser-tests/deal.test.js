// The page's own check of a deal, against the vectors of docs/dealing.md and Node's cryptography.
/** @import { Json } from "../web/contract.d.ts" */
import assert from "node:assert/strict";
import { createCipheriv, createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromHex, toHex } from "../web/deal/bytes.js";
import { checkDeal, dealKey } from "../web/deal/check.js";
import { sha256 } from "../web/deal/sha256.js";
import { below, shuffled, words } from "../web/deal/stream.js";

const ROUND = "000102030405060708090a0b0c0d0e0f";
const SEED = "01".repeat(32);
const COMMITMENT = "a98955db2c1c89cf8c740b9e9ddd2f40debba99997ed814c15ef15e743619d51";
const ADDED = [
  { chair: 0, entropy: "aa".repeat(16) },
  { chair: 2, entropy: "bb".repeat(16) },
];
const KEY = "0a18185aa2945ab6b052578639191cd25e151a7df2fc24da84b9e3dc0f991825";
const SEEN = { round: ROUND, commitment: COMMITMENT, ...ADDED[1], isAccepted: true };
const DECK = [0, 16, 32, 48].flatMap((suit) => Array.from({ length: 13 }, (_, rank) => suit + rank + 1));

test("SHA-256 agrees with Node's at every length around a block's end", () => {
  for (let length = 0; length < 200; length++) {
    const bytes = Uint8Array.from({ length }, (_, i) => i * 37 + length);
    assert.equal(toHex(sha256(bytes.slice(0, 7), bytes.slice(7))), createHash("sha256").update(bytes).digest("hex"));
  }
});

test("the stream is Node's ChaCha20 over many blocks", () => {
  const expected = createCipheriv("chacha20", fromHex(KEY), Buffer.alloc(16)).update(Buffer.alloc(2000));
  const stream = words(fromHex(KEY));
  for (let at = 0; at < expected.length; at += 4) assert.equal(stream.next().value, expected.readUInt32LE(at));
});

test("the documented key and shuffle", () => {
  assert.equal(toHex(dealKey(fromHex(SEED), ADDED)), KEY);
  assert.deepEqual(shuffled(words(new Uint8Array(32)), [1, 2, 3, 4]), [3, 2, 1, 4]);
  // The first two words are over this bound, and are thrown away with the third.
  assert.equal(below(words(new Uint8Array(32)), 2 ** 31 + 1), 0x28bd8653);
});

/**
 * The checks that a record does not pass, after a change and a fresh hash.
 * @param {Json} change
 * @param {typeof SEEN | null} [seen]
 */
function doubts(change, seen = SEEN) {
  const stream = words(fromHex(KEY));
  const draws = [{ deck: toHex(shuffled(stream, DECK)) }, { lot: below(stream, 3), of: 3 }];
  const record = {
    format: 1,
    game: "tenhalf",
    round: ROUND,
    seed: SEED,
    commitment: COMMITMENT,
    entropy: ADDED,
    draws,
  };
  const body = JSON.stringify({ ...record, ...change }).slice(0, -1);
  const line = `${body},"hash":"${createHash("sha256").update(body).digest("hex")}"}\n`;
  const { verdicts } = checkDeal(line, () => seen ?? undefined, ROUND);
  return Object.fromEntries(Object.entries(verdicts).filter(([, verdict]) => verdict !== "pass"));
}

test("each forgery fails its own check, even under a fresh hash", () => {
  assert.deepEqual(doubts({}), {});
  assert.deepEqual(doubts({ commitment: "00".repeat(32) }), { commitment: "fail" });
  assert.deepEqual(doubts({ seed: "02".repeat(32) }), { commitment: "fail", seen: "fail", draws: "fail" });
  assert.deepEqual(doubts({}, { ...SEEN, commitment: "00".repeat(32) }), { seen: "fail" });
  assert.deepEqual(doubts({ entropy: [ADDED[0]], draws: [] }), { entropy: "fail" });
  assert.deepEqual(doubts({ draws: [{ deck: toHex(DECK) }] }), { draws: "fail" });
  assert.deepEqual(doubts({ draws: [{ lot: (below(words(fromHex(KEY)), 3) + 1) % 3, of: 3 }] }), { draws: "fail" });
  assert.throws(() => doubts({ round: "ff".repeat(16) }), /not that record/);
});

test("a deck may start only in its game's own order", () => {
  /** @param {number[]} from */
  const draws = (from) => [{ from: toHex(from), deck: toHex(shuffled(words(fromHex(KEY)), from)) }];
  const blackjack = { game: "blackjack", rules: { decks: 2 } };
  assert.deepEqual(doubts({ ...blackjack, draws: draws([...DECK, ...DECK]) }), {});
  assert.deepEqual(doubts({ ...blackjack, draws: draws([...DECK.toReversed(), ...DECK]) }), { draws: "fail" });
  assert.deepEqual(doubts({ draws: draws(DECK.toReversed()) }), { draws: "fail" });
  assert.deepEqual(doubts({ game: "highcard", draws: draws(DECK.toReversed()) }), { draws: "unknown" });
});

test("what this browser did not witness is never passed", () => {
  assert.deepEqual(doubts({}, null), { seen: "unknown", entropy: "unknown" });
  assert.deepEqual(doubts({ entropy: [], draws: [] }, { ...SEEN, isAccepted: false }), { entropy: "unknown" });
});

test("the stored records of every game pass", () => {
  for (const game of ["blackjack", "doudizhu", "gomoku", "taizhou", "tenhalf"]) {
    const file = readFileSync(new URL(`../../tests/stored/format1/${game}.jsonl`, import.meta.url), "utf8");
    for (const line of file.trimEnd().split("\n")) {
      const { commitment, draws, hash } = checkDeal(line, () => undefined).verdicts;
      assert.deepEqual([commitment, draws, hash], ["pass", "pass", "pass"], game);
    }
  }
});
