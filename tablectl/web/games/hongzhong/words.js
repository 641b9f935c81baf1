// What the 红中麻将 table says.

/** @import { Context, Json, Words } from "../../contract.d.ts" */
/** @import { MeldKind, Move, View } from "./view.d.ts" */
import { tileName } from "../../ui/tile.js";

export const CALLS = {
  win: { zh: "胡", en: "Win" },
  kong: { zh: "杠", en: "Kong" },
  pung: { zh: "碰", en: "Pung" },
  pass: { zh: "过", en: "Pass" },
};

/** @type {Record<MeldKind, Words>} */
export const MELDS = {
  pung: CALLS.pung,
  claimed_kong: CALLS.kong,
  added_kong: { zh: "补杠", en: "Added kong" },
  concealed_kong: { zh: "暗杠", en: "Concealed kong" },
};

/** @type {(move: Move) => Words} */
export const moveName = ({ type, tile }) =>
  type === "discard" ? { zh: `打${tileName(tile, "zh")}`, en: `Discard ${tileName(tile, "en")}` } : CALLS[type];

/**
 * Where the round stands, in a line. While a tile lies open, it is the same for all who cannot claim.
 * @type {(context: Context, view: View, isDue: boolean) => Words}
 */
export function standing({ nameOf }, { phase, turn, showdown }, isDue) {
  const [name, winner] = [nameOf(turn ?? 0), nameOf(showdown.winner ?? 0)];
  if (phase === "claiming") return isDue ? { zh: "要这张吗？", en: "Claim it?" } : { zh: name, en: name };
  if (phase !== "over")
    return isDue ? { zh: "请出牌", en: "Your discard" } : { zh: `轮到 ${name}`, en: `${name} to play` };
  return {
    own_draw: { zh: `${winner} 自摸`, en: `Self-drawn by ${winner}` },
    robbed_kong: { zh: `${winner} 抢杠胡`, en: `Kong robbed by ${winner}` },
    wall_empty: { zh: "流局", en: "The wall ran out" },
    none: { zh: "本局中止", en: "Cut short" },
  }[showdown.finish];
}

/** @type {(rules: Record<string, Json>) => Words[]} */
export function help({ horses, turn_seconds: seconds, pause_percent: pauses }) {
  const single = {
    zh: "胡牌后扎一个码：倍数是 2 加它的点数，红中算 10。",
    en: "The winner turns one horse. The multiplier is 2 plus its number, and a red dragon is 10.",
  };
  const several = {
    zh: `胡牌后扎 ${horses} 个码，手里没有红中再多扎一个。倍数是 2，每中一个 1、5、9 或红中加 2。`,
    en: `The winner turns ${horses} horses, and one more for a hand without a red dragon. The multiplier is 2, plus 2 for each 1, 5, 9 or red dragon.`,
  };
  const decoys = {
    zh: "没人能碰杠时，桌子有时也会停一下，所以停顿不代表有人要这张牌。",
    en: "The table sometimes pauses at a tile that nobody can claim, so a pause does not show that anyone can.",
  };
  const noDecoys = {
    zh: "本桌只在有人能碰、杠、胡时才停顿，所以停顿会透露有人要得起。",
    en: "This table pauses only for a real claim, so a pause shows that someone has one.",
  };
  return [
    {
      zh: "万、条、筒加四张红中，共 112 张。轮流摸一张、打一张，凑成四组（顺子或刻子）加一对即胡。红中可当任何牌，但不能碰杠。",
      en: "There are three suits and four red dragons (中). Draw a tile and discard one, until you have four sets (runs or triplets) and a pair. A red dragon stands for any tile, but makes no meld.",
    },
    {
      zh: "别人打的牌可以碰、杠，不能吃，也不能胡。只能自摸，或抢别人的补杠。没有七对。",
      en: "A discard can be claimed for a pung (three alike) or a kong (four), but not for a run or a win. You win by your own draw, or by robbing the tile that someone adds to their pung. Seven pairs do not count.",
    },
    horses === 1 ? single : several,
    {
      zh: "自摸每家付底分乘倍数，抢杠由被抢的人全包。暗杠每家付 2 个底分，补杠每家付 1 个，直杠由放杠的人替每家付 1 个；流局也算杠分。",
      en: "Each other player pays the base stake times the multiplier; a robbed player pays for all. A concealed kong takes 2 stakes from each and an added one 1. A discarder pays 1 for each. Kongs are paid even if nobody wins.",
    },
    seconds > 0 && pauses > 0 ? decoys : noDecoys,
    {
      zh: "点一张牌选中，再点一次打出。键盘：← → 移动，回车选牌和出牌，H 提示，P 过。",
      en: "Tap a tile to lift it, and again to discard it. Keys: ← → move, Enter lifts and discards, H hints, P passes.",
    },
  ];
}
