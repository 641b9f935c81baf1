// The words of 斗地主: its plays, its rules and their choices.

/** @typedef {import("../contract.d.ts").Words} Words */
/** @typedef {import("../contract.d.ts").Json} Json */

export const PLAY_NAMES = {
  single: { zh: "单张", en: "Single" },
  pair: { zh: "对子", en: "Pair" },
  trio: { zh: "三张", en: "Trio" },
  trio_single: { zh: "三带一", en: "Trio with one" },
  trio_pair: { zh: "三带二", en: "Trio with a pair" },
  straight: { zh: "顺子", en: "Straight" },
  pair_chain: { zh: "连对", en: "Chain of pairs" },
  plane: { zh: "飞机", en: "Plane" },
  plane_singles: { zh: "飞机带单", en: "Plane with singles" },
  plane_pairs: { zh: "飞机带对", en: "Plane with pairs" },
  four_singles: { zh: "四带二", en: "Four with two" },
  four_pairs: { zh: "四带两对", en: "Four with two pairs" },
  bomb: { zh: "炸弹", en: "Bomb" },
  rocket: { zh: "王炸", en: "Rocket" },
};

export const SWEEP_NAMES = {
  spring: { zh: "春天", en: "Spring" },
  anti_spring: { zh: "反春", en: "Anti-spring" },
};

export const CHOICES = {
  auction: {
    bid: { zh: "叫分", en: "Bid 1 to 3" },
    claim: { zh: "先叫先得", en: "First to claim" },
    grab: { zh: "抢地主", en: "Call and grab" },
  },
  kickers: {
    standard: { zh: "标准", en: "Standard" },
    classic: { zh: "经典版", en: "Classic" },
    rongyao: { zh: "荣耀版", en: "Rongyao" },
  },
  first_bidder: {
    random: { zh: "随机", en: "By lot" },
    last_winner: { zh: "上局先出完的人", en: "The last winner" },
  },
  flee_cost: {
    times_stake: { zh: "按当前输赢的倍数", en: "A multiple of the stake" },
    at_least: { zh: "固定倍数，炸弹更多时按炸弹", en: "A fixed multiple, or the bombs' if more" },
  },
};

export const RULE_NAMES = {
  bid_seconds: "Time to bid (s)",
  lead_seconds: "Time for the first play (s)",
  cap_includes_bid: "The limit counts the bid",
  flee_cost: "Cost of leaving",
  flee_multiplier: "Multiple for leaving",
  flee_shared: "The others share that cost",
};

/** @param {Record<string, Json>} rules */
export function idleRules({ auction, max_multiplier: cap }) {
  if (auction === "claim") return ["max_multiplier", "cap_includes_bid", "flee_cost", "flee_multiplier"];
  return cap ? [] : ["cap_includes_bid"];
}

/** @type {Record<string, Words>} */
const AUCTIONS = {
  bid: {
    zh: "叫分：每人一次机会，叫 1 到 3 分或不叫，后叫的必须更高。叫分最高的当地主。",
    en: "Each seat has one turn to bid higher, from 1 to 3, or decline. The highest bidder is landlord.",
  },
  claim: {
    zh: "第一个叫地主的人当地主。",
    en: "The first seat to claim is landlord.",
  },
  grab: {
    zh: "一人叫地主后，后面的人可以抢，每抢一次翻一倍；有人抢过，叫的人还能再抢一次。最后抢的当地主。",
    en: "One seat calls, and each later seat may grab, which doubles the stake. The caller may then grab back. The last to grab is landlord.",
  },
};

/** @type {Record<string, Words>} */
const KICKERS = {
  standard: {
    zh: "四带二可以带一对；不能把双王一起带出。",
    en: "A four may take a pair as its two cards. Both jokers may not be kickers together.",
  },
  classic: {
    zh: "四带二的两张不能是一对；双王可以一起带出。",
    en: "A four may not take a pair as its two cards. Both jokers may be kickers together.",
  },
  rongyao: {
    zh: "四带二可以带一对；双王可以一起带出。",
    en: "A four may take a pair as its two cards. Both jokers may be kickers together.",
  },
};

/**
 * @param {Record<string, Json>} rules
 * @returns {Words}
 */
function scoring({ auction, max_multiplier: cap, cap_includes_bid: countsBid }) {
  if (auction === "claim") {
    return { zh: "获胜的一方每人得 10 分，输的一方不扣分。", en: "Each winner gets 10 points, and nobody loses any." };
  }
  const limit = {
    zh: cap ? `最多 ${cap} 倍（${countsBid ? "含" : "不含"}叫分）。` : "",
    en: cap ? ` The multiplier stops at ${cap}, ${countsBid ? "with" : "before"} the bid.` : "",
  };
  return {
    zh: `每个农民与地主结算：底分乘叫分，每个炸弹、王炸翻一倍；农民一张未出（春天）或地主只出一手就输（反春）再翻一倍。${limit.zh}`,
    en: `Each peasant pays the landlord, or is paid, the base score times the bid. That doubles for each bomb and rocket, and again if the peasants never played (spring) or the landlord played once and lost (anti-spring).${limit.en}`,
  };
}

/**
 * @param {Record<string, Json>} rules
 * @returns {Words[]}
 */
export function help(rules) {
  return [
    {
      zh: "每人 17 张，地主另得三张底牌，一人对两个农民。谁先出完，谁的一方获胜。",
      en: "Each seat gets 17 cards. The landlord takes the three bottom cards and plays alone against two peasants. The first empty hand wins for its side.",
    },
    AUCTIONS[rules.auction],
    {
      zh: `都不叫就重新发牌，最多重发 ${rules.max_redeals} 次；之后由先叫的人当地主。`,
      en: `If all pass, the cards are dealt again, up to ${rules.max_redeals} times. After that, whoever spoke first is landlord.`,
    },
    {
      zh: "从小到大：3 到 10、J、Q、K、A、2、小王、大王。可以出单张、对子、三张（可带一张或一对）、顺子（五张起）、连对（三对起）、飞机、四带二；连牌最大到 A。",
      en: "Ranks rise from 3 to ace, then 2, the small joker and the big one. Play a single, a pair, a trio (bare, or with a card or a pair), a straight of five or more, three or more pairs in a row, a plane of trios in a row, or a four with two. Chains stop at the ace.",
    },
    KICKERS[rules.kickers],
    {
      zh: "跟牌要同型、同长而且更大。炸弹压一切普通牌型，王炸最大。两家都不出，最后出牌的人重新领出。",
      en: "Beat a play with a higher one of the same type and length, or with a bomb. Both jokers are the rocket, which beats everything. After two passes, the last to play leads again.",
    },
    rules.rocket_ends_trick && { zh: "打出王炸后直接继续出牌。", en: "Whoever plays the rocket leads again at once." },
    scoring(rules),
    {
      zh: "点击或划过手牌来选牌，右键出牌。键盘：← → 移动，空格选牌，Shift 加方向键连选，Enter 出牌，H 提示，P 不出或不叫，1 到 3 叫牌，Esc 重选。",
      en: "Click cards or drag across them to select; a right click plays. Keys: ← → move, Space selects, Shift with an arrow selects a run, Enter plays, H hints, P passes, 1 to 3 bid, Esc clears.",
    },
  ].filter(Boolean);
}
