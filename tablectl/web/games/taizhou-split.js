// Choosing among the three ways to split four cards at 台州四张.

import { cardElement, cardName } from "../ui/card.js";
import { h } from "../ui/dom.js";
import { translateName } from "./taizhou-words.js";

/** @typedef {import("../contract.d.ts").Context} Context */
/** @typedef {import("../contract.d.ts").Words} Words */
/** @typedef {{ type: "split", front: number[], back: number[] }} SplitMove */

/** @param {number[]} cards */
const toHex = (cards) => cards.map((card) => card.toString(16)).join(" ");

export class Splitter {
  /** @type {SplitMove[]} */
  #splits = [];
  #chosen = 0;
  /** The first of two cards to swap. @type {number | null} */
  #lifted = null;
  /** By the cards in hex; null while the judge is being asked. @type {Map<string, Words | null>} */
  #names = new Map();
  #context;
  #onChange;

  /**
   * @param {Context} context
   * @param {() => void} onChange
   */
  constructor(context, onChange) {
    this.#context = context;
    this.#onChange = onChange;
  }

  /** The chosen split, while one is to be made. */
  get move() {
    return this.#splits[this.#chosen];
  }

  /** @param {SplitMove[]} splits The open ones. The choice stays if they are the same. */
  offer(splits) {
    if (JSON.stringify(splits) !== JSON.stringify(this.#splits)) {
      this.#splits = splits;
      this.#chosen = 0;
      this.#lifted = null;
    }
    for (const cards of splits.flatMap(({ front, back }) => [front, back])) this.#askName(toHex(cards));
  }

  /** @param {number} index */
  choose(index) {
    if (this.#splits[index]) this.#chosen = index;
    this.#lifted = null;
    this.#onChange();
  }

  /** @param {number[]} pair Two cards that are to share a hand. */
  pair(pair) {
    const holdsBoth = (/** @type {number[]} */ hand) => pair.every((card) => hand.includes(card));
    this.choose(this.#splits.findIndex(({ front, back }) => holdsBoth(front) || holdsBoth(back)));
  }

  /** @param {number[]} cards */
  nameOf(cards) {
    const name = this.#names.get(toHex(cards));
    return name ? this.#context.say(name) : "…";
  }

  /** @param {number[]} cards One hand of the chosen split. */
  cardButtons(cards) {
    const { language } = this.#context;
    const button = (/** @type {number} */ card) =>
      h(
        "button",
        {
          type: "button",
          class: "card-button",
          dataset: { key: `card-${card}`, card: String(card) },
          "aria-label": cardName(card, language),
          "aria-pressed": String(card === this.#lifted),
          onclick: () => this.#lift(card),
        },
        cardElement(card, { language }),
      );
    return h("div", { class: "tz-pick" }, ...cards.map(button));
  }

  /** A button for each split, with the names of its hands. */
  options() {
    return this.#splits.map(({ front, back }, index) =>
      h(
        "button",
        {
          type: "button",
          dataset: { key: `option-${index}` },
          "aria-pressed": String(index === this.#chosen),
          onclick: () => this.choose(index),
        },
        h("span", {}, this.nameOf(front)),
        h("span", {}, this.nameOf(back)),
      ),
    );
  }

  /** @param {number} card */
  #lift(card) {
    const lifted = this.#lifted;
    const home = [this.move?.front, this.move?.back].find((hand) => lifted !== null && hand?.includes(lifted));
    if (home && !home.includes(card)) {
      this.pair(home.map((held) => (held === lifted ? card : held)));
    } else {
      this.#lifted = card === lifted ? null : card;
      this.#onChange();
    }
  }

  /** @param {string} cards */
  async #askName(cards) {
    if (this.#names.has(cards)) return;
    this.#names.set(cards, null);
    try {
      const { name } = await this.#context.ask({ cards });
      this.#names.set(cards, translateName(name));
      this.#onChange();
    } catch {
      // The next state asks again.
      this.#names.delete(cards);
    }
  }
}
