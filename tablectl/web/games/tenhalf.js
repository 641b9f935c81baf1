// The 十点半 table.

/** @import { Context, GameTable, Json, Screen, TableState, Words } from "../contract.d.ts" */
/** @import { Label, Layout } from "./betting/layout.d.ts" */
import { moveName } from "./betting/controls.js";
import { mountBetting } from "./betting/table.js";
import { BUST, betHelp, KEYS_HELP, LEFT, LOSE, LOST_TIE, PUSH, standing, WIN } from "./betting/words.js";
import { tenhalf as leavingCost } from "./leaving.js";

/**
 * src/games/tenhalf/messages.rs explains each field.
 * @typedef {object} Hand
 * @property {number | null} chair
 * @property {number} bet
 * @property {number[]} cards
 * @property {{ halves: number, kind: string }} value
 * @property {boolean} is_closed
 * @property {boolean} is_shown
 * @property {boolean} has_left
 * @typedef {{ phase: string, min_bet: number, current: number | null, hands: Hand[] }} View
 */

/** @type {Record<string, Words>} */
const SPECIAL_HANDS = {
  ten_half: { zh: "十点半 ×2", en: "Ten and a half ×2" },
  five_small: { zh: "五小 ×3", en: "Five small ×3" },
  heaven_king: { zh: "天王 ×4", en: "Heaven king ×4" },
  five_courts: { zh: "人五小 ×5", en: "Five courts ×5" },
};

/** @type {Record<string, [Words, Label["tone"]]>} */
const VERDICTS = { win: [WIN, "win"], lose: [LOSE, "lose"], draw: [PUSH, "gold"] };

/** @type {Record<string, Words>} */
const MODES = {
  banker: { zh: "有庄", en: "With a banker" },
  bankerless: { zh: "无庄", en: "No banker" },
  bankerless_lowest: { zh: "无庄，有人爆牌则比小", en: "No banker; lowest wins after a bust" },
};

/** @type {Record<string, Words>} */
const WINNERS = {
  bankerless: { zh: "未爆牌者中点数最大的赢", en: "The highest total that is not over wins" },
  bankerless_lowest: {
    zh: "点数最大的赢；有人爆牌则最小的赢",
    en: "The highest total wins, or the lowest if some are over",
  },
};

/** @type {Words} */
const PRACTICE = {
  zh: "独自对电脑时，电脑能看到下一张牌。",
  en: "Against a lone player, the computer sees the next card.",
};

/** @type {(rules: Record<string, Json>) => Words[]} */
function help(rules) {
  const aim = {
    zh: "A 算 1 点，J、Q、K 算半点。每人先发一张暗牌，再轮流要明牌，越接近十点半越好，超过即爆牌。",
    en: "An ace is 1 and a court card ½. Each hand gets one card face down, and in turn draws face up. Get close to 10½: over it is bust.",
  };
  const banker = [
    betHelp(rules),
    {
      zh: "轮流坐庄，独自一人时电脑坐庄。点数大的赢；同点时牌多的赢，张数也相同则庄家赢。",
      en: "The bank moves on each round; against a lone player the computer holds it. The higher total wins, then more cards, then the banker.",
    },
    {
      zh: "特殊牌型立即获胜：十点半 2 倍，五小（五张不到十点半）3 倍，天王（五张恰好十点半）4 倍，人五小（五张花牌）5 倍。",
      en: "Special hands win at once: 10½ pays 2 bets, five small (five cards under 10½) 3, heaven king (five that make 10½) 4, and five courts 5.",
    },
  ];
  const winner = WINNERS[rules.mode];
  const bankerless = {
    zh: `每人押底分的 ${rules.min_bet_cells} 倍，赢家平分。${winner?.zh}；全部爆牌则最大的赢。`,
    en: `Everyone stakes ${rules.min_bet_cells} times the base stake, and the winners share it. ${winner?.en}. If all are over, the highest wins.`,
  };
  return [aim, ...(winner ? [bankerless] : banker), ...(rules.computer_sees_next_card ? [PRACTICE] : []), KEYS_HELP];
}

/** @param {Hand} hand */
function totalText({ cards, value: { halves } }) {
  if (cards.length === 0) return "";
  const seen = `${Math.floor(halves / 2) || ""}${halves % 2 ? "½" : ""}`;
  if (cards[0] !== 0) return seen;
  return seen && `? + ${seen}`;
}

/** @type {(state: TableState, context: Context) => Layout} */
function layout(state, context) {
  const { say } = context;
  /** @type {View | null} */
  const view = state.round;
  const hasBanker = context.info.rules.mode === "banker";
  const computer = hasBanker ? { zh: "电脑（庄家）", en: "Computer (banker)" } : { zh: "电脑", en: "Computer" };
  const status = standing(context, state, view?.hands[view.current ?? -1]?.chair);
  if (!view) return { house: state.seats.filter(Boolean).length < 2 ? computer : null, hands: [], status };

  /** @type {(hand: Hand) => Label[]} */
  function labels(hand) {
    if (hand.has_left) return [{ text: say(LEFT), tone: "lose" }];
    const special = SPECIAL_HANDS[hand.value.kind];
    const settled = state.table.playing ? null : state.result?.seats.find((seat) => seat.chair === hand.chair);
    const verdict = VERDICTS[settled?.kind ?? ""];
    /** @type {Label[]} */
    const found = [];
    if (hand.value.kind === "bust") found.push({ text: say(BUST), tone: "lose" });
    else if (special) found.push({ text: say(special), tone: "gold" });
    else if (hand.is_closed && state.table.playing) found.push({ text: say({ zh: "停牌", en: "Stands" }) });
    // A bust that loses needs no second word.
    if (verdict && verdict[1] !== found[0]?.tone)
      found.push({ text: say((verdict[1] === "lose" && lostOnEqualTotals(hand)) || verdict[0]), tone: verdict[1] });
    return found;
  }

  /** @param {Hand} hand */
  function lostOnEqualTotals(hand) {
    const banker = hasBanker && view?.hands.at(-1);
    if (!banker || banker === hand || banker.value.kind !== "plain" || banker.value.halves !== hand.value.halves)
      return null;
    return hand.cards.length < banker.cards.length ? { zh: "同点牌少", en: "Fewer cards" } : LOST_TIE;
  }

  return {
    house: view.hands.some((hand) => hand.chair === null) ? computer : null,
    banker: hasBanker ? (view.hands.at(-1)?.chair ?? null) : null,
    status,
    hands: view.hands.map((hand, index) => ({
      chair: hand.chair,
      cards: hand.cards,
      total: totalText(hand),
      stake: hasBanker ? hand.bet : view.min_bet,
      labels: labels(hand),
      isCurrent: view.current === index,
      isOut: hand.has_left || hand.value.kind === "bust",
      hasSecret: !hand.is_shown && hand.cards[0] !== 0,
    })),
  };
}

/** @type {(root: HTMLElement, context: Context) => Screen} */
function mount(root, context) {
  const { rules } = context.info;
  const specials = Object.values(SPECIAL_HANDS);
  const multiples = {
    zh: specials.map((it) => it.zh).join(" · "),
    en: specials.map((it) => it.en.replaceAll(" ", "\u00a0")).join(" · "),
  };
  return mountBetting(root, context, {
    motto: [TITLE, WINNERS[rules.mode] ?? multiples],
    practice: rules.computer_sees_next_card ? PRACTICE : null,
    layout,
  });
}

/** @type {Words} */
const TITLE = { zh: "十点半", en: "Ten and a Half" };

/** @type {GameTable} */
export default {
  title: TITLE,
  help,
  choices: { mode: MODES },
  idleRules: ({ mode }) => [mode !== "banker" && "max_bet_cells"],
  leavingCost,
  moveName,
  mount,
};
