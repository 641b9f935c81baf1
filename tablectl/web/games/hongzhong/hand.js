// One's own tiles. A first tap lifts one, and a second discards it.

/** @import { Context } from "../../contract.d.ts" */
import { h, keepFocus, refresh } from "../../ui/dom.js";
import { tileElement, tileName } from "../../ui/tile.js";

export class Hand {
  element = h("div", { class: "hz-hand", role: "toolbar" });
  /** @type {number[]} The tile that is set apart comes last. */
  #tiles = [];
  #look = { apart: 0, isLive: false };
  /** @type {number | null} */
  #liftedAt = null;
  #context;
  #listeners;

  /**
   * @param {Context} context
   * @param {{onLift(): void, onDiscard(): void}} listeners
   */
  constructor(context, listeners) {
    this.#context = context;
    this.#listeners = listeners;
    this.element.ariaLabel = context.say({ zh: "手牌", en: "Hand" });
    this.element.addEventListener("keydown", (event) => this.#step(event));
  }

  /** @returns {number | undefined} */
  get lifted() {
    return this.#tiles[this.#liftedAt ?? -1];
  }

  /** The tiles that would stay. */
  get rest() {
    return this.#tiles.filter((_, at) => at !== this.#liftedAt);
  }

  /**
   * @param {number[]} tiles
   * @param {{apart: number, isLive: boolean}} look `apart` is the one of them that has just come, or 0.
   */
  show(tiles, look) {
    const ordered = look.apart ? [...tiles.toSpliced(tiles.indexOf(look.apart), 1), look.apart] : tiles;
    if (String(ordered) !== String(this.#tiles) || !look.isLive) this.#liftedAt = null;
    [this.#tiles, this.#look] = [ordered, look];
    this.#draw();
  }

  /** @param {number} tile */
  lift(tile) {
    this.#liftAt(this.#tiles.lastIndexOf(tile));
    this.focus();
  }

  focus() {
    this.element.querySelectorAll("button")[this.#cursor]?.focus({ preventScroll: true });
  }

  get #cursor() {
    return this.#liftedAt ?? this.#tiles.length - 1;
  }

  /** @param {number} at */
  #liftAt(at) {
    this.#liftedAt = at < 0 ? null : at;
    this.#draw();
    this.#listeners.onLift();
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || !this.#look.isLive) return;
    event.preventDefault();
    this.#liftAt((this.#cursor + by + this.#tiles.length) % this.#tiles.length);
    this.focus();
  }

  #draw() {
    const { apart, isLive } = this.#look;
    const slots = this.#tiles.map((tile, at) => {
      const look = apart && at === this.#tiles.length - 1 ? "hz-apart" : "";
      const face = tileElement(tile, this.#context);
      if (!isLive) return h("span", { class: look }, face);
      const props = {
        class: `card-button ${look}`,
        dataset: { key: `tile-${at}` },
        tabindex: at === this.#cursor ? 0 : -1,
        "aria-label": tileName(tile, this.#context.language),
        "aria-pressed": at === this.#liftedAt,
        onclick: () => (at === this.#liftedAt ? this.#listeners.onDiscard() : this.#liftAt(at)),
      };
      return h("button", props, face);
    });
    keepFocus(this.element, () => refresh(this.element, slots));
  }
}
