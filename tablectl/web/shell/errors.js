/** @import { ErrorCode, Words } from "../contract.d.ts" */
import { say } from "./language.js";

/** @type {Record<ErrorCode, Words>} */
const ERRORS = {
  need_name: { zh: "请先取个昵称。", en: "Choose a nickname first." },
  bad_name: { zh: "这个昵称不能用。", en: "That nickname cannot be used." },
  bad_request: { zh: "服务器看不懂这个请求。", en: "The server did not understand that." },
  bad_rules: { zh: "这套规则不能用。", en: "These rules cannot be used." },
  no_table: { zh: "这张桌子不存在，或已经散了。", en: "There is no such table, or it has closed." },
  seat_taken: { zh: "这个座位已经有人了。", en: "That seat is taken." },
  not_seated: { zh: "请先坐下。", en: "Take a seat first." },
  in_round: { zh: "请等这一局结束。", en: "Wait for this round to end." },
  seated_elsewhere: { zh: "你在别处还有座位。", en: "You have a seat elsewhere." },
  refused: { zh: "现在不能这样做。", en: "That is not allowed now." },
  too_long: { zh: "内容太长了。", en: "That is too long." },
  too_fast: { zh: "操作太快，请稍等。", en: "Too fast. Wait a moment." },
  too_many_tables: { zh: "桌子太多了，请先离开一张。", en: "There are too many tables. Leave one first." },
  server_full: { zh: "服务器已满，请稍后再来。", en: "The server is full. Try again later." },
  storage: { zh: "服务器无法保存数据。", en: "The server could not save its data." },
};

/** Those that only the server's own words explain. */
const NEED_CAUSE = ["bad_name", "bad_request", "bad_rules", "too_long", "too_many_tables", "storage"];

/** @param {{code: ErrorCode, cause: string}} error */
export function wordError({ code, cause }) {
  const words = ERRORS[code];
  if (!words) return cause;
  return NEED_CAUSE.includes(code) ? `${say(words)} (${cause})` : say(words);
}
