// The element for each chair: who sits there, their score, their clock.
/** @import { Seat, TableState, Words } from "../contract.d.ts" */
import { botLevel } from "../shell/bot-level.js";
import { scoreElement } from "../shell/frame.js";
import { clockText, LEVELS, say, seatName } from "../shell/language.js";
import { act } from "../shell/pending.js";
import { h, keepFocus, refresh } from "../ui/dom.js";

const URGENT_SECONDS = 5;

export class Badges {
  /** @type {Map<number, HTMLElement>} */
  #badges = new Map();
  /** @type {TableState | null} */
  #state = null;
  #deadline = 0;
  #isReplay;
  #hasClock;
  #ticker;

  /**
   * @param {boolean} isReplay
   * @param {boolean} waits Whether turns have no time limit.
   */
  constructor(isReplay, waits) {
    this.#isReplay = isReplay;
    this.#hasClock = !isReplay && !waits;
    this.#ticker = setInterval(() => this.#showClocks(), 250);
  }

  /** @param {number} chair */
  at(chair) {
    const badge = this.#badges.get(chair) ?? h("div", { class: "seat-badge", role: "group", dataset: { chair } });
    this.#badges.set(chair, badge);
    return badge;
  }

  /**
   * @param {TableState} state
   * @param {boolean} isSeated
   */
  show(state, isSeated) {
    // The same state comes again when the language changes, with its clock long out of date.
    if (state.table !== this.#state?.table) this.#deadline = performance.now() + state.table.turn_left_ms;
    this.#state = state;
    for (const [chair, seat] of state.seats.entries()) {
      const badge = this.at(chair);
      badge.classList.toggle("seat-free", !seat);
      badge.classList.toggle("seat-own", chair === state.chair);
      badge.classList.toggle("seat-due", state.table.playing && state.table.awaited.includes(chair));
      badge.setAttribute("aria-label", seatName([], chair));
      const content = seat ? this.#sitter(state, seat, chair, isSeated) : this.#vacancy(state, chair, isSeated);
      keepFocus(badge, () => refresh(badge, content));
    }
    this.#showClocks();
  }

  destroy() {
    clearInterval(this.#ticker);
  }

  /** @type {(state: TableState, seat: Seat, chair: number, isSeated: boolean) => (HTMLElement | false)[]} */
  #sitter(state, seat, chair, isSeated) {
    const { table } = state;
    const name = seatName(state.seats, chair);
    const initial = seat.bot ? say({ zh: "机", en: "AI" }) : [...seat.name][0];
    const face =
      table.playing && table.awaited.includes(chair) && this.#hasClock
        ? h("span", {
            class: "seat-face seat-clock",
            role: "timer",
            "aria-label": say({ zh: "剩余时间", en: "Time left" }),
          })
        : h("span", { class: "seat-face", "aria-hidden": true, style: { "--hue": (chair * 67 + 200) % 360 } }, initial);
    const status = this.#isReplay ? seat.bot && LEVELS[seat.bot] : statusOf(state, seat, chair);
    const score = !(this.#isReplay && table.playing) && scoreElement(table.tallies[chair]?.total_score ?? 0);
    const remove = {
      class: "seat-remove",
      "aria-label": say({ zh: `请走${name}`, en: `Remove ${name}` }),
      dataset: { key: `bot-${chair}` },
      onclick: () => act({ t: "bot", chair, level: null }),
    };
    return [
      face,
      h(
        "span",
        { class: "seat-text" },
        h("bdi", { class: "seat-name", title: name }, name),
        h("span", { class: "seat-detail" }, score, status && h("span", { class: "seat-status" }, say(status))),
      ),
      seat.bot !== null && isSeated && !table.playing && h("button", remove, "×"),
    ];
  }

  /** @type {(state: TableState, chair: number, isSeated: boolean) => HTMLElement[]} */
  #vacancy(state, chair, isSeated) {
    if (this.#isReplay || state.table.playing) return [h("span", null, say({ zh: "空位", en: "Empty" }))];
    if (!isSeated) {
      const sit = { class: "primary", dataset: { key: `sit-${chair}` }, onclick: () => act({ t: "sit", chair }) };
      return [h("button", sit, say({ zh: "坐下", en: "Sit" }))];
    }
    const add = { dataset: { key: `bot-${chair}` }, onclick: () => act({ t: "bot", chair, level: botLevel() }) };
    return [h("button", add, say({ zh: "加电脑", en: "Add bot" }))];
  }

  #showClocks() {
    const seconds = Math.max(0, Math.ceil((this.#deadline - performance.now()) / 1000));
    // Not "10分", which reads as points.
    const text = seconds < 100 ? String(seconds) : clockText(seconds);
    for (const badge of this.#badges.values()) {
      const clock = badge.querySelector(".seat-clock");
      if (!clock || clock.textContent === text) continue;
      clock.textContent = text;
      clock.classList.toggle("seat-urgent", seconds <= URGENT_SECONDS);
      clock.classList.toggle("seat-minutes", seconds >= 100);
    }
  }
}

/** @type {(state: TableState, seat: Seat, chair: number) => Words | null} */
function statusOf({ table }, seat, chair) {
  if (seat.bot) return LEVELS[seat.bot];
  if (!seat.online) return { zh: "离线", en: "Offline" };
  if (!table.playing) return seat.ready ? { zh: "已准备", en: "Ready" } : null;
  if (!table.players.includes(chair) || table.left.includes(chair)) return { zh: "等下局", en: "Waiting" };
  return table.autoplay.includes(chair) ? { zh: "托管", en: "Auto" } : null;
}
