// What this browser keeps of each deal to which it added bytes.
/** @import { Json } from "../contract.d.ts" */
/** @import { Place } from "./shown.js" */
import { recall, remember } from "../shell/storage.js";
import { toHex, utf8 } from "./bytes.js";
import { sha256 } from "./sha256.js";

/** @typedef {Record<number, string>} Heard The latest `Entropy` notice of each chair. */

/**
 * What is missing was not seen, and is then not checked.
 * @typedef {object} Witnessed
 * @property {string} round
 * @property {string} commitment The first that was seen for the round.
 * @property {number} chair
 * @property {string} entropy This browser's, for that chair.
 * @property {boolean} isAccepted The table said that the entropy is in.
 * @property {string} [table]
 * @property {string} [rules] The digest of the game and its rules, from before any bytes were sent.
 * @property {boolean} [followsUnplayed] The deal before it at this table was not seen to finish.
 * @property {Record<number, Heard>} [heardFirst] What had been heard when bytes were first sent for a chair.
 * @property {Heard} [heard]
 * @property {boolean} [hasHeardAll] A page was at the table when the round began, and since its commitment.
 * @property {number[]} [players]
 * @property {number[]} [firstBidders] One for each deal of 斗地主 that was announced.
 * @property {{deck: number, place: Place}[]} [shown] Deck -1 is the round's last.
 * @property {boolean} [hasFinished]
 */

const MOST_ROUNDS_KEPT = 500;

/** @returns {Witnessed[]} Newest first. */
const kept = () => recall("deals") ?? [];

/** @param {string} round */
export function witnessed(round) {
  return kept().find((deal) => deal.round === round);
}

/** @param {string} table */
export function lastAt(table) {
  return kept().find((deal) => deal.table === table);
}

/** @param {Witnessed} deal */
export function keep(deal) {
  const deals = kept();
  const index = deals.findIndex((old) => old.round === deal.round);
  if (index < 0) remember("deals", [deal, ...deals].slice(0, MOST_ROUNDS_KEPT));
  else if (JSON.stringify(deals[index]) !== JSON.stringify(deal)) remember("deals", deals.with(index, deal));
}

/** @type {(game: string, rules: Record<string, Json>) => string} */
export function rulesDigest(game, rules) {
  const entries = Object.entries(rules).sort(([a], [b]) => (a < b ? -1 : 1));
  return toHex(sha256(utf8(JSON.stringify([game, entries]))));
}
