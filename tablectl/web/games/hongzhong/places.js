// What lies at each side of the table: a badge, melds, concealed tiles and discards.

/** @import { Context, TableState } from "../../contract.d.ts" */
/** @import { Meld, View } from "./view.d.ts" */
import { signed } from "../../shell/language.js";
import { h, refresh } from "../../ui/dom.js";
import { tileElement } from "../../ui/tile.js";
import { placeBadge } from "../card-table.js";
import { MELDS } from "./words.js";

/** In the order of play, from the viewer's own, by how many play. The rest are for chairs that do not. */
const SIDES = [
  ["near", "far", "right", "left"],
  ["near", "right", "left", "far"],
  ["near", "right", "far", "left"],
];

/** @type {(tiles: number[], context: Context, look: string) => HTMLElement} */
export const tileRow = (tiles, context, look) =>
  h(
    "span",
    { class: `hz-row ${look}` },
    tiles.map((tile) => tileElement(tile, context)),
  );

/** @type {(meld: Meld, context: Context) => HTMLElement} */
function meldElement({ tile, kind }, context) {
  const tiles = kind === "concealed_kong" ? [0, tile, tile, 0] : Array(kind === "pung" ? 3 : 4).fill(tile);
  const row = tileRow(tiles, context, "hz-meld");
  row.title = context.say(MELDS[kind]);
  return row;
}

/**
 * Each side's chair. A round's players share the whole table, wherever they sit.
 * @param {TableState} state
 * @returns {Record<string, number>}
 */
export function seating({ seats, round, chair }) {
  const chairs = [...seats.keys()];
  /** @type {number[]} */
  const players = round?.players.length ? round.players : chairs;
  const first = Math.max(0, players.indexOf(chair ?? round?.seat));
  const order = [...players.slice(first), ...players.slice(0, first), ...chairs.filter((it) => !players.includes(it))];
  return Object.fromEntries(order.map((chair, at) => [SIDES[players.length - 2][at], chair]));
}

export class Place {
  /** Melds, and any hand but the viewer's. */
  tiles = h("div", { class: "hz-tiles" });
  #badge = h("div", { class: "hz-badge" });
  #tags = h("div", { class: "hz-tags" });
  #call = h("div", { class: "hz-call", "aria-hidden": true });
  #context;

  /**
   * @param {string} side
   * @param {Context} context
   */
  constructor(side, context) {
    this.side = side;
    this.#context = context;
    const who = h("div", { class: "hz-who" }, this.#badge, this.#tags, this.#call);
    this.seat = h("div", { class: `hz-seat ${side}` }, who, side !== "near" && this.tiles);
    const label = context.say({ zh: "打出的牌", en: "Discards" });
    this.river = h("div", { class: `hz-river ${side}`, role: "group", "aria-label": label });
  }

  /**
   * @param {TableState} state
   * @param {number | undefined} chair
   */
  show(state, chair) {
    /** @type {View | null} */
    const view = state.round?.players.includes(chair) ? state.round : null;
    this.seat.hidden = chair === undefined || (!view && (state.table.playing || this.#context.isReplay));
    this.river.hidden = !view;
    if (chair === undefined) return refresh(this.#badge);
    placeBadge(this.#badge, this.#context.seatBadge(chair));
    refresh(this.#tags, view && this.#standing(view, chair));
    refresh(this.tiles, view && this.#held(view, chair));
    const discards = view?.seats[chair].discards ?? [];
    const tiles = discards.map((tile) => tileElement(tile, this.#context));
    const isOpen = view?.turn === chair && view.open === discards.at(-1);
    if (isOpen) tiles.at(-1)?.classList.add("hz-open");
    refresh(this.river, tiles);
  }

  /** @param {string} text It shows over the badge for a moment. */
  call(text) {
    this.#call.replaceChildren(h("b", null, text));
  }

  /** @type {(view: View, chair: number) => (HTMLElement | false)[]} */
  #standing({ banker, showdown }, chair) {
    const { say } = this.#context;
    const cells = showdown.kong_cells[chair];
    const kongs = say({ zh: `杠 ${signed(cells)} 倍`, en: `Kongs ${signed(cells)}×` });
    return [
      banker === chair && h("b", { class: "hz-banker" }, say({ zh: "庄", en: "Bank" })),
      cells !== 0 && h("b", { class: "hz-kongs" }, kongs),
    ];
  }

  /** @type {(view: View, chair: number) => (HTMLElement | false)[]} */
  #held({ phase, seats, showdown }, chair) {
    const context = this.#context;
    const melds = seats[chair].melds.map((meld) => meldElement(meld, context));
    if (this.side === "near") return melds;
    if (phase !== "over") return [tileRow(Array(seats[chair].count).fill(0), context, "hz-backs"), ...melds];
    const tiles = showdown.hands[chair].map((tile) => tileElement(tile, context));
    return [...melds, ...tiles, showdown.winner === chair && tileRow([showdown.tile], context, "hz-apart")];
  }
}
