// What the table has done, or waits for, that nobody could tell from the felt.
/** @import { Json, TableInfo, TableState, Words } from "../contract.d.ts" */
import { tableOf } from "../shell/catalog.js";
import { say, seatName, spellOut } from "../shell/language.js";

/**
 * The moves that were made for this person when their time ran out.
 * @type {(info: TableInfo, events: Json[]) => Words | null}
 */
export function timeoutWords({ game }, events) {
  /** @param {Json} move */
  const name = (move) => say(tableOf(game).moveName?.(move) ?? { zh: move.type, en: spellOut(move.type) });
  const moves = events.flatMap((event) => (event.type === "timed_out" ? name(event.move) : []));
  if (moves.length === 0) return null;
  return {
    zh: `你超时了，系统替你操作：${moves.join("，")}`,
    en: `Your time ran out, so the table moved for you: ${moves.join(", ")}`,
  };
}

/**
 * Who is away, if the table cannot go on without them.
 * @type {(info: TableInfo, state: TableState) => Words | null}
 */
export function absenceWords({ rules, keep_seat: kept = 0 }, { seats, table }) {
  const holdsUp = (/** @type {number} */ chair) =>
    !table.playing || (rules.turn_seconds === 0 && table.awaited.includes(chair));
  const away = [...seats.keys()].filter((chair) => seats[chair]?.online === false && holdsUp(chair));
  if (away.length === 0) return null;
  const names = away.map((chair) => seatName(seats, chair)).join(say({ zh: "、", en: ", " }));
  if (table.playing) return { zh: `${names} 离线，本桌不限时`, en: `Away: ${names}. This table has no clock` };
  const time =
    kept % 60 === 0 ? { zh: `${kept / 60} 分钟`, en: `${kept / 60} min` } : { zh: `${kept} 秒`, en: `${kept} s` };
  return { zh: `在等离线的 ${names}，座位最多保留 ${time.zh}`, en: `Away: ${names}. A seat is kept for ${time.en}` };
}
