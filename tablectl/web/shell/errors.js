/** @import { BadRule, ErrorCode, Words } from "../contract.d.ts" */
import { say } from "./language.js";

/** @type {Record<ErrorCode, Words>} */
const ERRORS = {
  need_name: { zh: "请先取个昵称。", en: "Choose a nickname first." },
  bad_name: {
    zh: "昵称要有 1 到 20 个字，不能含控制字符。",
    en: "A nickname has 1 to 20 characters, none of them invisible.",
  },
  bad_request: { zh: "服务器看不懂这个请求。", en: "The server did not understand that." },
  bad_rules: { zh: "这套规则不能用。", en: "These rules cannot be used." },
  no_table: { zh: "这张桌子不存在，或已经散了。", en: "There is no such table, or it has closed." },
  seat_taken: { zh: "这个座位已经有人了。", en: "That seat is taken." },
  not_seated: { zh: "请先坐下。", en: "Take a seat first." },
  in_round: { zh: "请等这一局结束。", en: "Wait for this round to end." },
  seated_elsewhere: { zh: "你在别处还有座位。", en: "You have a seat elsewhere." },
  refused: { zh: "现在不能这样做。", en: "That is not allowed now." },
  stale_turn: { zh: "这一步来晚了，没有生效。", en: "That move came too late, and was not played." },
  too_long: { zh: "一句话最多 200 个字。", en: "A line of chat is at most 200 characters." },
  too_fast: { zh: "操作太快，请稍等。", en: "Too fast. Wait a moment." },
  too_many_tables: {
    zh: "你或服务器的桌子太多了，请先退出一桌。",
    en: "You or the server have too many tables. Give one up first.",
  },
  server_full: { zh: "服务器已满，请稍后再来。", en: "The server is full. Try again later." },
  address_full: {
    zh: "你所在网络的页面、桌子或新玩家太多了，请关掉一些或稍后再来。",
    en: "Your network has too many pages, tables or new people here. Close some, or try again later.",
  },
  storage: { zh: "服务器无法保存数据。", en: "The server could not save its data." },
};

/** Those that only the server's own words explain. */
const NEED_CAUSE = ["bad_request", "bad_rules", "storage"];

/** @param {{code: ErrorCode, cause: string}} error */
export function wordError({ code, cause }) {
  const words = ERRORS[code];
  if (!words) return cause;
  return NEED_CAUSE.includes(code) ? `${say(words)} (${cause})` : say(words);
}

/** @type {Record<string, Words>} What is wrong with a rule, by the module's code, and its key if that says more. */
const BAD_RULES = {
  out_of_range: { zh: "超出了允许的范围", en: "is out of range" },
  conflict: { zh: "与其他规则冲突", en: "does not go with the other rules" },
  "conflict bot_delay_ms": { zh: "必须短于每步时限", en: "must be shorter than the time for a move" },
  "conflict min_bet_cells": { zh: "不能高于最高下注", en: "may not be above the highest bet" },
  "conflict heaven_king": { zh: "在传统牌九中不能关闭", en: "cannot be off in classic pai gow" },
};

/** @type {(rule: BadRule, label: string) => string} */
export function wordBadRule({ code, key }, label) {
  const { zh, en } = BAD_RULES[`${code} ${key}`] ?? BAD_RULES[code] ?? { zh: "不能这样设置", en: "cannot be set so" };
  return say({ zh: `“${label}”${zh}。`, en: `“${label}” ${en}.` });
}
