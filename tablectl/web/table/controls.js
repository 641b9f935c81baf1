// The bar below the felt: ready, bots, autoplay and standing up.
/** @import { Request, TableInfo, TableState, Words } from "../contract.d.ts" */
/** @import { Leaving } from "./leaving.js" */
import { botLevel, botLevelPicker } from "../shell/bot-level.js";
import { say } from "../shell/language.js";
import { act } from "../shell/pending.js";
import { h } from "../ui/dom.js";
import { STAND } from "./leaving.js";
import { absenceWords } from "./news.js";
import { chargeLine, resultLine } from "./scores.js";

/**
 * A redraw keeps a button that looks the same, so two with one label need keys of their own.
 * @type {(key: string, label: Words, does: Request | (() => void), isPrimary?: boolean) => HTMLElement}
 */
function button(key, label, does, isPrimary = false) {
  const onclick = typeof does === "function" ? does : () => act(does);
  return h("button", { class: isPrimary && "primary", dataset: { key }, onclick }, say(label));
}

/** @param {Words} words */
const status = (words) => h("p", { class: "shell-muted table-status" }, say(words));

/** @param {TableState} state */
function freeChairs({ seats }) {
  return seats.flatMap((seat, chair) => (seat ? [] : [chair]));
}

/** @param {TableState} state */
export function fillWithBots(state) {
  for (const chair of freeChairs(state)) act({ t: "bot", chair, level: botLevel() });
}

/**
 * @param {TableInfo} info
 * @param {TableState} state
 * @param {number | null} chair This person's seat.
 * @param {Leaving} leaving
 * @param {() => void} onFill Its button outlasts this state, so it must look for the free chairs afresh.
 */
export function controls(info, state, chair, leaving, onFill) {
  const result = resultLine(state, info.shared_screen);
  if (leaving.charge !== null && !info.shared_screen) return [chargeLine(leaving.charge)];
  if (chair === null) {
    const hasRoom = !state.table.playing && freeChairs(state).length > 0;
    return [
      result ??
        status(
          hasRoom
            ? { zh: "你在旁观，选个空位就能加入", en: "You are watching. Take a free seat to play" }
            : { zh: "你在旁观", en: "You are watching" },
        ),
    ];
  }
  return state.table.playing ? inRound(info, state, chair, leaving) : betweenRounds(info, state, chair, result, onFill);
}

/** @type {(info: TableInfo, state: TableState, chair: number, leaving: Leaving) => (HTMLElement | false)[]} */
function inRound(info, state, chair, leaving) {
  const { table } = state;
  if (!table.players.includes(chair) || table.left.includes(chair)) {
    return [
      status({ zh: "你将从下一局开始", en: "You play from the next round" }),
      button("stand-waiting", STAND, { t: "stand" }),
    ];
  }
  const isAuto = table.autoplay.includes(chair);
  const stake = info.shared_screen
    ? { zh: "双人同屏，积分不变", en: "One screen: no points move" }
    : { zh: `底分 ${table.cell_score}`, en: `Base stake ${table.cell_score}` };
  const autoplay = isAuto ? { zh: "取消托管", en: "Stop autoplay" } : { zh: "托管", en: "Autoplay" };
  return [
    status(isAuto ? { zh: "电脑正在替你打", en: "The computer plays for you" } : (absenceWords(info, state) ?? stake)),
    !info.shared_screen &&
      button("autoplay", autoplay, { t: "move", move: { type: "set_autoplay", on: !isAuto } }, isAuto),
    button("leave", STAND, () => leaving.ask()),
  ];
}

/** @type {(info: TableInfo, state: TableState, chair: number, result: HTMLElement | null, onFill: () => void) => (HTMLElement | false)[]} */
function betweenRounds(info, state, chair, result, onFill) {
  const free = freeChairs(state);
  const missing = info.min_players - (state.seats.length - free.length);
  const isReady = state.seats[chair]?.ready ?? false;
  const start = result ? { zh: "再来一局", en: "Play again" } : { zh: "准备", en: "Ready" };
  const absence = absenceWords(info, state);
  const waiting =
    missing > 0
      ? { zh: `还差 ${missing} 人：邀请朋友，或加电脑`, en: `${missing} more needed: invite a friend, or add bots` }
      : (absence ?? { zh: "所有人准备后开始", en: "The round starts when all are ready" });
  return [
    result && !isReady && missing <= 0 ? result : h("div", { class: "table-status" }, result, status(waiting)),
    free.length > 0 &&
      h(
        "span",
        { class: "table-bots" },
        botLevelPicker(),
        button("fill", { zh: "补满电脑", en: "Fill with bots" }, onFill),
      ),
    h(
      "span",
      { class: "table-pair" },
      button("ready", isReady ? { zh: "取消准备", en: "Not ready" } : start, { t: "ready", on: !isReady }, !isReady),
      button("stand", STAND, { t: "stand", between_rounds: true }),
    ),
  ];
}
