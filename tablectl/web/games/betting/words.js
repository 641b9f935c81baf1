// What both betting games say.

/** @import { Context, Json, TableState, Words } from "../../contract.d.ts" */

/** @type {Words} */
export const BUST = { zh: "爆牌", en: "Bust" };
/** @type {Words} */
export const LEFT = { zh: "已离开", en: "Left" };
/** @type {Words} */
export const WIN = { zh: "赢", en: "Win" };
/** @type {Words} */
export const LOSE = { zh: "输", en: "Lose" };
/** @type {Words} */
export const PUSH = { zh: "平", en: "Push" };

/** @type {Words} */
export const LOST_TIE = { zh: "同点庄赢", en: "Tie: bank wins" };

/** @type {Words} */
export const KEYS_HELP = {
  zh: "轮到你时，也可以按按钮上标的字母键。回到大厅不会丢掉座位，可以再回来继续这一局。",
  en: "On your turn, the letter on a button is its key. Going to the lobby keeps your seat, so you can come back and continue.",
};

/** @type {(rules: Record<string, Json>) => Words} */
export const betHelp = ({ min_bet_cells: least, max_bet_cells: most }) => ({
  zh: `下注为底分的 ${least} 至 ${most} 倍：选一枚筹码，或输入范围内的任意数额。`,
  en: `Bet from ${least} to ${most} times the base stake: pick a chip, or type any amount in range.`,
});

/**
 * Where a round stands, in a line.
 * @param {Context} context
 * @param {TableState} state
 * @param {number | null | undefined} drawing The chair whose hand is being played.
 * @returns {Words}
 */
export function standing(context, state, drawing) {
  const phase = state.round?.phase ?? "starting";
  const isDue = state.moves.length > 0;
  if (phase === "starting") return { zh: "等待开局", en: "Waiting for the round to start" };
  if (phase === "over" || !state.table.playing) return { zh: "本局结束", en: "The round is over" };
  if (phase === "betting")
    return isDue ? { zh: "请下注", en: "Place your bet" } : { zh: "等待下注", en: "Waiting for bets" };
  if (phase === "insuring") {
    return isDue
      ? { zh: "庄家明牌是 A，买保险吗？", en: "The dealer shows an ace. Insure?" }
      : { zh: "等待玩家决定是否买保险", en: "Waiting for answers on insurance" };
  }
  if (isDue && !context.info.shared_screen) return { zh: "轮到你了", en: "Your turn" };
  const name = typeof drawing === "number" ? context.nameOf(drawing) : context.say({ zh: "电脑", en: "The computer" });
  return { zh: `轮到 ${name}`, en: `${name} to play` };
}
