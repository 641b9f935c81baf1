// The 21点 table.

/** @import { Context, GameTable, Json, Screen, TableState, Words } from "../contract.d.ts" */
/** @import { Label, Layout, ShownHand } from "./betting/layout.d.ts" */
import { signed } from "../shell/language.js";
import { cardElement } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { moveName } from "./betting/controls.js";
import { mountBetting } from "./betting/table.js";
import { BUST, betHelp, KEYS_HELP, LEFT, LOSE, LOST_TIE, PUSH, standing, WIN } from "./betting/words.js";
import { blackjack as leavingCost } from "./leaving.js";
import { PRACTICE_PASSWORD } from "./showcase.js";

/**
 * src/games/blackjack/messages.rs explains each field.
 * @typedef {{ points: number, soft: boolean }} Total
 * @typedef {{ chair: number, cards: number[], total: Total, state: string, doubled: boolean, verdict: string | null }} Hand
 * @typedef {object} View
 * @property {"starting" | "betting" | "insuring" | "playing" | "over"} phase
 * @property {{ password_shows_next_card: boolean }} variant
 * @property {number[]} bets
 * @property {number[]} insured
 * @property {number[]} undecided
 * @property {number | null} current
 * @property {number[]} dealer
 * @property {Total} dealer_total
 * @property {number[]} password_tries
 * @property {number[]} peeking
 * @property {number} next_card
 * @property {Hand[]} hands
 */

const PASSWORD_TRIES = 3;
const PASSWORD_BYTES = 32;
const CASINO_RULES = [
  "hit_soft_17",
  "natural_pays",
  "doubling",
  "double_after_split",
  "max_hands",
  "resplit_aces",
  "hit_split_aces",
  "insurance",
  "surrender",
];

/** @type {Record<string, [Words, Label["tone"]]>} */
const OUTCOMES = {
  bust: [BUST, "lose"],
  abandoned: [LEFT, "lose"],
  surrendered: [{ zh: "投降", en: "Surrendered" }, "lose"],
  lose: [LOSE, "lose"],
  lost_tie: [LOST_TIE, "lose"],
  push: [PUSH, "gold"],
  win: [WIN, "win"],
  natural: [{ zh: "黑杰克", en: "Blackjack" }, "win"],
};

/** @type {Record<string, Record<string, Words>>} */
const CHOICES = {
  preset: {
    casino: { zh: "赌场规则", en: "Casino" },
    old_house: { zh: "老式规则（练习）", en: "Old house (practice)" },
  },
  doubling: {
    any: { zh: "任意两张", en: "Any two cards" },
    nine_to_eleven: { zh: "硬 9 至 11 点", en: "A hard 9 to 11" },
    ten_or_eleven: { zh: "硬 10 或 11 点", en: "A hard 10 or 11" },
    off: { zh: "不可加倍", en: "None" },
  },
};

/** @type {Words} */
const OLD_HOUSE = {
  zh: "庄家能看到下一张牌，不会爆牌，平局算庄家赢。",
  en: "The dealer sees the next card, never busts, and wins ties.",
};

/** @type {(rules: Record<string, Json>) => Words} */
const dealerRule = (rules) =>
  rules.hit_soft_17
    ? { zh: "庄家 16 点及软 17 要牌", en: "Dealer draws to 16 and hits soft 17" }
    : { zh: "庄家 16 点要牌，17 点停牌", en: "Dealer draws to 16 and stands on 17" };

/** @type {(rules: Record<string, Json>) => Words[]} */
function help(rules) {
  const aim = {
    zh: "点数比庄家大而不超过 21 点即赢。J、Q、K 算 10 点；超过 21 点为爆牌，立即输。",
    en: "Beat the dealer's total without going over 21. Court cards count 10. A bust loses at once.",
  };
  const doubling = CHOICES.doubling?.[rules.doubling];
  const oldHouse = [
    OLD_HOUSE,
    {
      zh: "只能要牌或停牌，赢了一赔一。拿到 A 时不超过 10 点则算 11，之后不再改算。",
      en: "You only hit or stand, and a win pays 1:1. An ace is 11 if the total before it is 10 or less, and is never counted again.",
    },
    !!rules.peek_password && {
      zh: "轮到你时输入口令，可以看到下一张牌。每局可试三次，全桌都会知道。",
      en: "On your turn the password shows you the next card. You have three tries a round, and the table is told.",
    },
  ];
  const casino = [
    {
      zh: `A 算 1 或 11 点。起手 A 加 10 点牌为黑杰克，赔 ${rules.natural_pays}。${dealerRule(rules).zh}；同点为平。`,
      en: `An ace is 1 or 11. A first ace and ten is a blackjack, and pays ${rules.natural_pays}. ${dealerRule(rules).en}. Equal totals push.`,
    },
    rules.doubling !== "off" && {
      zh: `加倍（${doubling?.zh}）：注额翻倍，只再拿一张牌。`,
      en: `Double (${doubling?.en.toLowerCase()}): twice the stake, and exactly one more card.`,
    },
    rules.max_hands > 1 && {
      zh: `分牌：两张同点的牌分成两手，各押一注，最多 ${rules.max_hands} 手。`,
      en: `Split: two cards of equal value become two hands, each with the bet, up to ${rules.max_hands} hands.`,
    },
    rules.insurance && {
      zh: "保险：庄家明牌是 A 时可花半注购买，庄家是黑杰克则赔 2:1。",
      en: "Insurance against an ace costs half the bet, and pays 2:1 if the dealer has a blackjack.",
    },
    rules.surrender && {
      zh: "投降：放弃起手两张牌，只输半注。",
      en: "Surrender gives up the first two cards for half the bet.",
    },
  ];
  return [aim, betHelp(rules), ...(rules.preset === "old_house" ? oldHouse : casino), KEYS_HELP].filter(
    (words) => !!words,
  );
}

/** @type {(view: View, hand: Hand) => Words} */
function insuranceWords({ phase, bets, dealer, dealer_total }, { chair, state }) {
  if (phase !== "over" || state === "abandoned") return { zh: "已保险", en: "Insured" };
  const hasPaid = dealer.length === 2 && dealer_total.points === 21;
  const result = signed(Math.floor(bets[chair] / 2) * (hasPaid ? 2 : -1));
  return { zh: `保险 ${result}`, en: `Insurance ${result}` };
}

/** @type {(state: TableState, context: Context) => Layout} */
function layout(state, context) {
  const { say } = context;
  /** @type {View | null} */
  const view = state.round;
  const house = { zh: "庄家", en: "Dealer" };
  const status = standing(context, state, view?.hands[view.current ?? -1]?.chair);
  if (!view) return { house, hands: [], status };

  const isOldHouse = context.info.rules.preset === "old_house";

  /** @type {(total: Total, isOpen: boolean) => string} */
  const totalText = ({ points, soft }, isOpen) =>
    soft && isOpen ? say({ zh: `软 ${points}`, en: `Soft ${points}` }) : String(points);
  /** @type {ShownHand[]} */
  const dealt = view.hands.map((hand, index) => {
    const isLostTie = isOldHouse && hand.verdict === "lose" && hand.total.points === view.dealer_total.points;
    const outcome = OUTCOMES[hand.state] ?? OUTCOMES[isLostTie ? "lost_tie" : (hand.verdict ?? "")];
    const isFirst = view.hands.findIndex((other) => other.chair === hand.chair) === index;
    const notes = [
      hand.doubled && { zh: "加倍", en: "Doubled" },
      isFirst && view.insured.includes(hand.chair) && insuranceWords(view, hand),
      isFirst && view.peeking.includes(hand.chair) && { zh: "可看牌", en: "Peeks" },
    ].flatMap((words) => (words ? { text: say(words) } : []));
    return {
      chair: hand.chair,
      cards: hand.cards,
      total: totalText(hand.total, hand.state === "open" && view.phase !== "over"),
      stake: (view.bets[hand.chair] ?? 0) * (hand.doubled ? 2 : 1),
      labels: outcome ? [...notes, { text: say(outcome[0]), tone: outcome[1] }] : notes,
      isCurrent: view.current === index,
      isOut: hand.state in OUTCOMES,
    };
  });
  const undealt = state.table.players
    .filter((chair) => !view.undecided.includes(chair) && !view.hands.some((hand) => hand.chair === chair))
    .map((chair) => {
      const stake = view.bets[chair] ?? 0;
      return {
        chair,
        cards: [],
        total: "",
        stake,
        labels: stake ? [] : [{ text: say({ zh: "本局不玩", en: "Sits out" }) }],
      };
    });
  /** @type {ShownHand} */
  const dealer = {
    chair: null,
    cards: view.dealer.length === 1 ? [...view.dealer, 0] : view.dealer,
    total: view.dealer.length > 0 ? totalText(view.dealer_total, false) : "",
    labels: view.dealer_total.points > 21 ? [{ text: say(BUST), tone: "lose" }] : [],
  };
  return { house, hands: [...dealt, ...undealt, dealer], status };
}

/**
 * The practice preset's password, and the card that it shows.
 * @param {Context} context
 */
function makePeek(context) {
  const { say } = context;
  const input = h("input", { type: "password", required: true, autocomplete: "off", maxlength: PASSWORD_BYTES });
  // The lobby's practice table has one chair, and a password that nobody should have to know.
  if (context.info.rules.chairs === 1) input.value = PRACTICE_PASSWORD;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (new TextEncoder().encode(input.value).length > PASSWORD_BYTES) {
      context.toast(
        say({ zh: `口令最长 ${PASSWORD_BYTES} 字节`, en: `A password has at most ${PASSWORD_BYTES} bytes` }),
      );
      return;
    }
    context.send({ type: "try_password", password: input.value });
  };
  const form = h(
    "form",
    { class: "actions", onsubmit },
    input,
    h("button", { type: "submit" }, say({ zh: "看下一张", en: "Peek" })),
  );
  const next = h("div", { class: "blackjack-next" });

  /** @param {TableState} state */
  function show(state) {
    /** @type {View | null} */
    const view = state.round;
    const left = PASSWORD_TRIES - (view?.password_tries[state.chair ?? -1] ?? PASSWORD_TRIES);
    const isDue = view?.phase === "playing" && state.moves.length > 0;
    form.hidden = !(isDue && view.variant.password_shows_next_card && left > 0 && !view.next_card);
    input.placeholder = say({ zh: `口令（还可试 ${left} 次）`, en: `Password (${left} left)` });
    input.ariaLabel = input.placeholder;
    const card = view?.next_card ? cardElement(view.next_card, { language: context.language }) : null;
    next.replaceChildren(...(card ? [say({ zh: "下一张", en: "Next card" }), card] : []));
    for (const event of state.events.filter(({ type }) => type === "password_tried")) {
      if (event.chair === state.chair && !event.granted) input.value = "";
      const name = context.nameOf(event.chair);
      const granted = { zh: `${name} 口令正确，可以看下一张牌`, en: `${name} now sees the next card` };
      context.toast(say(event.granted ? granted : { zh: `${name} 口令错误`, en: `${name} gave a wrong password` }));
    }
  }
  return { element: h("div", { class: "blackjack-peek" }, form, next), show };
}

/** @type {(root: HTMLElement, context: Context) => Screen} */
function mount(root, context) {
  const { rules } = context.info;
  const isPractice = rules.preset === "old_house";
  const peek = makePeek(context);
  const casinoMotto = [
    { zh: `黑杰克赔 ${rules.natural_pays}`, en: `Blackjack pays ${rules.natural_pays}` },
    dealerRule(rules),
  ];
  const table = mountBetting(root, context, {
    motto: isPractice ? [{ zh: "21点 · 一赔一", en: "A win pays 1:1" }] : casinoMotto,
    practice: isPractice ? OLD_HOUSE : null,
    layout,
    nameMove(move, state) {
      const price = Math.floor(state.round.bets[state.chair ?? -1] / 2);
      return move.take ? { zh: `买保险（${price}）`, en: `Insure for ${price}` } : null;
    },
    extra: peek.element,
  });
  return {
    ...table,
    render(state) {
      peek.show(state);
      table.render(state);
    },
  };
}

/** @type {GameTable} */
export default {
  title: { zh: "21点", en: "Blackjack" },
  help,
  choices: CHOICES,
  ruleNames: { preset: "Family of rules", natural_pays: "Blackjack pays" },
  idleRules: ({ preset }) => (preset === "old_house" ? CASINO_RULES : ["peek_password"]),
  leavingCost,
  moveName,
  mount,
};
