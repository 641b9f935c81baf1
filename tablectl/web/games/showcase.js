// The games that have a screen of their own, in `NAME.js` and `NAME.css`, and how the lobby offers each.
/** @import { Json, Words } from "../contract.d.ts" */

/** @typedef {{label: Words, preset?: string, rules?: Record<string, Json>, bots?: number, chair?: number, shared_screen?: boolean}} QuickStart */

export const AGAINST_BOTS = { zh: "人机对战", en: "Play the computer" };
export const PRACTICE_PASSWORD = "peek";
const PRACTICE = { zh: "练习模式", en: "Practice" };
const UNTIMED_GAME = { game_seconds: 0 };
/** A bot reads nothing into a pause. */
const UNHURRIED_CLAIMS = { claim_seconds: 600, pause_percent: 0 };

/** @type {Record<string, {blurb: Words, art: number[], starts: QuickStart[]}>} */
export const SHOWCASE = {
  doudizhu: {
    blurb: { zh: "三人一副牌，两个农民斗一个地主。", en: "Two peasants race the landlord to shed their cards." },
    art: [0x32, 0x4e, 0x4f],
    starts: [
      { label: AGAINST_BOTS, bots: 2 },
      { label: { zh: "抢地主", en: "Grab auction" }, rules: { auction: "grab" }, bots: 2 },
    ],
  },
  hongzhong: {
    blurb: { zh: "红中当万能牌，自摸之后扎码。", en: "The red dragon is wild. Draw your own winning tile." },
    art: [0x11, 0x35, 0x25],
    starts: [
      { label: AGAINST_BOTS, rules: UNHURRIED_CLAIMS, bots: 3 },
      { label: { zh: "二人麻将", en: "One on one" }, rules: { ...UNHURRIED_CLAIMS, chairs: 2 }, bots: 1 },
    ],
  },
  taizhou: {
    blurb: { zh: "四张牌分成前后两道，与庄家比大小。", en: "Split four cards into two hands, and beat the banker." },
    art: [0x2c, 0x0c, 0x38, 0x19],
    starts: [{ label: AGAINST_BOTS, bots: 3 }],
  },
  gomoku: {
    blurb: { zh: "黑白轮流落子，先连成五子者胜。", en: "Take turns to place stones. Five in a row wins." },
    art: [],
    starts: [
      { label: { zh: "执黑先行", en: "Play black" }, rules: UNTIMED_GAME, bots: 1 },
      { label: { zh: "执白后行", en: "Play white" }, rules: UNTIMED_GAME, bots: 1, chair: 1 },
      { label: { zh: "双人同屏", en: "Two players" }, rules: UNTIMED_GAME, shared_screen: true },
    ],
  },
  blackjack: {
    blurb: { zh: "比庄家更接近 21 点，但别爆牌。", en: "Get nearer to 21 than the dealer, without going over." },
    art: [0x31, 0x2b],
    starts: [
      { label: AGAINST_BOTS, rules: { chairs: 1 } },
      { label: PRACTICE, preset: "blackjack-practice", rules: { peek_password: PRACTICE_PASSWORD } },
    ],
  },
  tenhalf: {
    blurb: { zh: "花牌算半点，越接近十点半越大。", en: "Court cards count a half. Get near to ten and a half." },
    art: [0x0a, 0x1d],
    starts: [
      { label: AGAINST_BOTS, rules: { chairs: 1 } },
      { label: PRACTICE, preset: "tenhalf-practice" },
    ],
  },
};
