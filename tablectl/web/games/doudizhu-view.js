// A view of 斗地主, and what the table reads from it.

/** @typedef {import("../contract.d.ts").Words} Words */
/** @typedef {keyof typeof import("./doudizhu-words.js").PLAY_NAMES} PlayKind */
/**
 * @typedef {{ type: "bid", bid: number } | { type: "play", cards: number[] }
 *   | { type: "pass" } | { type: "decline" }} Move
 */
/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {"dealing" | "bidding" | "playing" | "over"} phase
 * @property {{ auction: "bid" | "claim" | "grab" }} variant
 * @property {number | null} turn
 * @property {number[]} bids
 * @property {number} bid
 * @property {number} grabs
 * @property {number | null} landlord During the auction, the seat that leads it.
 * @property {number[]} bottom
 * @property {number[]} hand
 * @property {number[]} counts
 * @property {{ kind: PlayKind } | null} to_beat
 * @property {number | null} last_player
 * @property {number[][]} on_table
 * @property {number[]} passed
 * @property {number[]} play_counts
 * @property {number[]} bombs
 * @property {number | null} winner
 * @property {"none" | "spring" | "anti_spring"} sweep
 * @property {number[][]} leftovers
 * @property {number} multiplier
 */

export const BID_PASS = 255;

/** @param {number} chair */
export const nextChair = (chair) => (chair + 1) % 3;

/**
 * The landlord, once the auction has made one.
 * @param {View} view
 */
export const landlordOf = (view) => (view.bottom[0] ? view.landlord : null);

/** @param {View} view */
export const bombCount = (view) => view.bombs.reduce((sum, bombs) => sum + bombs);

/**
 * Cards without their suits. The open moves have each play in one choice of suits, and any other is as good.
 * @param {number[]} cards
 */
export const ranksOf = (cards) => String(cards.map((card) => card % 16).sort());

/**
 * @param {View} view
 * @param {number} bid
 * @param {boolean} followsCall Whether someone had called before.
 * @returns {Words}
 */
export function bidWords(view, bid, followsCall) {
  const isGrab = followsCall && view.variant.auction === "grab";
  if (bid === BID_PASS) return { zh: isGrab ? "不抢" : "不叫", en: "Pass" };
  if (view.variant.auction === "bid") return { zh: `${bid} 分`, en: `Bid ${bid}` };
  if (isGrab) return { zh: "抢地主", en: "Grab" };
  return { zh: "叫地主", en: view.variant.auction === "grab" ? "Call" : "Claim" };
}

/**
 * Whether a chair spoke after the call, in an auction that goes on. A view has no order of
 * speaking, but the caller is the next to speak who has spoken before.
 * @param {View} view
 * @param {number} chair
 */
export function spokeAfterCall({ landlord, turn, grabs, bids }, chair) {
  if (landlord === null || turn === null) return false;
  if (grabs === 0) return chair === nextChair(landlord);
  return chair !== (bids[turn] ? turn : nextChair(turn));
}
