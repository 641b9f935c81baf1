// What it costs to leave each game, from the seat's own view. Trying the leave on a copy of the
// table would serve any game, but its result could show a hidden card.
/** @import { Json, LeavingCost } from "../contract.d.ts" */

const FLAT_FINE = 10;
const RATING_FINE = 30;
/** @type {Record<string, number>} What each special hand of 十点半 wins, in bets. */
const MULTIPLES = { ten_half: 2, five_small: 3, heaven_king: 4, five_courts: 5 };
const TOP_MULTIPLE = 5;

/** @param {number[]} amounts */
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

/** @type {LeavingCost} */
export function doudizhu(view, { rules, cellScore }) {
  if (rules.auction === "claim") return { points: FLAT_FINE };
  if (rules.flee_cost === "times_stake") return { points: cellScore * rules.flee_multiplier * view.multiplier };
  const doubling = Math.min(2 ** (sum(view.bombs) + view.grabs), rules.max_multiplier || Infinity);
  return { points: cellScore * Math.max(rules.flee_multiplier, doubling) };
}

/** @type {LeavingCost} */
export const hongzhong = ({ players }, { rules, cellScore }) => ({
  points: cellScore * rules.flee_cells * (players.length - 1),
});

/** @type {LeavingCost} */
export const gomoku = (_, { rules, cellScore }) => ({ points: rules.scoring === "cell" ? cellScore : RATING_FINE });

/** @type {LeavingCost} */
export function taizhou({ seat, banker, players, called, folded, left, ante, stake }) {
  const forfeit = (/** @type {number} */ chair) => (called.includes(chair) ? stake : ante);
  if (seat !== banker) return { points: forfeit(seat) };
  const owed = (/** @type {number} */ chair) => ([...folded, ...left].includes(chair) ? -forfeit(chair) : stake);
  return { points: Math.max(0, sum(players.map(owed)) - stake) };
}

/** @type {LeavingCost} */
export function tenhalf({ seat, hands, min_bet: least }, { rules }) {
  if (rules.mode !== "banker") return { points: least };
  /** @type {(hand: Json) => number | undefined} The bets that it has won, if no later card can change that. */
  const decided = ({ is_shown, value }) => (is_shown ? { ...MULTIPLES, bust: -1 }[String(value.kind)] : undefined);
  const atRisk = (/** @type {Json} */ hand) => (hand.cards.length > 0 ? TOP_MULTIPLE : 1);
  const bet = (/** @type {Json} */ hand) => Math.max(hand.bet, least);
  if (hands.at(-1).chair !== seat) {
    const own = hands.find((/** @type {Json} */ { chair }) => chair === seat);
    return { points: bet(own) * Math.max(0, -(decided(own) ?? -atRisk(own))) };
  }
  /** @param {Json} hand */
  const won = (hand) =>
    hand.has_left
      ? Math.min(0, decided(hand) ?? -atRisk(hand))
      : (decided(hand) ?? (hand.is_closed ? 1 : atRisk(hand)));
  return { points: Math.max(0, sum(hands.slice(0, -1).map((/** @type {Json} */ hand) => bet(hand) * won(hand)))) };
}

/** @type {LeavingCost} */
export function blackjack({ seat, hands, bets, insured, phase }) {
  const [bet, half] = [bets[seat], Math.floor(bets[seat] / 2)];
  /** @param {Json} hand */
  const lost = ({ chair, state, doubled }) =>
    chair !== seat ? 0 : state === "surrendered" ? bet - half : bet * (doubled ? 2 : 1);
  const premium = insured.includes(seat) ? half : 0;
  // The hole card may yet make the insurance pay.
  return { points: sum(hands.map(lost)) + premium, isCeiling: premium > 0 && phase === "insuring" };
}
