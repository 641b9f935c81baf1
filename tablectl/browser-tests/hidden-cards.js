// Finds hidden cards in what a browser received during a round of 斗地主.
//
// Every number counts as a card, and every string as a leak, unless its place is listed here as
// holding something else. So a new field fails until someone has decided what it holds.

/**
 * @typedef {object} Received
 * @property {string} text A WebSocket frame or an HTTP body.
 * @property {number} moves How many moves had been made when it came.
 */
/**
 * @typedef {object} RoundRecord
 * @property {string} seed
 * @property {{ deck?: string }[]} draws
 * @property {{ kind: string, move?: { type: string, cards?: number[] } }[]} inputs
 */

/**
 * @param {string} parent
 * @param {string} keys
 */
const under = (parent, keys) => keys.split(" ").map((key) => `${parent}.${key}`);

const PLAY = "kind length rank";
const SETTLEMENT = "ending house seats.chair seats.kind seats.score seats.revenue";
const CHAT = "name chair user";

/** Places by their keys, without array indices. */
const NOT_CARDS = new Set([
  ...["t", "token", "code", "request", "id"],
  ...under("me", "user name balance"),
  ...under("tables", "id game time seats.name seats.bot"),
  ...under("info", "id game title min_players keep_seat"),
  ...under("line", CHAT),
  ...under("chat", CHAT),
  ...under("state", "id spectators chair turns"),
  ...under("state.seats", "user name balance bot"),
  ...under("state.table", "round_id cell_score players left offline autoplay bots awaited turn_left_ms"),
  ...under("state.table.tallies", "last_score total_score"),
  ...under("state.round", "seat phase turn bids bid grabs landlord counts last_player passed play_counts bombs"),
  ...under("state.round", "winner sweep multiplier"),
  ...under("state.round.variant", "auction kickers max_multiplier"),
  ...under("state.round.to_beat", PLAY),
  ...under("state.moves", "type bid"),
  ...under("state.events", "type chair seat first_bidder bid highest next awaited left_ms winner sweep"),
  ...under("state.events", `round_id commitment entropy ${SETTLEMENT}`),
  ...under("state.events.play", PLAY),
  ...under("state.result", SETTLEMENT),
]);

/** Places with prose, in which every number counts as a card. */
const PROSE = new Set(["", "cause", ...["line", "chat"].flatMap((it) => under(it, "text words.zh words.en"))]);

/**
 * The true deal. The test's auction never asks for a second one.
 * @param {RoundRecord} record
 */
export function dealOf(record) {
  const [hex, ...redeals] = record.draws.flatMap(({ deck }) => deck ?? []);
  if (hex?.length !== 108 || redeals.length > 0) throw new Error("the record does not have one deal of 54 cards");
  const deck = [...Buffer.from(hex, "hex")];
  return {
    hex,
    deck,
    hands: [0, 1, 2].map((chair) => deck.slice(17 * chair, 17 * chair + 17)),
    bottom: deck.slice(51),
  };
}

/**
 * The cards that a viewer may not know after some moves, by the record alone.
 * @param {RoundRecord} record
 * @param {number | null} chair Null for a spectator.
 * @param {number} count
 */
export function hiddenCards(record, chair, count) {
  const { deck, hands, bottom } = dealOf(record);
  const moves = record.inputs.flatMap(({ move }) => move ?? []);
  if (count >= moves.length) return [];
  const auctionLength = moves.findIndex(({ type }) => type === "play");
  const known = [
    ...(chair === null ? [] : hands[chair]),
    ...(count >= auctionLength ? bottom : []),
    ...moves.slice(0, count).flatMap(({ cards }) => cards ?? []),
  ];
  return deck.filter((card) => !known.includes(card));
}

/**
 * @param {unknown} value
 * @param {string} place
 * @returns {[string, unknown][]}
 */
function leaves(value, place) {
  if (Array.isArray(value)) return value.flatMap((item) => leaves(item, place));
  if (value === null || typeof value !== "object") return [[place, value]];
  return Object.entries(value).flatMap(([key, item]) => leaves(item, place ? `${place}.${key}` : key));
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * A line for each leak.
 * @param {Received[]} received
 * @param {RoundRecord & { rules: Record<string, unknown> }} record
 * @param {number | null} chair
 */
export function findLeaks(received, record, chair) {
  return received.flatMap(({ text, moves }) => {
    const hidden = hiddenCards(record, chair, moves);
    if (hidden.length === 0) return [];
    const holdsHidden = (/** @type {string} */ words) => words.match(/\d+/g)?.some((it) => hidden.includes(Number(it)));
    const isLeak = (/** @type {[string, unknown]} */ [place, value]) => {
      if (holdsHidden(place)) return true;
      if (typeof value === "string" && [record.seed, dealOf(record).hex].some((it) => value.includes(it))) return true;
      if (NOT_CARDS.has(place)) return false;
      if (place.startsWith("info.rules.") && record.rules[place.slice("info.rules.".length)] === value) return false;
      if (typeof value === "string") return !PROSE.has(place) || holdsHidden(value);
      return typeof value === "number" && hidden.includes(value);
    };
    const leaks = leaves(parse(text), "").filter(isLeak);
    return leaks.map(([place, value]) => `after ${moves} moves, ${place} has ${JSON.stringify(value)}`);
  });
}
