// One's own cards at 斗地主, selected by click, drag or key.

import { cardElement, cardName } from "../ui/card.js";
import { h } from "../ui/dom.js";

/** On a narrow table, a hand of more cards lies in two rows. */
const MOST_IN_ONE_ROW = 10;

export class Hand {
  /** @type {number[]} */
  #cards = [];
  /** @type {HTMLElement[]} */
  #buttons = [];
  /** @type {Set<number>} */
  #selected = new Set();
  /** The card that Tab reaches. */
  #cursor = 0;
  /** @type {{ from: number, to: number } | null} */
  #drag = null;
  #isLive = false;
  #drawn = "";
  #language;
  #onChange;

  /**
   * @param {import("../contract.d.ts").Context} context
   * @param {{ onChange: () => void, onPlay: () => void }} listeners
   */
  constructor(context, { onChange, onPlay }) {
    this.#language = context.language;
    this.#onChange = onChange;
    const label = context.say({ zh: "手牌", en: "Hand" });
    const element = h("div", { class: "ddz-hand", role: "toolbar", "aria-label": label });
    this.element = element;
    element.addEventListener("pointerdown", (event) => this.#startDrag(event));
    element.addEventListener("pointermove", (event) => this.#moveDrag(event));
    element.addEventListener("pointerup", () => this.#endDrag(true));
    element.addEventListener("pointercancel", () => this.#endDrag(false));
    element.addEventListener("keydown", (event) => this.#press(event, onPlay));
  }

  /** The selected cards, in the hand's order. */
  get selection() {
    return this.#cards.filter((card) => this.#selected.has(card));
  }

  /**
   * @param {number[]} cards Zero for a card that lies face down.
   * @param {{ isLive: boolean, marked: number[] }} look Only a live hand can be selected from.
   */
  show(cards, { isLive, marked }) {
    const drawn = JSON.stringify([cards, isLive, marked]);
    if (drawn === this.#drawn) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.#drawn = drawn;
    this.#cards = cards;
    this.#isLive = isLive;
    this.#drag = null;
    this.#selected = new Set(isLive ? this.selection : []);
    this.#cursor = Math.max(0, Math.min(this.#cursor, cards.length - 1));
    this.#buttons = cards.map((card, index) => this.#button(card, index, marked.includes(card)));
    const rows = cards.length > MOST_IN_ONE_ROW ? 2 : 1;
    this.element.style.setProperty("--count", String(cards.length || 1));
    this.element.style.setProperty("--narrow-count", String(Math.ceil(cards.length / rows) || 1));
    this.element.replaceChildren(...this.#buttons);
    this.#paint();
    if (hadFocus) this.focus();
  }

  /** @param {number[]} cards */
  select(cards) {
    this.#selected = new Set(cards);
    this.#paint();
    this.#onChange();
  }

  focus() {
    this.#buttons[this.#cursor]?.focus({ preventScroll: true });
  }

  /**
   * @param {number} card
   * @param {number} index
   * @param {boolean} isMarked
   */
  #button(card, index, isMarked) {
    const face = cardElement(card, { language: this.#language });
    if (!this.#isLive) return h("span", { class: "ddz-slot" }, face);
    return h(
      "button",
      {
        type: "button",
        class: `ddz-slot card-button${isMarked ? " marked" : ""}`,
        dataset: { card: String(card) },
        "aria-label": cardName(card, this.#language),
        // The pointer's clicks are drags of one card. This is for Space and for screen readers.
        onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && this.#toggle(index, index),
      },
      face,
    );
  }

  #paint() {
    if (!this.#isLive) return;
    const swept = this.#drag ? this.#span(this.#drag.from, this.#drag.to) : [];
    this.#buttons.forEach((button, index) => {
      const card = this.#cards[index] ?? 0;
      button.setAttribute("aria-pressed", String(this.#selected.has(card)));
      button.classList.toggle("swept", swept.includes(card));
      button.tabIndex = index === this.#cursor ? 0 : -1;
    });
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #span(from, to) {
    return this.#cards.slice(Math.min(from, to), Math.max(from, to) + 1);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #toggle(from, to) {
    const span = this.#span(from, to);
    this.#cursor = to;
    this.select(this.#cards.filter((card) => this.#selected.has(card) !== span.includes(card)));
  }

  /** @param {PointerEvent} event */
  #indexAt(event) {
    const target = document.elementFromPoint(event.clientX, event.clientY);
    return this.#buttons.findIndex((button) => button.contains(target));
  }

  /** @param {PointerEvent} event */
  #startDrag(event) {
    const index = this.#indexAt(event);
    if (!this.#isLive || index < 0 || event.button !== 0 || !event.isPrimary) return;
    this.element.setPointerCapture(event.pointerId);
    this.#drag = { from: index, to: index };
    this.#paint();
  }

  /** @param {PointerEvent} event */
  #moveDrag(event) {
    if (!this.#drag || !event.isPrimary) return;
    const index = this.#indexAt(event);
    if (index < 0) return;
    this.#drag.to = index;
    this.#paint();
  }

  /** @param {boolean} isKept */
  #endDrag(isKept) {
    const drag = this.#drag;
    this.#drag = null;
    if (drag && isKept) this.#toggle(drag.from, drag.to);
    else this.#paint();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {() => void} onPlay
   */
  #press(event, onPlay) {
    const last = this.#cards.length - 1;
    /** @type {Record<string, number>} */
    const targets = { ArrowLeft: this.#cursor - 1, ArrowRight: this.#cursor + 1, Home: 0, End: last };
    const target = targets[event.key];
    if (event.key === "Enter") {
      onPlay();
    } else if (target === undefined || event.altKey) {
      return;
    } else {
      const from = this.#cursor;
      this.#cursor = Math.max(0, Math.min(target, last));
      this.select([...this.selection, ...(event.shiftKey ? this.#span(from, this.#cursor) : [])]);
      this.focus();
    }
    event.preventDefault();
  }
}
