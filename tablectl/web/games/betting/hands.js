// Hands on the felt. Cards that come in one step are laid down one after another.

/** @import { Context } from "../../contract.d.ts" */
/** @import { Label, ShownHand } from "./layout.d.ts" */
import { cardElement } from "../../ui/card.js";
import { h } from "../../ui/dom.js";

const CARD_MS = 160;
const LONGEST_DEAL_MS = 900;

/** @param {Label} label */
export const labelElement = ({ text, tone }) => h("span", { class: `betting-label ${tone ?? ""}` }, text);

/** @param {Context} context */
export function makeHands(context) {
  /** @type {Map<string, number>} When each card lands, so that a redraw does not deal it again. */
  let landings = new Map();
  let isFirst = true;

  /** @type {(element: HTMLElement, at: number) => HTMLElement} */
  function appearing(element, at) {
    element.classList.add("betting-appears");
    element.style.animationDelay = `${Math.round(at - performance.now())}ms`;
    return element;
  }

  /** @type {(hand: ShownHand, times: number[], end: number) => HTMLElement} */
  function handElement(hand, times, end) {
    const cards = hand.cards.map((card, index) => {
      const face = appearing(cardElement(card, { language: context.language }), times[index] ?? 0);
      const isSecret = index === 0 && hand.hasSecret;
      return h(
        "span",
        { class: "betting-slot" },
        face,
        isSecret && h("small", {}, context.say({ zh: "暗牌", en: "Hidden" })),
      );
    });
    const total = hand.total !== "" && appearing(h("b", { class: "betting-total" }, hand.total), Math.max(0, ...times));
    const stake =
      !!hand.stake &&
      h("span", { class: "betting-stake", title: context.say({ zh: "注额", en: "Stake" }) }, String(hand.stake));
    const labels = hand.labels.map((label) => appearing(labelElement(label), label.tone ? end : 0));
    return h(
      "div",
      { class: `betting-hand${hand.isCurrent ? " current" : ""}${hand.isOut ? " out" : ""}` },
      cards.length > 0 && h("div", { class: "betting-cards" }, ...cards),
      h("div", { class: "betting-facts" }, total, stake, ...labels),
    );
  }

  /**
   * @param {ShownHand[]} hands
   * @param {string} round
   * @param {boolean} isOver Verdicts then wait for the last card.
   */
  return function draw(hands, round, isOver) {
    const keys = hands.map((hand, at) => {
      const nth = hands.slice(0, at).filter((other) => other.chair === hand.chair).length;
      return hand.cards.map((card, index) => `${round} ${hand.chair} ${nth} ${index} ${card}`);
    });
    const fresh = isFirst ? [] : keys.flat().filter((key) => !landings.has(key));
    const gap = Math.min(CARD_MS, LONGEST_DEAL_MS / fresh.length);
    const now = performance.now();
    const landing = (/** @type {string} */ key) =>
      fresh.includes(key) ? now + gap * fresh.indexOf(key) : (landings.get(key) ?? 0);
    landings = new Map(keys.flat().map((key) => [key, landing(key)]));
    isFirst = false;
    const end = Math.max(0, ...landings.values());
    return hands.map((hand, at) => {
      const times = (keys[at] ?? []).map((key) => landings.get(key) ?? 0);
      return handElement(hand, times, isOver ? end : Math.max(0, ...times));
    });
  };
}
