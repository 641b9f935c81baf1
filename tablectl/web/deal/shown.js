// Where each card that a player is shown must lie in the shuffled deck. See docs/dealing.md.
/** @import { Json } from "../contract.d.ts" */

/** @typedef {[positions: number[], cards: number[]]} Place These cards lie there, in any order. */

const HIDDEN = 0;
const BOTTOM = [51, 52, 53];
const WALL = 112;

/** @type {(start: number, length: number) => number[]} */
const range = (start, length) => Array.from({ length }, (_, i) => start + i);

/** @type {(start: number, cards: number[]) => Place[]} */
const inOrder = (start, cards) => cards.map((card, i) => [[start + i], [card]]);

/** @type {Record<string, (view: Json, seat: number, events: Json[]) => Place[]>} */
const PLACES = {
  doudizhu(view, seat) {
    const isOver = view.phase === "over";
    /** @type {(chair: number) => Place} */
    const handOf = (chair) => {
      const cards = [...view.played[chair], ...(isOver ? view.leftovers[chair] : view.hand)];
      const hasBottom = chair === view.landlord && !view.bottom.includes(HIDDEN);
      return [[...range(17 * chair, 17), ...(hasBottom ? BOTTOM : [])], cards];
    };
    return [[BOTTOM, view.bottom], ...(isOver ? range(0, 3) : [seat]).map(handOf)];
  },

  taizhou: (view, seat) => [
    [range(4 * seat, 4), view.cards],
    ...view.shown.map((/** @type {Json} */ { chair, split }) => [
      range(4 * chair, 4),
      [...split.front.cards, ...split.back.cards],
    ]),
  ],

  tenhalf(view) {
    /** @type {{chair: number, cards: number[]}[]} */
    const listed = view.hands;
    // Who draws last fixes the order. A lone player is followed by the computer, which has no chair.
    const last = listed.at(-1)?.chair ?? -1;
    const inTurn = (/** @type {number} */ a, /** @type {number} */ b) => Number(a <= last) - Number(b <= last) || a - b;
    const hands = (last < 0 ? listed : listed.toSorted((a, b) => inTurn(a.chair, b.chair))).map(({ cards }) => cards);
    return inOrder(0, [...hands.map(([first = HIDDEN]) => first), ...hands.flatMap((cards) => cards.slice(1))]);
  },

  blackjack(view) {
    /** @type {{chair: number, cards: number[]}[]} */
    const hands = view.hands;
    const chairs = [...new Set(hands.map(({ chair }) => chair))].sort((a, b) => a - b);
    const places = inOrder(2 * chairs.length, view.dealer.slice(0, 2));
    let drawn = 2 * chairs.length + 2;
    chairs.forEach((chair, index) => {
      const own = hands.filter((hand) => hand.chair === chair);
      const cards = own.flatMap((hand) => hand.cards);
      const positions = [...range(2 * index, 2), ...range(drawn, cards.length - 2)];
      drawn += cards.length - 2;
      // A view does not say in which order split hands got their cards.
      if (own.length > 1) places.push([positions, cards]);
      else places.push(...cards.flatMap((card, i) => inOrder(positions[i], [card])));
    });
    return [...places, ...inOrder(drawn, view.dealer.slice(2))];
  },

  gomoku: () => [],

  hongzhong(view, seat, events) {
    const { players, showdown } = view;
    /** @type {{melds: {tile: number, kind: string, counts: boolean}[], discards: number[]}[]} */
    const seats = view.seats;
    const melds = seats.flatMap(({ melds }) => melds);
    const replaced = melds.filter(({ counts }) => counts).length;
    // The tiles that are left lie from `front` up to `end`.
    const [front, end] = [WALL - replaced - view.wall, WALL - replaced];
    const dealt = events.find(({ type }) => type === "dealt");
    const drew = events.findLast(({ type }) => type === "drew");
    /** @type {Place[]} */
    const places = [];
    if (dealt) {
      const extra = dealt.banker === seat ? [13 * players.length] : [];
      places.push([[...range(13 * players.indexOf(seat), 13), ...extra], dealt.hand]);
    }
    if (drew) places.push([[drew.is_replacement ? end : front - 1], [drew.tile]]);
    if (view.phase !== "over") return places;
    const drawn = [
      ...[...showdown.hands.flat(), showdown.tile].filter((tile) => tile !== HIDDEN),
      ...seats.flatMap(({ discards }) => discards),
      ...melds.flatMap(({ tile, kind }) => Array(kind === "pung" ? 3 : 4).fill(tile)),
    ];
    const reserve = inOrder(end - showdown.reserve.length, showdown.reserve.toReversed());
    return [...places, ...reserve, [[...range(0, front), ...range(end, replaced)], drawn]];
  },
};

/**
 * @param {string} game
 * @param {Json} view
 * @param {number} seat Whose view it is.
 * @param {Json[]} events Those that led to it.
 * @returns {Place[] | null} Null for a game that this page does not know.
 */
export function placesShown(game, view, seat, events) {
  if (!Object.hasOwn(PLACES, game)) return null;
  return PLACES[game](view, seat, events)
    .filter(([, cards]) => cards.some((card) => card !== HIDDEN))
    .map(([positions, cards]) => [positions, cards.toSorted((a, b) => a - b)]);
}

/** @type {(place: Place, deck: number[]) => boolean} */
export function liesIn([positions, cards], deck) {
  return String(positions.map((at) => deck[at]).sort((a, b) => a - b)) === String(cards);
}
