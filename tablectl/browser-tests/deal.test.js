// The page's own check of a deal, against the vectors of docs/dealing.md and Node's cryptography.
import assert from "node:assert/strict";
import { createCipheriv, createHash } from "node:crypto";
import { test } from "node:test";
import { fromHex, toHex } from "../web/deal/bytes.js";
import { checkDeal, dealKey } from "../web/deal/check.js";
import { sha256 } from "../web/deal/sha256.js";
import { below, shuffled, words } from "../web/deal/stream.js";
import { sealed, stored } from "./records.js";

const SEED = "01".repeat(32);
const ADDED = [
  { chair: 0, entropy: "aa".repeat(16) },
  { chair: 2, entropy: "bb".repeat(16) },
];
const KEY = "0a18185aa2945ab6b052578639191cd25e151a7df2fc24da84b9e3dc0f991825";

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

test("a changed seed, commitment or byte fails its own check", () => {
  const line = stored("tenhalf").split("\n")[1];
  const record = JSON.parse(line);
  /** @param {string} text */
  function failed(text) {
    const { verdicts } = checkDeal(text, () => undefined, record.round);
    return Object.entries(verdicts).flatMap(([check, verdict]) => (verdict === "fail" ? check : []));
  }
  assert.deepEqual(failed(`\ufeff\r\n${line}\r\n\r\n`), []);
  assert.deepEqual(failed(line.replace('"time":1', '"time":2')), ["hash"]);
  assert.deepEqual(failed(sealed([{ ...record, commitment: "00".repeat(32) }])), ["commitment"]);
  assert.deepEqual(failed(sealed([{ ...record, seed: SEED }])), ["commitment", "draws"]);
  assert.throws(() => failed(sealed([{ ...record, round: "ff".repeat(16) }])), /not that record/);
});
