// The result in a line, and the scores in a table.
/** @import { Settlement, TableInfo, TableState, Words } from "../contract.d.ts" */
import { scoreElement } from "../shell/frame.js";
import { say, seatName } from "../shell/language.js";
import { h } from "../ui/dom.js";

/** @type {Record<Settlement["seats"][number]["kind"], Words>} */
const OWN_RESULTS = {
  win: { zh: "你赢了", en: "You win" },
  lose: { zh: "你输了", en: "You lose" },
  draw: { zh: "平局", en: "A draw" },
  flee: { zh: "你中途离开", en: "You left the round" },
  void: { zh: "本局不计分", en: "No score this round" },
};

/**
 * The game keeps score at a shared screen too, but the server moves no points there.
 * @type {(info: TableInfo, state: TableState) => TableState}
 */
export function withTruePoints({ shared_screen }, state) {
  if (!shared_screen) return state;
  const tallies = state.table.tallies.map(() => ({ last_score: 0, total_score: 0 }));
  return { ...state, table: { ...state.table, tallies } };
}

/** @param {number} score */
export function chargeLine(score) {
  return h(
    "p",
    { class: "table-result", dataset: { result: "flee" } },
    say(OWN_RESULTS.flee),
    " ",
    scoreElement(score),
  );
}

/**
 * This person's part in the last result. At a shared screen no seat is more theirs than another.
 * @param {TableState} state
 * @param {boolean} isShared
 */
export function ownResult({ result, chair }, isShared) {
  return isShared ? undefined : result?.seats.find((seat) => seat.chair === chair);
}

/**
 * @param {TableState} state
 * @param {boolean} isShared
 */
export function resultLine(state, isShared) {
  if (!state.result || state.table.playing) return null;
  const own = ownResult(state, isShared);
  const { ending, seats } = state.result;
  /** @type {(words: Words, score?: number) => HTMLElement} */
  const line = (words, score) =>
    h(
      "p",
      { class: "table-result", dataset: { result: own?.kind ?? ending } },
      say(words),
      " ",
      score ? scoreElement(score) : null,
    );
  if (ending === "dismissed") return line({ zh: "本局已解散", en: "The round was dismissed" });
  if (ending === "voided") return line({ zh: "本局作废", en: "The round is void" });
  if (own) return line(OWN_RESULTS[own.kind], own.score);
  const winners = seats.filter(({ kind }) => kind === "win").map(({ chair }) => seatName(state.seats, chair));
  if (winners.length === 0) return line({ zh: "本局结束", en: "Round over" });
  return line({ zh: `${winners.join("、")} 获胜`, en: `Won by ${winners.join(", ")}` });
}

/** @param {TableState} state */
export function scoreTable({ seats, table, spectators }) {
  const columns = [
    { zh: "玩家", en: "Player" },
    { zh: "上局", en: "Last" },
    { zh: "本桌", en: "Total" },
    { zh: "积分", en: "Points" },
  ];
  const rows = seats.map((seat, chair) => {
    const { last_score = 0, total_score = 0 } = table.tallies[chair] ?? {};
    if (!seat) return null;
    const cells = [
      scoreElement(last_score),
      scoreElement(total_score),
      seat.bot ? "—" : seat.balance.toLocaleString("en"),
    ];
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, h("bdi", null, seatName(seats, chair))),
      cells.map((cell) => h("td", null, cell)),
    );
  });
  const watching = say({ zh: `旁观：${spectators.join("、")}`, en: `Watching: ${spectators.join(", ")}` });
  return [
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          columns.map((words) => h("th", { scope: "col" }, say(words))),
        ),
      ),
      h("tbody", null, rows),
    ),
    spectators.length > 0 && h("p", { class: "shell-muted table-watchers" }, watching),
  ];
}
