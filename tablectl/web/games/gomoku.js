// The 五子棋 table: what is asked of the player, beside the board.

/** @import { Context, GameTable, Json, Screen, TableState, Words } from "../contract.d.ts" */
/** @import { Point, View } from "./gomoku/view.d.ts" */
import { h, keepFocus, refresh } from "../ui/dom.js";
import { makeBoard } from "./gomoku/board.js";
import { makePlayers } from "./gomoku/players.js";
import { colourOfStone, endsInPass, isPass, pointName, SIZE, winningRow } from "./gomoku/points.js";
import { CHOICES, FOULS, help, news, PASS, STONELESS_MOVES, standing } from "./gomoku/words.js";
import { gomoku as leavingCost } from "./leaving.js";

/** @typedef {{ text: Words, buttons: HTMLElement[] }} Prompt */

const POINTS = Array.from({ length: SIZE * SIZE }, (_, at) => pointName({ x: at % SIZE, y: Math.floor(at / SIZE) }));

/** @type {(root: HTMLElement, context: Context) => Screen} */
function mount(root, context) {
  const { say } = context;
  /** @type {TableState} */
  let state;
  /** @type {View | null} */
  let view = null;
  /** @type {Point | null} A stone that waits for a second tap. */
  let aimed = null;
  /** The type of a hinted move that is not a stone. */
  let hinted = "";
  /** @type {"resign" | "pass" | null} A move that waits to be confirmed. */
  let pending = null;
  let isNumbered = context.isReplay;
  /** Changes whenever an aim or a hint goes out of date. */
  let positionKey = "";

  const board = makeBoard(context, pick);
  const players = makePlayers(context);
  const status = h("p", { role: "status" });
  const answers = h("div", { class: "actions" });
  const prompt = h("div", { class: "gomoku-prompt" }, status, answers);
  const tools = h("div", { class: "gomoku-tools" });
  const moveList = h("ol", { class: "gomoku-moves", tabindex: "0", "aria-label": say({ zh: "棋谱", en: "Moves" }) });
  const variant = ["rule", "opening"]
    .filter((key) => context.info.rules[key] !== "none")
    .flatMap((key) => CHOICES[key]?.[context.info.rules[key]] ?? []);
  const caption = h("p", { class: "gomoku-variant" }, variant.map((words) => say(words)).join(" · "));
  const table = h("div", { class: "gomoku" }, players.element, board.element, prompt, tools, moveList, caption);
  root.append(table);

  const isOpen = (/** @type {string} */ type) => !context.isReplay && state.moves.some((move) => move.type === type);

  /** The empty points that the open moves leave out. */
  function forbiddenPoints() {
    if (!view || !isOpen("place")) return new Set();
    const open = state.moves.filter((move) => move.type === "place").map((move) => move.point);
    const others = new Set([...open, ...view.moves].map(pointName));
    return new Set(POINTS.filter((name) => !others.has(name)));
  }

  /** @type {(move: Json, chair?: number) => void} */
  function send(move, chair) {
    if (!move.type.startsWith("answer_")) aimed = null;
    pending = null;
    context.send(move, chair);
    draw();
  }

  /** @type {(point: Point, isByFinger: boolean) => void} */
  function pick(point, isByFinger) {
    const name = pointName(point);
    if (!view || !isOpen("place") || view.moves.some((stone) => pointName(stone) === name)) return;
    const isForbidden = forbiddenPoints().has(name);
    const isConfirmed = aimed !== null && pointName(aimed) === name;
    if (isForbidden && view.variant.forbidden_move.startsWith("refuse")) {
      explainFoul(view.moves, name);
    } else if (isConfirmed || !(isByFinger || isForbidden)) {
      send({ type: "place", point });
    } else {
      aimed = point;
      pending = null;
      draw();
    }
  }

  /** @type {(stones: Point[], name: string) => Promise<void>} */
  async function explainFoul(stones, name) {
    const moves = stones.map((stone) => pointName(stone).toLowerCase());
    const answer = await context.ask({ moves }).catch(() => null);
    /** @type {string[]} */
    const fouls = answer?.forbidden?.[name.toLowerCase()] ?? [];
    const kinds = fouls.flatMap((foul) => FOULS[foul] ?? []).map((words) => say(words));
    context.toast(
      say({
        zh: `${name} 是黑棋的${kinds.join("、")}禁手`,
        en: [`${name} is forbidden to Black`, ...kinds].join(": "),
      }),
    );
  }

  async function showHint() {
    const askedAt = positionKey;
    const move = await context.hint().catch(() => null);
    if (!move || askedAt !== positionKey) return;
    if (move.type === "place") {
      aimed = move.point;
      draw();
      board.focus(move.point);
    } else {
      hinted = move.type;
      draw();
    }
  }

  /** @type {(key: string, words: Words, onclick: () => void, props?: object) => HTMLElement} */
  const button = (key, words, onclick, props = {}) =>
    h("button", { type: "button", dataset: { key }, onclick, ...props }, say(words));

  /** @type {(move: Json, words: Words) => HTMLElement} */
  const confirmButton = (move, words) => button("confirm", words, () => send(move), { class: "primary" });

  const cancelButton = () =>
    button("cancel", { zh: "取消", en: "Cancel" }, () => {
      aimed = null;
      pending = null;
      draw();
    });

  /** @type {(view: View) => Prompt | null} */
  function requestPrompt({ offers }) {
    const askers = [0, 1].filter((chair) => offers[chair] !== "none");
    const asker = askers.find((chair) => chair !== state.chair) ?? askers[0];
    if (asker === undefined) return null;
    const name = context.nameOf(asker);
    const type = `answer_${offers[asker]}`;
    const text =
      offers[asker] === "undo"
        ? { zh: `${name} 请求悔棋`, en: `${name} asks to undo` }
        : { zh: `${name} 提议和棋`, en: `${name} offers a draw` };
    if (!isOpen(type)) return isOpen("place") || isOpen("keep") ? null : { text, buttons: [] };
    const agree = button("agree", { zh: "同意", en: "Agree" }, () => send({ type, agree: true }), { class: "primary" });
    return {
      text,
      buttons: [agree, button("decline", { zh: "拒绝", en: "Decline" }, () => send({ type, agree: false }))],
    };
  }

  /** @returns {Prompt} */
  function currentPrompt() {
    const request = view && requestPrompt(view);
    // A question comes before an aimed stone, which would answer it unseen.
    if (request?.buttons.length && !pending) return request;
    if (pending === "pass") {
      const text = endsInPass(view?.moves ?? [])
        ? { zh: "再停一手即和棋，确定吗？", en: "Pass too, and draw the game?" }
        : { zh: "确定停一手吗？", en: "Give up this move?" };
      return { text, buttons: [confirmButton({ type: "pass" }, PASS), cancelButton()] };
    }
    if (pending === "resign") {
      const resign = confirmButton({ type: "resign" }, { zh: "认输", en: "Resign" });
      return { text: { zh: "确定认输吗？", en: "Give up this game?" }, buttons: [resign, cancelButton()] };
    }
    if (aimed) {
      const name = pointName(aimed);
      const text = forbiddenPoints().has(name)
        ? { zh: `${name} 是禁手，落子即判负`, en: `${name} is forbidden, and loses` }
        : { zh: `下在 ${name}？`, en: `Play ${name}?` };
      return {
        text,
        buttons: [confirmButton({ type: "place", point: aimed }, { zh: "落子", en: "Place" }), cancelButton()],
      };
    }
    const choices = {
      keep: { zh: "执黑", en: "Keep Black" },
      swap: view?.phase === "choosing" ? { zh: "交换执黑", en: "Take Black" } : { zh: "交换执白", en: "Take White" },
      defer: { zh: "再摆两子", en: "Add two stones" },
    };
    const buttons = Object.entries(choices)
      .filter(([type]) => isOpen(type))
      .map(([type, words]) => button(type, words, () => send({ type }), { class: type === hinted && "primary" }));
    return request ?? { text: standing(context, view, state.chair), buttons };
  }

  function toolButtons() {
    const toggleNumbers = () => {
      isNumbered = !isNumbered;
      draw();
    };
    const numbers = button("numbers", { zh: "手数", en: "123" }, toggleNumbers, {
      "aria-pressed": String(isNumbered),
      title: say({ zh: "在棋子上显示手数", en: "Number the stones" }),
    });
    const { chair } = state;
    if (!view || view.turn === null || chair === null || context.isReplay) return view ? [numbers] : [];
    // At a shared screen, a stone is taken back by whoever has just placed it.
    const undoer = context.info.shared_screen ? 1 - view.turn : undefined;
    const canTakeBack = view.phase === "playing" && view.moves.length > 0 && view.offers.every((it) => it === "none");
    /** @type {(type: string, words: Words, left: number, asker?: number) => HTMLElement} */
    const request = (type, words, left, asker) => {
      const mayAsk = asker === undefined ? isOpen(type) : left > 0 && canTakeBack;
      const element = button(type, words, () => send({ type }, asker), { disabled: !mayAsk });
      // A redraw keeps a button that looks the same, with its listener.
      element.dataset.asker = String(asker ?? chair);
      element.append(h("small", { title: say({ zh: "剩余次数", en: "Requests left" }) }, ` ×${left}`));
      return element;
    };
    /** @type {(type: "resign" | "pass", words: Words) => HTMLElement} */
    const confirmed = (type, words) => {
      const ask = () => {
        aimed = null;
        pending = type;
        draw();
        answers.querySelectorAll("button")[1]?.focus();
      };
      return button(type, words, ask, { disabled: !isOpen(type) });
    };
    const { max_undos, max_draw_offers } = context.info.rules;
    return [
      button("hint", { zh: "提示", en: "Hint" }, showHint, { disabled: view.turn !== chair }),
      ...(max_undos > 0
        ? [request("ask_undo", { zh: "悔棋", en: "Undo" }, view.undos_left[undoer ?? chair], undoer)]
        : []),
      ...(max_draw_offers > 0 ? [request("offer_draw", { zh: "求和", en: "Draw" }, view.draws_left[chair])] : []),
      ...(view.variant.forbidden_move.endsWith("_with_passes") ? [confirmed("pass", PASS)] : []),
      confirmed("resign", { zh: "认输", en: "Resign" }),
      numbers,
    ];
  }

  function draw() {
    const stones = view?.moves ?? [];
    const winning = view?.finish === "five" ? winningRow(stones) : [];
    board.show({ stones, canPlace: isOpen("place"), forbidden: forbiddenPoints(), winning, aimed, isNumbered });
    const { text, buttons } = currentPrompt();
    if (status.textContent !== say(text)) status.textContent = say(text);
    prompt.classList.toggle("due", buttons.length > 0 || isOpen("place"));
    const hadFocus = table.contains(document.activeElement);
    keepFocus(table, () => {
      answers.replaceChildren(...buttons);
      refresh(tools, toolButtons());
    });
    if (hadFocus && !table.contains(document.activeElement)) board.focus();
  }

  /** @param {Point[]} stones */
  function listMoves(stones) {
    moveList.replaceChildren(
      ...stones.map((point, index) =>
        h(
          "li",
          { dataset: { colour: colourOfStone(index) } },
          h("small", {}, String(index + 1)),
          isPass(point) ? say(PASS) : pointName(point),
        ),
      ),
    );
    moveList.scrollTo(moveList.scrollWidth, moveList.scrollHeight);
  }

  return {
    render(next) {
      state = next;
      view = next.round;
      const key = `${next.table.round_id} ${next.chair} ${view?.phase} ${view?.turn} ${view?.moves.length}`;
      if (key !== positionKey) {
        positionKey = key;
        aimed = null;
        hinted = "";
        if (pending !== "resign" || !isOpen("resign") || context.info.shared_screen) pending = null;
        listMoves(view?.moves ?? []);
      }
      if (next.events.some((event) => event.type === "placed")) context.sound("stone");
      for (const words of next.events.flatMap((event) => news(context, event) ?? [])) context.toast(say(words));
      players.show(next);
      draw();
    },
    destroy: players.stop,
  };
}

// All games share one balance, so it makes no rating.
const startingRules = { scoring: "cell", allow_pass: true };

/** @type {GameTable} */
export default {
  title: { zh: "五子棋", en: "Gomoku" },
  help,
  choices: CHOICES,
  ruleNames: { game_seconds: "Time for the game (s)" },
  idleRules: ({ rule, opening }) => [
    rule !== "renju" && "forbidden_move",
    rule !== "renju" && "allow_pass",
    opening !== "third_stone" && "swap_is_final",
  ],
  leavingCost,
  moveName: ({ type, point }) =>
    type === "place" ? { zh: `下在 ${pointName(point)}`, en: `Play ${pointName(point)}` } : STONELESS_MOVES[type],
  startingRules,
  mount,
};
