// The table of 斗地主.

import { cardName } from "../ui/card.js";
import { h, keepFocus, refresh } from "../ui/dom.js";
import { cardRow, figure, moveButton, offerFocus, onShortcuts, placeBadge } from "./card-table.js";
import { Hand } from "./doudizhu-hand.js";
import { BID_PASS, bidWords, bombCount, landlordOf, ranksOf, spokeAfterCall } from "./doudizhu-view.js";
import { CHOICES, help, idleRules, PLAY_NAMES, RULE_NAMES, SWEEP_NAMES } from "./doudizhu-words.js";
import { doudizhu as leavingCost } from "./leaving.js";

/** @typedef {import("../contract.d.ts").Context} Context */
/** @typedef {import("../contract.d.ts").Json} Json */
/** @typedef {import("../contract.d.ts").Words} Words */
/** @typedef {import("./doudizhu-view.js").Move} Move */
/** @typedef {import("./doudizhu-view.js").PlayKind} PlayKind */
/** @typedef {import("./doudizhu-view.js").View} View */

const PASS = { zh: "不出", en: "Pass" };
/** @type {(name: string) => Words} */
const byDefault = (name) => ({
  zh: `没有人叫，重发次数已用完，由先叫的 ${name} 当地主`,
  en: `All passed and no new deal is left, so ${name}, who spoke first, is landlord`,
});
const NOTHING_BEATS = { zh: "没有牌能大过上家", en: "Nothing in your hand beats that" };

/** @param {"near" | "right" | "left"} side */
function makePlace(side) {
  const [badge, standing] = [h("div", { class: "ddz-badge" }), h("div", { class: "ddz-standing" })];
  const seat = h("div", { class: `ddz-seat ${side}` }, badge, standing);
  return { seat, badge, standing, front: h("div", { class: `ddz-front ${side}` }) };
}

class Table {
  /** In the order of play, from the viewer's own. */
  #places = [makePlace("near"), makePlace("right"), makePlace("left")];
  #bottom = h("div", { class: "ddz-bottom", role: "group" });
  #figures = h("div", { class: "ddz-figures" });
  #actions = h("div", { class: "actions ddz-actions" });
  #banner = h("div", { class: "ddz-banner", "aria-hidden": "true" });
  #spoken = h("div", { class: "visually-hidden", "aria-live": "polite" });
  /** @type {View | null} */
  #view = null;
  /** @type {Move[]} */
  #moves = [];
  #context;
  #hand;
  #element;

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   */
  constructor(root, context) {
    this.#context = context;
    this.#hand = new Hand(context, { onChange: () => this.#showActions(), onPlay: () => this.#play() });
    this.#bottom.setAttribute("aria-label", context.say({ zh: "底牌", en: "Bottom cards" }));
    this.#element = h(
      "div",
      { class: "card-table ddz" },
      this.#bottom,
      this.#figures,
      ...this.#places.flatMap(({ seat, front }) => [seat, front]),
      this.#hand.element,
      this.#actions,
      this.#banner,
      this.#spoken,
    );
    onShortcuts(root, {
      h: () => this.#hint(),
      p: () => this.#pass(),
      1: () => this.#bid(1),
      2: () => this.#bid(2),
      3: () => this.#bid(3),
      escape: () => this.#hand.select([]),
    });
    this.#element.addEventListener("contextmenu", (event) => {
      if (this.#hand.selection.length === 0) return;
      event.preventDefault();
      // A long touch asks for the menu too, in the middle of a drag.
      if (event.button === 2) this.#play();
    });
    root.append(this.#element);
  }

  /** @param {import("../contract.d.ts").TableState} state */
  render(state) {
    const view = /** @type {View | null} */ (state.round);
    const near = state.chair ?? view?.seat ?? 0;
    const wasDue = this.#moves.length > 0;
    const hadFocus = this.#element.contains(document.activeElement);
    this.#view = view;
    this.#moves = this.#context.isReplay ? [] : state.moves;
    this.#element.dataset.phase = view?.phase ?? "waiting";

    refresh(this.#bottom, cardRow(view?.bottom ?? [0, 0, 0], this.#context));
    refresh(this.#figures, ...(view ? this.#stake(view, state.table.cell_score) : []));
    this.#places.forEach((place, offset) => {
      const chair = (near + offset) % 3;
      placeBadge(place.badge, this.#context.seatBadge(chair));
      refresh(place.standing, ...(view ? this.#standing(view, chair) : []));
      refresh(place.front, view && this.#front(view, chair, offset === 0));
    });
    this.#showHand(view, near, state.chair === near && !this.#context.isReplay);
    this.#tell(state.events);
    this.#showActions();
    if (hadFocus || (!wasDue && this.#moves.length > 0)) offerFocus(this.#element, this.#hand);
  }

  /**
   * @param {View | null} view
   * @param {number} chair
   * @param {boolean} isOwn
   */
  #showHand(view, chair, isOwn) {
    if (!view || view.phase === "over") {
      this.#hand.show(view?.leftovers[chair] ?? [], { isLive: false, marked: [] });
    } else if (view.seat === chair) {
      this.#hand.show(view.hand, { isLive: isOwn, marked: view.play_counts[chair] ? [] : view.bottom });
    } else {
      this.#hand.show(Array(view.counts[chair]).fill(0), { isLive: false, marked: [] });
    }
  }

  /**
   * @param {View} view
   * @param {number} cellScore
   */
  #stake(view, cellScore) {
    const { say } = this.#context;
    const { auction } = view.variant;
    const bombs = figure("bombs", say({ zh: "炸弹", en: "Bombs" }), bombCount(view));
    if (auction === "claim") return [bombs];
    return [
      figure("base", say({ zh: "底分", en: "Base" }), cellScore),
      auction === "bid"
        ? figure("bid", say({ zh: "叫分", en: "Bid" }), view.bid || "–")
        : figure("grabs", say({ zh: "抢地主", en: "Grabs" }), view.grabs),
      bombs,
      view.sweep !== "none" && figure("sweep", say(SWEEP_NAMES[view.sweep]), "×2"),
      figure("multiplier", say({ zh: "倍数", en: "Stake" }), `×${view.multiplier}`),
    ];
  }

  /**
   * A chair's side, and how many cards it holds.
   * @param {View} view
   * @param {number} chair
   */
  #standing(view, chair) {
    const { say } = this.#context;
    const landlord = landlordOf(view);
    const count = view.counts[chair] ?? 0;
    const isNearlyOut = view.phase === "playing" && count <= 2;
    const label = say({ zh: `剩 ${count} 张`, en: count === 1 ? "1 card" : `${count} cards` });
    const role =
      chair === landlord
        ? h("span", { class: "ddz-role landlord" }, say({ zh: "地主", en: "Landlord" }))
        : h("span", { class: "ddz-role" }, say({ zh: "农民", en: "Peasant" }));
    return [
      h("span", { class: `ddz-count${isNearlyOut ? " low" : ""}`, role: "img", "aria-label": label }, String(count)),
      landlord !== null && role,
    ];
  }

  /**
   * What lies before a chair: its bid, its last play or pass, or at the end its leftovers.
   * @param {View} view
   * @param {number} chair
   * @param {boolean} isNear
   */
  #front(view, chair, isNear) {
    const { say } = this.#context;
    if (view.phase === "over" && chair !== view.winner) {
      const leftovers = view.leftovers[chair] ?? [];
      if (isNear || leftovers.length === 0) return null;
      return this.#pile(leftovers, { zh: "剩余手牌", en: "Left in hand" }, "leftovers");
    }
    if (view.turn === chair) return null;
    const bid = view.bids[chair];
    if (view.phase === "bidding" && bid) {
      const words = bidWords(view, bid, spokeAfterCall(view, chair));
      return h("span", { class: bid === BID_PASS ? "speech" : "speech bold" }, say(words));
    }
    if (view.passed.includes(chair)) return h("span", { class: "speech" }, say(PASS));
    const cards = view.on_table[chair] ?? [];
    if (cards.length === 0) return null;
    const top = view.last_player === chair ? view.to_beat : null;
    return top ? this.#pile(cards, PLAY_NAMES[top.kind], "top arriving") : this.#pile(cards, null, "beaten");
  }

  /**
   * @param {number[]} cards
   * @param {Words | null} caption
   * @param {string} look
   */
  #pile(cards, caption, look) {
    const name = caption && h("span", { class: "ddz-caption" }, this.#context.say(caption));
    return h("div", { class: `ddz-pile ${look}` }, cardRow(cards, this.#context), name);
  }

  #showActions() {
    const buttons = this.#view && this.#moves.length > 0 ? this.#buttons(this.#view) : [];
    keepFocus(this.#actions, () => refresh(this.#actions, ...buttons));
  }

  /** @param {View} view */
  #buttons(view) {
    const { say } = this.#context;
    if (view.phase === "bidding") {
      const label = (/** @type {number} */ bid) => say(bidWords(view, bid, view.landlord !== null));
      const bids = this.#moves.flatMap((move) => (move.type === "bid" ? [move.bid] : []));
      return [
        moveButton("decline", label(BID_PASS), () => this.#pass()),
        ...bids.map((bid) => moveButton(`bid-${bid}`, label(bid), () => this.#bid(bid), { primary: true })),
      ];
    }
    if (this.#plays().length === 0) {
      return [
        moveButton("pass", say({ zh: "要不起", en: "Can't beat it: pass" }), () => this.#pass(), { primary: true }),
      ];
    }
    const hintProps = { type: "button", dataset: { key: "hint" }, onclick: () => this.#hint() };
    const look = { primary: true, dimmed: this.#selectedPlay() < 0 };
    return [
      this.#moves.some((move) => move.type === "pass") && moveButton("pass", say(PASS), () => this.#pass()),
      h("button", hintProps, say({ zh: "提示", en: "Hint" })),
      moveButton("play", say({ zh: "出牌", en: "Play" }), () => this.#play(), look),
    ];
  }

  /** The cards of each open play, in the order of hints. */
  #plays() {
    return this.#moves.flatMap((move) => (move.type === "play" ? [move.cards] : []));
  }

  /** Where the selection stands among the open plays, or -1. */
  #selectedPlay() {
    const ranks = ranksOf(this.#hand.selection);
    return this.#plays().findIndex((cards) => ranksOf(cards) === ranks);
  }

  #isToPlay() {
    return this.#view?.phase === "playing" && this.#moves.length > 0;
  }

  #hint() {
    if (!this.#isToPlay()) return;
    const plays = this.#plays();
    const next = plays[(this.#selectedPlay() + 1) % plays.length];
    if (next) this.#hand.select(next);
    else this.#context.toast(this.#context.say(NOTHING_BEATS));
  }

  #play() {
    if (!this.#isToPlay()) return;
    if (this.#selectedPlay() >= 0) this.#context.send({ type: "play", cards: this.#hand.selection });
    else this.#context.toast(this.#context.say(this.#objection()));
  }

  /** @returns {Words} Why the selection cannot be played. */
  #objection() {
    if (this.#plays().length === 0) return NOTHING_BEATS;
    if (this.#hand.selection.length === 0) return { zh: "请先选牌", en: "Select some cards first" };
    if (this.#view?.to_beat) return { zh: "这些牌大不过上家", en: "These cards do not beat the last play" };
    return { zh: "这些牌不成牌型", en: "These cards are not a play" };
  }

  #pass() {
    const move = this.#moves.find(({ type }) => type === "pass" || type === "decline");
    if (!move) return;
    this.#hand.select([]);
    this.#context.send(move);
  }

  /** @param {number} bid */
  #bid(bid) {
    const move = this.#moves.find((move) => move.type === "bid" && move.bid === bid);
    if (move) this.#context.send(move);
  }

  /**
   * Sounds what has just happened, and words it for a screen reader.
   * @param {Json[]} events
   */
  #tell(events) {
    const lines = events.map((event, index) => this.#announce(event, events[index - 1])).filter(Boolean);
    if (lines.length > 0) this.#spoken.textContent = lines.join(". ");
  }

  /**
   * @param {Json} event
   * @param {Json} [previous]
   * @returns {string | undefined}
   */
  #announce(event, previous) {
    const { say, sound, nameOf, language } = this.#context;
    switch (event.type) {
      case "dealt":
        this.#hand.select([]);
        sound("deal");
        if (previous?.type === "bid_made")
          this.#context.toast(say({ zh: "没有人叫，重新发牌", en: "All passed: a new deal" }));
        return;
      case "bid_made":
        sound(event.bid === BID_PASS ? "pass" : "chip");
        return `${nameOf(event.chair)}: ${event.bid === BID_PASS ? say({ zh: "不叫", en: "Pass" }) : event.bid}`;
      case "landlord":
        if (previous?.highest === 0) this.#context.toast(say(byDefault(nameOf(event.chair))));
        return `${nameOf(event.chair)}: ${say({ zh: "地主", en: "Landlord" })}`;
      case "passed":
        sound("pass");
        return `${nameOf(event.chair)}: ${say(PASS)}`;
      case "played": {
        /** @type {{ cards: number[], play: { kind: PlayKind } }} */
        const { cards, play } = event;
        const isBomb = play.kind === "bomb" || play.kind === "rocket";
        sound(isBomb ? "bomb" : "play");
        if (isBomb) this.#flash(PLAY_NAMES[play.kind]);
        const names = cards.map((card) => cardName(card, language));
        return `${nameOf(event.chair)}: ${[say(PLAY_NAMES[play.kind]), ...names].join(", ")}`;
      }
      case "ended":
        if (this.#view && this.#view.sweep !== "none") this.#flash(SWEEP_NAMES[this.#view.sweep]);
        return;
      default:
        return;
    }
  }

  /** @param {Words} words */
  #flash(words) {
    this.#banner.replaceChildren(h("span", {}, this.#context.say(words)));
  }
}

/** @type {(move: Move) => Words} */
function moveName(move) {
  if (move.type === "pass") return PASS;
  if (move.type === "decline") return { zh: "不叫", en: "Pass" };
  if (move.type === "bid") return { zh: `叫 ${move.bid} 分`, en: `Bid ${move.bid}` };
  const cards = (/** @type {"zh" | "en"} */ language) => move.cards.map((card) => cardName(card, language)).join(", ");
  return { zh: `出${cards("zh")}`, en: `Play ${cards("en")}` };
}

/** @type {import("../contract.d.ts").GameTable} */
export default {
  title: { zh: "斗地主", en: "Dou Dizhu" },
  help,
  choices: CHOICES,
  ruleNames: RULE_NAMES,
  idleRules,
  leavingCost,
  moveName,
  mount: (root, context) => new Table(root, context),
};
