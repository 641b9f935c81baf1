// Each game's draws, as docs/dealing.md specifies them. None is taken from the record.
/** @import { Json } from "../contract.d.ts" */
import { toHex } from "./bytes.js";
import { below, shuffled, words } from "./stream.js";

/** @typedef {{chair: number, type: string} & Record<string, Json>} Move */

const DECK_52 = Array.from({ length: 52 }, (_, i) => Math.floor(i / 13) * 16 + (i % 13) + 1);
const DECK_54 = [...DECK_52, 0x4e, 0x4f];
const TAIZHOU_DECK = [
  0x02, 0x04, 0x05, 0x06, 0x07, 0x08, 0x09, 0x0a, 0x0b, 0x0c, 0x14, 0x16, 0x17, 0x18, 0x1a, 0x22, 0x24, 0x25, 0x26,
  0x27, 0x28, 0x29, 0x2a, 0x2b, 0x2c, 0x31, 0x33, 0x34, 0x36, 0x37, 0x38, 0x3a,
];
const HONGZHONG_WALL = [...DECK_52.filter((tile) => tile < 0x30 && tile % 16 <= 9), 0x35].flatMap((tile) =>
  Array(4).fill(tile),
);

/** One round, dealt again from its key. */
export class Deal {
  /** @type {Json[]} As a record spells them. */
  draws = [];
  /** @type {number[][]} */
  decks = [];
  /** @type {number[]} One for each deal of 斗地主. */
  firstBidders = [];
  /** Whether the record's moves are those of these cards and lots. */
  fitsMoves = true;
  #stream;
  #record;

  /**
   * @param {Json} record
   * @param {Uint8Array} key
   */
  constructor(record, key) {
    this.#record = record;
    this.#stream = words(key);
    /** @type {number[]} */
    this.chairs = record.seats.map((/** @type {Json} */ seat) => seat.chair);
    if (!isRising(this.chairs)) throw new Error("the seats are not in order");
    /** @type {Move[]} */
    this.moves = record.inputs.flatMap((/** @type {Json} */ { move, chair }) => (move ? { ...move, chair } : []));
  }

  /** @param {number[]} cards */
  shuffle(cards) {
    const deck = shuffled(this.#stream, cards);
    this.decks.push(deck);
    const wasInOrder = cards.every((card, i) => card >= (cards[i - 1] ?? 0));
    this.draws.push({ deck: toHex(deck), ...(wasInOrder ? {} : { from: toHex(cards) }) });
    return deck;
  }

  /** @param {number} of */
  lot(of) {
    const lot = below(this.#stream, of);
    this.draws.push({ lot, of });
    return lot;
  }

  /** The chair that the opening lot names, or null where none is drawn. */
  drawOpener() {
    const { rules, terms } = this.#record;
    const isDrawn = rules.draw_opener === true && terms.kind === "gold" && this.chairs.length > 1;
    return isDrawn ? this.chairs[this.lot(this.chairs.length)] : null;
  }

  /** @param {boolean} holds */
  demand(holds) {
    this.fitsMoves &&= holds;
  }
}

/** @type {Record<string, (deal: Deal, record: Json) => void>} */
const GAMES = {
  doudizhu(deal, { rules, carry }) {
    const favoured = rules.first_bidder === "last_winner" ? (deal.drawOpener() ?? carry.last_winner) : null;
    let { moves } = deal;
    for (let redealsLeft = within(rules.max_redeals, 0, 100); ; redealsLeft--) {
      deal.shuffle(DECK_54);
      const firstBidder = favoured ?? deal.lot(3);
      deal.firstBidders.push(firstBidder);
      deal.demand(moves.length === 0 || moves[0].chair === firstBidder);
      const declines = moves.slice(0, 3).filter(({ type }) => type === "decline");
      if (redealsLeft === 0 || declines.length < 3) break;
      moves = moves.slice(3);
    }
    const deck = deal.decks[deal.decks.length - 1];
    const plays = moves.filter(({ type }) => type === "play");
    // The landlord leads.
    const holders = new Map(deck.map((card, at) => [card, at < 51 ? Math.floor(at / 17) : plays[0]?.chair]));
    for (const { chair, cards } of plays)
      for (const card of cards) deal.demand(holders.get(card) === chair && holders.delete(card));
  },

  taizhou(deal) {
    const banker = deal.drawOpener();
    const deck = deal.shuffle(TAIZHOU_DECK);
    for (const { chair, type, front, back } of deal.moves) {
      if (type === "stake") deal.demand(banker === null || chair === banker);
      if (type !== "split") continue;
      const cards = [...front, ...back];
      const hand = deck.slice(4 * chair, 4 * chair + 4);
      deal.demand(cards.length === 4 && hand.length === 4 && hand.every((card) => cards.includes(card)));
    }
  },

  tenhalf(deal) {
    const last = deal.drawOpener();
    deal.shuffle(DECK_52);
    if (last === null) return;
    const order = [...deal.chairs.filter((chair) => chair > last), ...deal.chairs.filter((chair) => chair <= last)];
    const turns = deal.moves.filter(({ type }) => type !== "bet").map(({ chair }) => order.indexOf(chair));
    deal.demand(turns.every((turn, i) => turn >= (turns[i - 1] ?? 0)));
    deal.demand(!deal.moves.some(({ type, chair }) => type === "bet" && chair === last));
  },

  blackjack(deal, { rules }) {
    deal.shuffle(Array.from({ length: within(rules.decks, 1, 8) }, () => DECK_52).flat());
  },

  gomoku(deal) {
    const opener = deal.drawOpener();
    const first = deal.moves.find(({ type }) => type === "place");
    deal.demand(opener === null || first === undefined || first.chair === opener);
  },

  hongzhong(deal, { terms, carry, seats }) {
    const { chairs } = deal;
    const opener = deal.drawOpener();
    const wall = [...deal.shuffle(HONGZHONG_WALL)];
    const owner = seats.find((/** @type {Json} */ { user }) => terms.private && user === terms.private.owner)?.chair;
    const banker = [opener, carry.banker, owner].find((chair) => chairs.includes(chair));
    followTiles(deal, wall, banker ?? chairs[deal.lot(chairs.length)]);
  },
};

/**
 * Plays the moves of 红中麻将 out of the wall.
 * @type {(deal: Deal, wall: number[], banker: number) => void}
 */
function followTiles(deal, wall, banker) {
  const { chairs } = deal;
  const hands = new Map(chairs.map((chair) => [chair, wall.splice(0, 13)]));
  const pungs = new Set();
  /** @type {{turn: number, discard?: number, drawAt?: number}} Where the seat in turn has yet to draw from. */
  let next = { turn: banker, drawAt: 0 };
  for (const { chair, type, tile } of deal.moves.filter(({ type }) => type !== "pass" && type !== "win")) {
    const hand = hands.get(chair) ?? [];
    const isClaim = type !== "discard" && tile === next.discard;
    deal.demand(isClaim || (chair === next.turn && type !== "pung"));
    if (!isClaim && next.drawAt !== undefined) hand.push(...wall.splice(next.drawAt, 1));
    const kong = isClaim ? 3 : pungs.has(`${chair} ${tile}`) ? 1 : 4;
    for (let taken = { discard: 1, pung: 2 }[type] ?? kong; taken > 0; taken--) {
      deal.demand(hand.includes(tile));
      hand.splice(hand.indexOf(tile), 1);
    }
    if (type === "pung") pungs.add(`${chair} ${tile}`);
    const after = chairs[(chairs.indexOf(chair) + 1) % chairs.length];
    if (type === "discard") next = { turn: after, discard: tile, drawAt: 0 };
    else next = type === "kong" ? { turn: chair, drawAt: -1 } : { turn: chair };
  }
}

/**
 * @param {Json} record
 * @param {Uint8Array} key
 * @returns {Deal | null} Null for a game that this page does not know.
 */
export function dealAgain(record, key) {
  if (!Object.hasOwn(GAMES, record.game)) return null;
  const deal = new Deal(record, key);
  GAMES[record.game](deal, record);
  return deal;
}

/** @param {number[]} numbers */
export function isRising(numbers) {
  return numbers.every((number, i) => Number.isInteger(number) && number > (numbers[i - 1] ?? -1) && number < 256);
}

/** @type {(value: number, least: number, most: number) => number} */
function within(value, least, most) {
  if (!Number.isInteger(value) || value < least || value > most) throw new Error("a rule is out of range");
  return value;
}
