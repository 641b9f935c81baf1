// A table for any game: its view as it comes, and a button for each legal move.
/** @import { Context, GameTable, Json, Screen, TableState } from "../contract.d.ts" */
import { spellOut } from "../shell/language.js";
import { fill, h, keepFocus, refresh } from "../ui/dom.js";

const MOST_BUTTONS = 300;
const MOST_EVENTS = 30;
/** A card is a plain number on the wire, so only a field's name can tell. */
const CARD_FIELD = /(^|_)(cards?|tiles?|hands?|shown|bottom|front|back|discards)$/;
const CHAIR_FIELD = /(^|_)(chair|seat|turn|dealer|banker|winner)$/;
/** The table's own, which the shell shows. */
const NOTICES = [
  "scene",
  "turn",
  "autoplay",
  "connection",
  "vacated",
  "settled",
  "refused",
  "commitment",
  "entropy",
  "reveal",
  "timed_out",
];

/**
 * @param {Json} value
 * @param {string} key The name of the field that holds it.
 * @param {Context} context
 * @returns {HTMLElement}
 */
function valueElement(value, key, context) {
  if (Array.isArray(value) && value.length > 0) {
    return h(
      "span",
      { class: "generic-list" },
      value.map((item) => valueElement(item, key, context)),
    );
  }
  if (value === null || Array.isArray(value)) return h("span", null, "—");
  if (typeof value === "object") {
    const { type, ...fields } = value;
    return h(
      "span",
      { class: "generic-object" },
      type !== undefined && h("b", null, spellOut(String(type))),
      Object.entries(fields).map(([name, field]) =>
        h(
          "span",
          { class: "generic-field" },
          h("small", null, spellOut(name)),
          " ",
          valueElement(field, name, context),
        ),
      ),
    );
  }
  const face = Number.isInteger(value) && CARD_FIELD.test(key) && context.face(value);
  if (face) return face;
  if (Number.isInteger(value) && CHAIR_FIELD.test(key)) return h("span", null, `${value} (${context.nameOf(value)})`);
  return h("span", null, String(value));
}

/**
 * @param {HTMLElement} root
 * @param {Context} context
 * @returns {Screen}
 */
function mount(root, context) {
  const { say } = context;
  const seats = h("div", { class: "generic-seats" });
  const view = h("section", { class: "generic-view", tabindex: 0, "aria-label": say({ zh: "局面", en: "View" }) });
  const log = h("div", {
    class: "generic-log",
    role: "log",
    tabindex: 0,
    "aria-label": say({ zh: "经过", en: "Events" }),
  });
  const moves = h("div", {
    class: "actions generic-moves",
    role: "group",
    "aria-label": say({ zh: "可选的操作", en: "Moves" }),
  });
  const typed = h("input", {
    "aria-label": say({ zh: "JSON 格式的操作", en: "A move as JSON" }),
    placeholder: '{"type": …}',
  });
  const suggest = () =>
    context.hint().then(
      (move) => {
        typed.value = JSON.stringify(move);
      },
      (error) => context.toast(error.message),
    );
  const form = h(
    "form",
    { class: "shell-line", onsubmit: sendTyped },
    typed,
    h("button", { type: "button", onclick: suggest }, say({ zh: "提示", en: "Hint" })),
    h("button", null, say({ zh: "提交", en: "Submit" })),
  );
  root.append(h("div", { class: "generic" }, seats, h("div", { class: "generic-panes" }, view, log), moves, form));

  /** @param {Event} event */
  function sendTyped(event) {
    event.preventDefault();
    try {
      context.send(JSON.parse(typed.value));
    } catch {
      context.toast(say({ zh: "这不是 JSON。", en: "That is not JSON." }));
    }
  }

  /** @param {Json} move */
  function moveButton(move) {
    const props = { class: "primary", dataset: { key: JSON.stringify(move) }, onclick: () => context.send(move) };
    return h("button", props, valueElement(move, "", context));
  }

  /** @param {TableState} state */
  function logEvents({ events }) {
    if (context.isReplay) fill(log);
    const own = events.filter(({ type }) => !NOTICES.includes(type));
    if (own.length > 0) context.sound("play");
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    log.append(...own.map((event) => h("p", null, valueElement(event, "", context))));
    while (log.childElementCount > MOST_EVENTS) log.firstElementChild?.remove();
    if (isAtEnd) log.scrollTop = log.scrollHeight;
  }

  return {
    render(state) {
      if (!seats.hasChildNodes())
        fill(
          seats,
          state.seats.map((_, chair) => context.seatBadge(chair)),
        );
      refresh(view, valueElement(state.round ?? say({ zh: "还没开局。", en: "No round yet." }), "", context));
      const unshown = state.moves.length - MOST_BUTTONS;
      const rest =
        unshown > 0 &&
        h(
          "span",
          null,
          say({ zh: `另有 ${unshown} 种，可在下面输入`, en: `${unshown} more, which can be typed below` }),
        );
      keepFocus(moves, () => refresh(moves, state.moves.slice(0, MOST_BUTTONS).map(moveButton), rest));
      form.hidden = context.isReplay || state.chair === null || !state.table.playing;
      logEvents(state);
    },
  };
}

/** @type {GameTable} */
export default {
  title: { zh: "通用桌面", en: "Generic table" },
  help: () => [
    {
      zh: "这是通用桌面：它列出你的座位能看到的全部内容，每个合法操作是一个按钮。“提示”会填入电脑的走法。",
      en: "This is the generic table. It lists all that your seat may see, with a button for each legal move. Hint fills in the bot's move.",
    },
  ],
  mount,
};
