// The moves that are open: a bet, or buttons with a key each.

/** @import { Context, Json, TableState, Words } from "../../contract.d.ts" */
/** @import { BettingGame } from "./layout.d.ts" */
import { h, keepFocus } from "../../ui/dom.js";

/** @type {Record<string, Words & { key: string }>} */
const MOVES = {
  hit: { zh: "要牌", en: "Hit", key: "H" },
  stand: { zh: "停牌", en: "Stand", key: "S" },
  double: { zh: "加倍", en: "Double", key: "D" },
  split: { zh: "分牌", en: "Split", key: "P" },
  surrender: { zh: "投降", en: "Surrender", key: "R" },
  sit_out: { zh: "本局不玩", en: "Sit out", key: "O" },
  insure: { zh: "买保险", en: "Insure", key: "Y" },
  decline: { zh: "不买", en: "No insurance", key: "N" },
};

/** @param {Json} move */
const kindOf = (move) => (move.take === false ? "decline" : move.type);

/** @type {(move: Json) => Words | undefined} */
export const moveName = (move) =>
  move.type === "bet" ? { zh: `下注 ${move.amount}`, en: `Bet ${move.amount}` } : MOVES[kindOf(move)];

/** @param {number} amount */
const chipText = (amount) =>
  new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format(amount);

/** @type {(context: Context, game: BettingGame) => { element: HTMLElement, show(state: TableState): void, stop(): void }} */
export function makeControls(context, game) {
  const { say } = context;
  const element = h("div", { class: "betting-controls", tabindex: "-1" });
  let offered = "";
  let lastBet = 0;

  /** @type {(amounts: number[], others: HTMLElement[]) => HTMLElement} */
  function betForm(amounts, others) {
    const [least, most] = [Math.min(...amounts), Math.max(...amounts)];
    const input = h("input", { type: "number", inputmode: "numeric", required: true, min: least, max: most });
    input.ariaLabel = say({ zh: `下注额，${least} 至 ${most}`, en: `Bet, from ${least} to ${most}` });
    const markChip = () => {
      for (const chip of chips) chip.ariaPressed = String(Number(chip.dataset.amount) === input.valueAsNumber);
    };
    const choose = (/** @type {number} */ amount) => {
      input.valueAsNumber = amount;
      markChip();
    };
    const chips = amounts.map((amount) => {
      const onclick = () => {
        choose(amount);
        context.sound("chip");
      };
      const props = { type: "button", class: "betting-chip", dataset: { amount: String(amount) }, onclick };
      return h("button", { ...props, "aria-label": String(amount) }, chipText(amount));
    });
    input.addEventListener("input", markChip);
    choose(Math.max(least, Math.min(most, lastBet)));
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      lastBet = input.valueAsNumber;
      context.send({ type: "bet", amount: lastBet });
    };
    const bet = h(
      "button",
      { type: "submit", class: "primary", dataset: { key: "bet" } },
      say({ zh: "下注", en: "Bet" }),
    );
    const range = h("small", { "aria-hidden": "true" }, `${least}–${most}`);
    return h(
      "form",
      { onsubmit },
      h("div", { class: "betting-chips" }, ...chips),
      h("div", { class: "actions" }, range, input, bet, ...others),
    );
  }

  /** @type {(move: Json, state: TableState) => HTMLElement} */
  function moveButton(move, state) {
    const kind = kindOf(move);
    const known = MOVES[kind] ?? { zh: kind, en: kind, key: "" };
    const onclick = () => context.send(move);
    const isMain = kind === "hit" || kind === "stand";
    return h(
      "button",
      {
        type: "button",
        class: isMain ? "primary" : "",
        dataset: { key: kind },
        "aria-keyshortcuts": known.key,
        onclick,
      },
      say(game.nameMove?.(move, state) ?? known),
      h("kbd", { "aria-hidden": "true" }, known.key),
    );
  }

  async function showHint() {
    const move = await context.hint().catch(() => null);
    const words = move && MOVES[kindOf(move)];
    if (!words) return;
    context.toast(say({ zh: `建议：${words.zh}`, en: `Hint: ${words.en}` }));
    for (const button of element.querySelectorAll("button")) if (button.dataset.key === kindOf(move)) button.focus();
  }

  /** @param {TableState} state */
  function build(state) {
    const amounts = state.moves.filter((move) => move.type === "bet").map((move) => move.amount);
    const buttons = state.moves.filter((move) => move.type !== "bet").map((move) => moveButton(move, state));
    if (amounts.length > 0) return betForm(amounts, buttons);
    const hint = h(
      "button",
      { type: "button", dataset: { key: "hint" }, onclick: showHint },
      say({ zh: "提示", en: "Hint" }),
    );
    return h("div", { class: "actions" }, ...buttons, buttons.length > 0 && hint);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog[open]");
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const buttons = [...element.querySelectorAll("button")];
    buttons.find((button) => button.getAttribute("aria-keyshortcuts") === event.key.toUpperCase())?.click();
  }
  document.addEventListener("keydown", onKey);

  /** @param {TableState} state */
  function show(state) {
    // Others' bets must not disturb an amount that is being typed.
    const offer = JSON.stringify([state.chair, state.moves]);
    if (offer === offered || context.isReplay) return;
    offered = offer;
    const isFocusFree = document.activeElement === document.body || element.contains(document.activeElement);
    keepFocus(element, () => element.replaceChildren(build(state)));
    if (isFocusFree && document.activeElement === document.body) element.focus({ preventScroll: true });
  }

  return { element, show, stop: () => document.removeEventListener("keydown", onKey) };
}
