// Checks a record's deal, as docs/dealing.md says. It asks the server nothing.
/** @import { Json } from "../contract.d.ts" */
/** @import { Deal } from "./draws.js" */
/** @import { Heard, Witnessed } from "./notes.js" */
import { fromHex, toHex, utf8 } from "./bytes.js";
import { dealAgain, isRising } from "./draws.js";
import { rulesDigest } from "./notes.js";
import { sha256 } from "./sha256.js";
import { liesIn } from "./shown.js";

/** @typedef {"pass" | "fail" | "unknown"} Verdict */
/** @typedef {"entropy" | "notices" | "last" | "unbroken" | "table" | "cards"} Comparison */
/** @typedef {"commitment" | "draws" | "hash" | "seen" | Comparison} Check */
/** @typedef {Partial<Record<Check, Verdict>>} Verdicts There are comparisons only for a round that was seen. */
/** @typedef {{chair: number, entropy: string}} Added */

const HASH_ENDING = /,"hash":"([0-9a-f]{64})"}$/;

/**
 * @param {string} text One record. Anything else throws.
 * @param {(round: string) => Witnessed | undefined} witnessed What this browser saw of a round.
 * @param {string} [round] The round that it should be, if one was asked for.
 * @returns {{record: Json, deck: number[], verdicts: Verdicts}} `deck` is the last that this page dealt.
 */
export function checkDeal(text, witnessed, round) {
  const line = text.trim();
  const record = JSON.parse(line);
  if (record.format !== 1 || (round !== undefined && record.round !== round)) throw new Error("not that record");
  const seed = fromHex(record.seed, 32);
  const commitment = toHex(sha256(utf8("tablesink commitment 1"), fromHex(record.round, 16), seed));
  const key = dealKey(seed, record.entropy);
  const isVoid = record.settlements.at(-1).ending === "voided";
  const deal = isVoid ? null : dealAgain(record, key);
  const seen = witnessed(record.round);
  return {
    record,
    deck: deal?.decks.at(-1) ?? [],
    verdicts: {
      commitment: verdict(commitment === record.commitment),
      seen: seen ? verdict(seen.commitment === commitment) : "unknown",
      ...(seen && compare(record, deal, seen)),
      draws: isVoid ? checkVoid(record) : checkDraws(record, deal),
      hash: checkHash(line),
    },
  };
}

/** @type {(holds: boolean) => Verdict} */
const verdict = (holds) => (holds ? "pass" : "fail");

/** @param {string} line */
function checkHash(line) {
  const ending = HASH_ENDING.exec(line);
  return verdict(ending !== null && toHex(sha256(utf8(line.slice(0, ending.index)))) === ending[1]);
}

/**
 * @param {Uint8Array} seed
 * @param {Added[]} added
 */
export function dealKey(seed, added) {
  // Any other order, or a chair named twice, would give the server a choice of keys.
  if (!isRising(added.map(({ chair }) => chair))) throw new Error("the entropy is not in order");
  if (added.length === 0) return seed;
  return sha256(utf8("tablesink deal 1"), seed, ...added.flatMap((one) => [[one.chair], fromHex(one.entropy, 16)]));
}

/** @type {(record: Json, deal: Deal | null) => Verdict} */
function checkDraws(record, deal) {
  if (!deal) return "unknown";
  /** @param {Json[]} draws */
  const spell = (draws) => JSON.stringify(draws, ["deck", "from", "lot", "of"]);
  return verdict(spell(record.draws) === spell(deal.draws) && deal.fitsMoves);
}

/**
 * A void round has no deal to check, so it must not hide a result.
 * @type {(record: Json) => Verdict}
 */
function checkVoid({ settlements }) {
  /** @type {{ending: string, seats: {score: number}[]}[]} */
  const notLeavers = settlements.filter((/** @type {Json} */ { ending }) => ending !== "leaver");
  return notLeavers.every(({ seats }) => seats.every(({ score }) => score === 0)) ? "unknown" : "fail";
}

/** @type {(record: Json, deal: Deal | null, seen: Witnessed) => Record<Comparison, Verdict>} */
function compare(record, deal, seen) {
  /** @type {Heard} */
  const added = Object.fromEntries(record.entropy.map((/** @type {Added} */ one) => [one.chair, one.entropy]));
  /** Chairs are whole numbers, which an object lists in rising order. */
  const isAdded = (/** @type {Heard | undefined} */ heard) => JSON.stringify(heard) === JSON.stringify(added);
  const { chair, entropy } = seen;
  // The server orders its notices as it likes. Only what came before this browser spoke came earlier.
  const earlier = seen.heardFirst?.[chair];
  const isLast = earlier && earlier[chair] !== entropy && isAdded({ ...earlier, [chair]: entropy });
  return {
    // Bytes that the table never acknowledged may have come after the round began.
    entropy: added[chair] === entropy ? "pass" : seen.isAccepted ? "fail" : "unknown",
    notices: isAdded(seen.heard) ? "pass" : seen.hasHeardAll ? "fail" : "unknown",
    last: isLast ? "pass" : "unknown",
    unbroken: seen.followsUnplayed === false ? "pass" : "unknown",
    table: checkTable(record, seen),
    cards: checkCards(deal, seen),
  };
}

/** @type {(record: Json, seen: Witnessed) => Verdict} */
function checkTable({ game, rules, terms, seats }, seen) {
  if (!seen.rules) return "unknown";
  // This server has no gold rooms, whose draws differ.
  if (rulesDigest(game, rules) !== seen.rules || terms.kind !== "score") return "fail";
  const chairs = seats.map((/** @type {Json} */ seat) => seat.chair);
  return seen.players ? verdict(String(chairs) === String(seen.players)) : "unknown";
}

/** @type {(deal: Deal | null, seen: Witnessed) => Verdict} */
function checkCards(deal, { shown, firstBidders = [] }) {
  if (!deal || !shown) return "unknown";
  return verdict(
    firstBidders.every((chair, index) => chair === deal.firstBidders[index]) &&
      shown.every(({ deck, place }) => liesIn(place, deal.decks.at(deck) ?? [])),
  );
}
