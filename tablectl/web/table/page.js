/** @import { ChatLine, TableInfo, TableState } from "../contract.d.ts" */
/** @import { Page } from "../shell/frame.js" */
import { sound } from "../audio/settings.js";
import { DealWitness } from "../deal/witness.js";
import { titleOf } from "../shell/catalog.js";
import { me, send } from "../shell/connection.js";
import { wordError } from "../shell/errors.js";
import { announce, drawFrame, lobbyLink, notice, toast, tool } from "../shell/frame.js";
import { say } from "../shell/language.js";
import { h, keepFocus, refresh } from "../ui/dom.js";
import { Chat } from "./chat.js";
import { controls, fillWithBots } from "./controls.js";
import { rulesTool, shareTool } from "./dialogs.js";
import { Felt } from "./felt.js";
import { Leaving } from "./leaving.js";
import { timeoutWords } from "./news.js";
import { ownResult, resultLine, scoreTable, withTruePoints } from "./scores.js";

/** @param {TableState} state */
function ownChair({ chair, seats }) {
  const first = seats.findIndex((seat) => seat && !seat.bot && seat.user === me.user);
  return chair ?? (first < 0 ? null : first);
}

/** @param {TableState | null} state */
function isDue(state) {
  if (!state?.table.playing || state.chair === null) return false;
  return state.table.awaited.includes(state.chair) && !state.table.autoplay.includes(state.chair);
}

/**
 * @param {string} id
 * @param {"start" | "leave"} [errand] What to do on arrival: fill the free chairs with bots and start, or ask to leave.
 * @returns {Page}
 */
export function tablePage(id, errand) {
  const chat = new Chat();
  const leaving = new Leaving();
  const bar = h("div", { class: "table-bar" });
  const scores = h("section", { class: "shell-panel table-scores" });
  /** @type {DealWitness | null} */
  let witness = null;
  /** @type {{info: TableInfo, felt: Felt} | null} */
  let table = null;
  /** @type {TableState | null} */
  let state = null;
  /** @type {Parameters<typeof wordError>[0] | null} Why there is no table to show. */
  let refusal = null;

  function draw() {
    if (!table || refusal) {
      const text = refusal ? wordError(refusal) : say({ zh: "正在进入…", en: "Joining…" });
      return drawFrame({ title: "tablesink", back: lobbyLink() }, notice(text));
    }
    const { info, felt } = table;
    const chatTool = tool("chat", { zh: "聊天", en: "Chat" }, () => chat.open());
    chatTool.classList.add("table-chat-tool");
    drawFrame(
      { title: titleOf(info.game), back: lobbyLink(), tools: [chatTool, rulesTool(info), shareTool()] },
      h(
        "div",
        { class: "table-page" },
        h("div", { class: "table-play" }, felt.element, bar),
        h("aside", { class: "table-side" }, scores, chat.element),
      ),
    );
    chat.draw();
    felt.remount();
    drawAround();
  }

  function drawAround() {
    if (!table || !state) return;
    leaving.see(table.info, state, ownChair(state));
    const content = controls(table.info, state, ownChair(state), leaving, () => state && fillWithBots(state));
    keepFocus(bar, () => refresh(bar, content));
    refresh(scores, h("h2", { class: "visually-hidden" }, say({ zh: "比分", en: "Scores" })), scoreTable(state));
  }

  /** @param {TableState} next */
  function update(next) {
    if (!table) return;
    const [before, chair, { info, felt }] = [state, ownChair(next), table];
    state = next;
    witness?.see(next, chair);
    if (errand === "start") {
      fillWithBots(next);
      send({ t: "ready", on: true });
    }
    const hadFocus = document.activeElement !== document.body;
    felt.show(next, chair !== null);
    chat.meet(next.seats);
    drawAround();
    if (errand === "leave" && chair !== null) leaving.ask();
    errand = undefined;
    const timeout = timeoutWords(info, next.events);
    if (timeout) toast(say(timeout), { waits: true });
    if (hadFocus && document.activeElement === document.body) felt.focus();
    if (isDue(next) && !isDue(before)) {
      announce(say({ zh: "轮到你了", en: "Your turn" }));
      if (next.table.players.length > 1) sound("turn");
    }
    if (next.result && next.events.some(({ type }) => type === "settled")) {
      announce(resultLine(next, info.shared_screen)?.textContent ?? "");
      const kind = ownResult(next, info.shared_screen)?.kind;
      if (kind === "win" || kind === "lose") sound(kind);
    }
  }

  /** @param {ChatLine} line */
  function hear(line) {
    chat.add(line);
    if (!chat.isInSight()) toast(chat.inWords(line));
  }

  return {
    draw,
    enter: () => void send({ t: "join", table: id }),
    receive(reply) {
      if (reply.t === "joined" && reply.info.id === id) {
        const isShown = table !== null && refusal === null;
        table ??= { info: reply.info, felt: new Felt(reply.info, false) };
        // Another page on this seat may have been first, which is nothing to tell the player.
        witness = new DealWitness(reply.info, (move) => send({ t: "move", move, id: 0 }));
        refusal = null;
        chat.reset(reply.chat);
        if (!isShown) draw();
      }
      if (reply.t === "state" && reply.state.id === id && table) update(withTruePoints(table.info, reply.state));
      if (reply.t === "chat" && table) hear(reply.line);
      if (reply.t !== "error" || (reply.request !== "join" && reply.code !== "no_table")) return false;
      refusal = reply;
      draw();
      return true;
    },
    destroy: () => table?.felt.destroy(),
  };
}
