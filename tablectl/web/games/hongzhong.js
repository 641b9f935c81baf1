// The table of 红中麻将.

/** @import { Context, GameTable, Json, Sound, TableState } from "../contract.d.ts" */
/** @import { MeldKind, Move, Showdown, View } from "./hongzhong/view.d.ts" */
import { toHex } from "../deal/bytes.js";
import { h, keepFocus, refresh } from "../ui/dom.js";
import { RED_DRAGON, tileElement, tileName } from "../ui/tile.js";
import { figure, moveButton, offerFocus, onShortcuts } from "./card-table.js";
import { Hand } from "./hongzhong/hand.js";
import { Place, seating, tileRow } from "./hongzhong/places.js";
import { CALLS, help, MELDS, moveName, standing } from "./hongzhong/words.js";
import { hongzhong as leavingCost } from "./leaving.js";

const MOST_WAITS_SHOWN = 6;

/** @type {Record<string, Sound>} */
const SOUNDS = { dealt: "deal", discarded: "stone", melded: "chip" };

/** @param {number} tile */
const isHit = (tile) => tile === RED_DRAGON || [1, 5, 9].includes(tile % 16);

class Table {
  #prompt = h("p", { class: "hz-prompt" });
  #centre = h("div", { class: "hz-centre" });
  #waits = h("div", { class: "hz-waits" });
  #actions = h("div", { class: "actions hz-actions", tabindex: -1 });
  #spoken = h("div", { class: "visually-hidden", "aria-live": "polite" });
  /** @type {Move[]} */
  #moves = [];
  /** The tiles whose waits are shown or have been asked for. */
  #asked = "";
  #isOwnHand = false;
  #context;
  #places;
  #hand;
  #element;

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   */
  constructor(root, context) {
    this.#context = context;
    this.#places = ["far", "left", "right", "near"].map((side) => new Place(side, context));
    this.#hand = new Hand(context, { onLift: () => this.#showChoices(), onDiscard: () => this.#discard() });
    this.#element = h(
      "div",
      { class: "card-table hz" },
      this.#places.flatMap(({ seat, river }) => [seat, river]),
      h("div", { class: "hz-middle" }, this.#prompt, this.#centre),
      h("div", { class: "hz-own" }, this.#places.at(-1)?.tiles, this.#hand.element),
      h("div", { class: "hz-choices" }, this.#waits, this.#actions),
      this.#spoken,
    );
    onShortcuts(root, {
      h: () => this.#hint(),
      p: () => this.#isOpen("pass") && context.send({ type: "pass" }),
    });
    root.append(this.#element);
  }

  /** @param {TableState} state */
  render(state) {
    /** @type {View | null} */
    const view = state.round;
    const [offered, chairs] = [JSON.stringify(this.#moves), seating(state)];
    this.#moves = this.#context.isReplay ? [] : state.moves;
    const isDue = this.#moves.length > 0;
    Object.assign(this.#element.dataset, { phase: view?.phase ?? "waiting", players: view?.players.length ?? 0 });
    for (const place of this.#places) place.show(state, chairs[place.side]);
    this.#prompt.textContent = view && this.#context.say(standing(this.#context, view, isDue));
    this.#prompt.classList.toggle("due", isDue);
    refresh(this.#centre, view && (view.phase === "over" ? this.#horses(view.showdown) : this.#wall(view)));
    this.#showHand(view, chairs.near);
    this.#showChoices();
    this.#tell(state.events, chairs);
    if (!isDue || JSON.stringify(this.#moves) === offered) return;
    // Not a claim's button: a key meant for a discard must not press it.
    offerFocus(this.#element, this.#isOpen("discard") ? this.#hand : this.#actions);
  }

  /** @param {Move["type"]} type */
  #isOpen(type) {
    return this.#moves.some((move) => move.type === type);
  }

  /** @type {(view: View | null, chair: number) => void} */
  #showHand(view, chair) {
    this.#isOwnHand = view?.seat === chair && view.phase !== "over";
    if (view?.phase === "over") {
      const { hands, winner, tile } = view.showdown;
      const apart = winner === chair ? tile : 0;
      this.#hand.show(apart ? [...hands[chair], apart] : hands[chair], { apart, isLive: false });
    } else if (view?.seat === chair) {
      this.#hand.show(view.hand, { apart: view.drawn, isLive: this.#isOpen("discard") });
    } else {
      this.#hand.show(Array(view?.seats[chair].count ?? 0).fill(0), { apart: 0, isLive: false });
    }
  }

  /** @param {View} view */
  #wall({ open, wall, horses }) {
    const toDraw = Math.max(0, wall - horses - Number(horses > 1));
    const left = figure("wall", this.#context.say({ zh: "余牌", en: "Wall" }), toDraw);
    return [open !== 0 && tileRow([open], this.#context, "hz-offered arriving"), left];
  }

  /** @param {Showdown} showdown */
  #horses({ reserve, horses, multiplier }) {
    if (horses === 0) return [];
    const { say } = this.#context;
    const row = tileRow(reserve.slice(0, horses), this.#context, "hz-horses");
    for (const [at, tile] of [...row.children].entries())
      tile.classList.toggle("hz-hit", horses === 1 || isHit(reserve[at]));
    return [row, figure("multiplier", say({ zh: "扎码", en: "Horses" }), `×${multiplier}`)];
  }

  #showChoices() {
    const { say, send } = this.#context;
    const calls = this.#moves.flatMap((move) => {
      if (move.type === "discard") return [];
      const key = move.type === "kong" ? `kong-${move.tile}` : move.type;
      const button = moveButton(key, say(CALLS[move.type]), () => send(move), { primary: move.type !== "pass" });
      if (move.type === "kong" && this.#isOpen("discard")) button.append(tileElement(move.tile, this.#context));
      return [button];
    });
    const look = { primary: calls.length === 0, dimmed: this.#hand.lifted === undefined };
    const hint = h(
      "button",
      { dataset: { key: "hint" }, onclick: () => this.#hint() },
      say({ zh: "提示", en: "Hint" }),
    );
    const discard = moveButton("discard", say({ zh: "出牌", en: "Discard" }), () => this.#discard(), look);
    const own = this.#isOpen("discard") ? [calls.length === 0 && hint, discard] : [];
    keepFocus(this.#actions, () => refresh(this.#actions, calls, own));
    this.#showWaits();
  }

  /** The tiles that would complete the hand, once the lifted one has gone. */
  async #showWaits() {
    const { rest } = this.#hand;
    const { say, ask, isReplay } = this.#context;
    const isAsked = this.#isOwnHand && !isReplay && rest.length % 3 === 1;
    const tiles = isAsked ? String(rest.toSorted().map((tile) => toHex([tile]))).replaceAll(",", " ") : "";
    if (tiles === this.#asked) return;
    this.#asked = tiles;
    refresh(this.#waits);
    /** @type {string[]} */
    const waits = (tiles && (await ask({ tiles }).catch(() => null))?.waits) || [];
    if (tiles !== this.#asked || waits.length === 0) return;
    const shown = waits.slice(0, MOST_WAITS_SHOWN).map((hex) => Number.parseInt(hex, 16));
    const more = waits.length > shown.length && h("span", null, `+${waits.length - shown.length}`);
    refresh(this.#waits, h("b", null, say({ zh: "听", en: "Needs" })), tileRow(shown, this.#context, ""), more);
  }

  #discard() {
    const { say, send, toast } = this.#context;
    const tile = this.#hand.lifted;
    if (tile) send({ type: "discard", tile });
    else toast(say({ zh: "请先选一张牌", en: "Pick a tile first" }));
  }

  async #hint() {
    const [{ say, hint, toast }, moves] = [this.#context, JSON.stringify(this.#moves)];
    /** @type {Move | null} */
    const move = this.#moves.length > 0 ? await hint().catch(() => null) : null;
    if (!move || moves !== JSON.stringify(this.#moves)) return;
    if (move.type === "discard") this.#hand.lift(move.tile);
    else toast(say({ zh: `建议：${CALLS[move.type].zh}`, en: `Hint: ${CALLS[move.type].en}` }));
  }

  /**
   * Sounds what has just happened, and words it for a screen reader.
   * @type {(events: Json[], chairs: Record<string, number>) => void}
   */
  #tell(events, chairs) {
    const { say, sound, nameOf, language } = this.#context;
    const lines = [];
    for (const { type, chair, tile, kind } of events) {
      if (SOUNDS[type]) sound(SOUNDS[type]);
      const call = type === "melded" ? say(MELDS[/** @type {MeldKind} */ (kind)]) : "";
      if (call) this.#places.find(({ side }) => chairs[side] === chair)?.call(call);
      if (call || type === "discarded") lines.push(`${nameOf(chair)}: ${call} ${tileName(tile, language)}`);
      if (type === "drew" && tile) lines.push(`${say({ zh: "摸到", en: "You draw" })} ${tileName(tile, language)}`);
    }
    if (lines.length > 0) this.#spoken.textContent = lines.join(". ");
  }
}

/** @type {GameTable} */
export default {
  title: { zh: "红中麻将", en: "Red Dragon Mahjong" },
  help,
  ruleNames: { claim_seconds: "Time to claim (s)", pause_percent: "Decoy pauses (%)", flee_cells: "Cost of leaving" },
  idleRules: (rules) => [rules.turn_seconds === 0 && "pause_percent"],
  leavingCost,
  moveName,
  mount: (root, context) => new Table(root, context),
};
