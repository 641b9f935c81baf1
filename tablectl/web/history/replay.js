// Steps through a finished round on its game's own table.
/** @import { Replay, TableState, Words } from "../contract.d.ts" */
/** @import { Page } from "../shell/frame.js" */
import { titleOf } from "../shell/catalog.js";
import { fetchOwn, send } from "../shell/connection.js";
import { drawFrame, notice, scoreElement, toast, tool } from "../shell/frame.js";
import { say, seatName, wordTime } from "../shell/language.js";
import { rulesTool } from "../table/dialogs.js";
import { Felt } from "../table/felt.js";
import { resultLine, withTruePoints } from "../table/scores.js";
import { fill, h } from "../ui/dom.js";
import { openCheck } from "./verdicts.js";

const STEP_MS = 1000;

/** @type {Record<string, Words>} */
const STEP_KINDS = {
  deal: { zh: "开局", en: "Start" },
  leave: { zh: "离开", en: "left" },
  dismiss: { zh: "解散", en: "Dismissed" },
  timeout: { zh: "超时", en: "timed out" },
  resume: { zh: "继续", en: "Play goes on" },
};

const historyLink = () => tool("back", { zh: "战绩", en: "History" }, "#/history");

/**
 * @param {string} round
 * @returns {Page}
 */
export function replayPage(round) {
  const address = `api/rounds/${encodeURIComponent(round)}`;
  /** @type {(words: Words, mayRetry?: boolean) => Pick<Page, "draw" | "destroy">} */
  const message = (words, mayRetry = false) => ({
    draw() {
      const retry = h("button", { class: "primary", onclick: load }, say({ zh: "重试", en: "Try again" }));
      const heading = { title: "tablesink", back: historyLink() };
      drawFrame(heading, notice(say(words)), mayRetry && h("p", { class: "actions" }, retry));
    },
  });
  const loading = message({ zh: "正在加载…", en: "Loading…" });
  let content = loading;
  let isOpen = true;

  /** @param {Error} error */
  function failure({ cause: status }) {
    if (status === 401 || status === 404) {
      return message({
        zh: "打不开这一局。只有参与者才能看已结束的对局。",
        en: "That round cannot be opened. Only its players can see a finished round.",
      });
    }
    const words = status
      ? {
          zh: `服务器没能给出这一局（错误 ${status}）。`,
          en: `The server failed to give this round (error ${status}).`,
        }
      : { zh: "连接失败，没能取到这一局。", en: "The connection failed before this round arrived." };
    return message(words, true);
  }

  async function load() {
    if (content !== loading) {
      content = loading;
      content.draw();
    }
    /** @type {Replay | Error} */
    const replay = await fetchOwn(`${address}/replay`)
      .then((response) => response.json())
      .catch((error) => error);
    if (!isOpen) return;
    content = replay instanceof Error ? failure(replay) : player(replay, address);
    content.draw();
  }

  load();
  return {
    draw: () => content.draw(),
    enter: () => void send({ t: "lobby" }),
    destroy() {
      isOpen = false;
      content.destroy?.();
    },
  };
}

/**
 * The table as it stood after a step.
 * @param {Replay} replay
 * @param {number} index
 * @param {boolean} isNext Whether it follows the step on show, so that its events should be heard.
 * @returns {TableState}
 */
function stateAt({ info, summary, steps, cell_score }, index, isNext) {
  const [step, next, past] = [steps[index], steps[index + 1], steps.slice(0, index + 1)];
  const settled = past.flatMap(({ settlement }) => settlement?.seats ?? []);
  const chairs = [...summary.seats.keys()];
  const tallies = chairs.map((chair) => {
    const score = settled.find((seat) => seat.chair === chair)?.score ?? 0;
    return { last_score: score, total_score: score };
  });
  return {
    id: info.id,
    seats: summary.seats.map((seat) => seat && { ...seat, user: 0, balance: 0, ready: false, online: true }),
    spectators: [],
    chair: summary.chair,
    turns: [],
    table: {
      playing: next !== undefined,
      round_id: [],
      cell_score,
      players: chairs.filter((chair) => summary.seats[chair]),
      left: past.flatMap(({ kind, chair }) => (kind === "leave" && chair !== null ? [chair] : [])),
      offline: [],
      autoplay: [],
      bots: chairs.filter((chair) => summary.seats[chair]?.bot),
      awaited: next && next.kind !== "leave" && next.chair !== null ? [next.chair] : [],
      turn_left_ms: 0,
      tallies,
    },
    round: step.view,
    moves: [],
    events: isNext ? step.events : [],
    result: next ? null : step.settlement,
  };
}

/**
 * @param {Replay} replay
 * @param {string} address
 * @returns {Pick<Page, "draw" | "destroy">}
 */
function player(replay, address) {
  const { info, summary, steps } = replay;
  const felt = new Felt(info, true);
  const caption = h("div", { class: "history-caption", role: "status" });
  const slider = h("input", {
    type: "range",
    min: 0,
    max: steps.length - 1,
    value: 0,
    oninput: () => jump(slider.valueAsNumber),
  });
  const toggle = h("button", { class: "primary", onclick: () => play(timer === null) });
  let index = 0;
  /** @type {ReturnType<typeof setInterval> | null} */
  let timer = null;

  /** @param {number} wanted */
  function show(wanted) {
    if (!steps[wanted]) return;
    const state = withTruePoints(info, stateAt(replay, wanted, wanted === index + 1));
    index = wanted;
    slider.valueAsNumber = index;
    felt.show(state, false);
    const { kind, chair } = steps[index];
    const actor = chair === null ? "" : seatName(summary.seats, chair);
    const step = `${actor} ${say(STEP_KINDS[kind] ?? { zh: "行动", en: "moved" })}`;
    fill(
      caption,
      h("span", { class: "shell-muted" }, `${index + 1} / ${steps.length}`),
      resultLine(state, info.shared_screen) ?? h("span", null, step),
    );
    if (index === steps.length - 1) play(false);
  }

  /** @param {number} wanted */
  function jump(wanted) {
    play(false);
    show(wanted);
  }

  /** @param {boolean} on */
  function play(on) {
    if (timer !== null) clearInterval(timer);
    timer = on ? setInterval(() => show(index + 1), STEP_MS) : null;
    toggle.textContent = say(on ? { zh: "暂停", en: "Pause" } : { zh: "播放", en: "Play" });
    if (on && index === steps.length - 1) show(0);
  }

  /** @type {(sign: string, label: Words, by: number) => HTMLElement} */
  const stepper = (sign, label, by) =>
    h(
      "button",
      { class: "shell-icon", "aria-label": say(label), title: say(label), onclick: () => jump(index + by) },
      sign,
    );

  return {
    draw() {
      slider.ariaLabel = say({ zh: "进度", en: "Step" });
      const transport = [
        stepper("‹", { zh: "上一步", en: "Previous step" }, -1),
        toggle,
        stepper("›", { zh: "下一步", en: "Next step" }, 1),
        slider,
      ];
      drawFrame(
        { title: titleOf(info.game), back: historyLink(), tools: [rulesTool(info)] },
        h(
          "div",
          { class: "table-page history-replay" },
          h(
            "div",
            { class: "table-play" },
            felt.element,
            h("div", { class: "table-bar history-bar" }, caption, h("div", { class: "shell-line" }, transport)),
          ),
          h("aside", { class: "table-side" }, summaryPanel(replay, address)),
        ),
      );
      felt.remount();
      jump(index);
    },
    destroy() {
      play(false);
      felt.destroy();
    },
  };
}

/**
 * @param {Replay} replay
 * @param {string} address
 */
function summaryPanel({ info, summary, steps, error }, address) {
  /** @param {(text: string) => void} use */
  const withRecord = (use) => () =>
    fetchOwn(`${address}/record`)
      .then((response) => response.text())
      .then(use, () => toast(say({ zh: "取不到记录。", en: "The record could not be fetched." })));
  /** @param {string} text */
  function download(text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
    h("a", { href, download: `${summary.game}-${summary.round}.jsonl` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  const scores = steps
    .flatMap(({ settlement }) => settlement?.seats ?? [])
    .map(({ chair, score }) =>
      h(
        "div",
        null,
        h("dt", null, seatName(summary.seats, chair)),
        h("dd", null, scoreElement(info.shared_screen ? 0 : score)),
      ),
    );
  return h(
    "section",
    { class: "shell-panel history-summary" },
    h("h2", null, wordTime(summary.time)),
    h("dl", { class: "table-rules" }, scores),
    error !== null &&
      h("p", { class: "shell-loss" }, say({ zh: `回放不完整：${error}`, en: `The replay is incomplete: ${error}` })),
    h(
      "div",
      { class: "actions" },
      h(
        "button",
        { class: "primary", onclick: withRecord((text) => openCheck(text, summary.round)) },
        say({ zh: "验证发牌", en: "Check the deal" }),
      ),
      h("button", { onclick: withRecord(download) }, say({ zh: "下载记录", en: "Download the record" })),
    ),
  );
}
