// Real records, and the means to forge one that agrees with itself.
/** @import { Json } from "../web/contract.d.ts" */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fromHex, toHex } from "../web/deal/bytes.js";
import { dealKey } from "../web/deal/check.js";
import { below, shuffled, words } from "../web/deal/stream.js";
import { TABLECTL } from "./server.js";

export const ROOT = new URL("../../", import.meta.url);
export const DECK_52 = [0, 16, 32, 48].flatMap((suit) => Array.from({ length: 13 }, (_, rank) => suit + rank + 1));
export const DECK_54 = [...DECK_52, 0x4e, 0x4f];

/**
 * Runs a program with a scratch file that holds `text`, and a second one that it may write.
 * @param {string} text
 * @param {(input: string, output: string) => string[]} command
 */
export function runOn(text, command) {
  const folder = mkdtempSync(join(tmpdir(), "tablectl-records-"));
  try {
    const [input, output] = [join(folder, "input"), join(folder, "output")];
    writeFileSync(input, text);
    writeFileSync(output, "");
    const [program, ...rest] = command(input, output);
    const { status, stdout, stderr, error } = spawnSync(program, rest, { encoding: "utf8", maxBuffer: 2 ** 28 });
    assert.ifError(error);
    return { status, stdout, stderr, written: readFileSync(output, "utf8") };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @type {(text: string) => Json[]} */
export const parseLines = (text) => text.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));

/** @param {string} game */
export function stored(game) {
  return readFileSync(new URL(`tests/stored/format1/${game}.jsonl`, ROOT), "utf8");
}

/**
 * Rounds that the module's bots play, or none if it refuses such a room.
 * @param {Json} rules
 * @param {number} rounds
 * @param {string[]} [options]
 * @param {string} [level]
 */
export function simulated(rules, rounds, options = [], level = rules.game === "gomoku" ? "easy" : "normal") {
  const fixed = ["--seed", "1", "--threads", "1", "--levels", level, "--rounds", String(rounds), ...options];
  const { status, stderr, written } = runOn(JSON.stringify(rules), (input, output) => [
    TABLECTL,
    ...["simulate", "--rules", input, "--record", output, ...fixed],
  ]);
  assert(status === 0 || written === "", stderr);
  return parseLines(written);
}

/**
 * The steps of each record, as a chair saw them.
 * @param {Json[]} records
 * @param {number} chair
 */
export function replayed(records, chair) {
  const ran = runOn(sealed(records), (input) => [TABLECTL, "replay", input, "--seat", String(chair), "--json"]);
  assert.equal(ran.status, 0, ran.stderr);
  return parseLines(ran.stdout);
}

/**
 * A file of records, with a fresh chain.
 * @param {Json[]} records
 */
export function sealed(records) {
  let previous = "0".repeat(64);
  const lines = records.map((record) => {
    const body = JSON.stringify({ ...record, previous, hash: undefined }).slice(0, -1);
    previous = createHash("sha256").update(body).digest("hex");
    return `${body},"hash":"${previous}"}\n`;
  });
  return lines.join("");
}

/**
 * The record with no moves, and with these draws truly made from its key.
 * @param {Json} record
 * @param {(number | number[])[]} wanted The bound of a lot, or the cards to shuffle.
 * @returns {Json}
 */
export function redrawn(record, wanted) {
  const stream = words(dealKey(fromHex(record.seed), record.entropy));
  const draws = wanted.map((from) => {
    if (typeof from === "number") return { lot: below(stream, from), of: from };
    const isRising = from.every((card, i) => i === 0 || card >= from[i - 1]);
    return { deck: toHex(shuffled(stream, from)), ...(isRising ? {} : { from: toHex(from) }) };
  });
  return { ...record, draws, inputs: record.inputs.slice(0, 1) };
}
