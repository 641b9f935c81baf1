// Standing up in a round: what it will cost, and what it did cost.
/** @import { TableInfo, TableState, Words } from "../contract.d.ts" */
import { tableOf } from "../shell/catalog.js";
import { confirmThen } from "../shell/dialog.js";
import { say } from "../shell/language.js";
import { act } from "../shell/pending.js";
import { h } from "../ui/dom.js";

export const STAND = { zh: "站起", en: "Stand up" };

/** @type {(info: TableInfo, state: TableState) => Words} */
function warning({ game, rules, shared_screen }, { round, table }) {
  if (!table.playing)
    return { zh: "这一局已经结束，站起不扣分。", en: "The round is over. Standing up costs nothing." };
  if (shared_screen)
    return { zh: "这一局还没结束，站起就会结束它。", en: "The round is not over. Standing up ends it." };
  const cost = tableOf(game).leavingCost?.(round, { rules, cellScore: table.cell_score });
  const points = cost?.points.toLocaleString("en");
  let price = { zh: `扣 ${points} 分`, en: `costs you ${points} ${points === "1" ? "point" : "points"}` };
  if (!cost) price = { zh: "可能被扣分", en: "may cost you points" };
  else if (cost.isCeiling) price = { zh: `最多扣 ${points} 分`, en: `costs you up to ${points} points` };
  else if (cost.points === 0) price = { zh: "但不扣分", en: "costs you nothing" };
  return {
    zh: `这一局还没结束。现在站起算作逃跑，${price.zh}。`,
    en: `The round is not over. Standing up now counts as leaving it, and ${price.en}.`,
  };
}

export class Leaving {
  /** @type {number | null} The score that this person was written for leaving, until they sit again. */
  charge = null;
  /** Play goes on behind the dialog, so its figure follows every state. */
  #warning = h("span", { role: "status" });
  /** @type {number | null} */
  #chair = null;

  /** @type {(info: TableInfo, state: TableState, chair: number | null) => void} */
  see(info, state, chair) {
    const scores = state.events.flatMap((event) => (event.type === "settled" ? event.seats : []));
    const own = scores.find((seat) => seat.chair === this.#chair && seat.kind === "flee");
    this.charge = chair === null ? (own?.score ?? this.charge) : null;
    this.#chair = chair;
    const plays = chair !== null && state.table.players.includes(chair);
    const text = plays || !state.table.playing ? say(warning(info, state)) : "";
    if (this.#warning.textContent !== text) this.#warning.textContent = text;
  }

  ask() {
    confirmThen(say(STAND), this.#warning, () => act({ t: "stand" }));
  }
}
