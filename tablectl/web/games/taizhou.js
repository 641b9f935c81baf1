// The table of 台州四张.

import { h, keepFocus, refresh } from "../ui/dom.js";
import { cardRow, figure, moveButton, offerFocus, onShortcuts, placeBadge } from "./card-table.js";
import { taizhou as leavingCost } from "./leaving.js";
import { Splitter } from "./taizhou-split.js";
import { CHOICES, handName, help } from "./taizhou-words.js";

/** @typedef {import("../contract.d.ts").Context} Context */
/** @typedef {import("../contract.d.ts").Sound} Sound */
/** @typedef {import("../contract.d.ts").TableState} TableState */
/** @typedef {import("../contract.d.ts").Words} Words */
/** @typedef {{ cards: number[], kind: string, tile: string, points: number, strength: number }} Hand */
/** @typedef {{ front: Hand, back: Hand }} Split */
/**
 * @typedef {import("./taizhou-split.js").SplitMove | { type: "stake", stake: number }
 *   | { type: "call" } | { type: "fold" }} Move
 */
/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {"dealing" | "splitting" | "staking" | "calling" | "over"} phase
 * @property {number[]} players
 * @property {number} banker
 * @property {number} ante
 * @property {number} max_stake
 * @property {number} stake
 * @property {number[]} has_split
 * @property {number[]} called
 * @property {number[]} folded
 * @property {number[]} left
 * @property {number[]} cards
 * @property {Split | null} split
 * @property {{ chair: number, split: Split, verdict: "banker" | keyof typeof VERDICTS }[]} shown
 */

const ENDS = /** @type {const} */ (["front", "back"]);
const END_NAMES = { front: { zh: "头", en: "Front" }, back: { zh: "尾", en: "Back" } };
const VERDICTS = { win: { zh: "赢", en: "Wins" }, push: { zh: "和", en: "Push" }, lose: { zh: "输", en: "Loses" } };

/** Where the chairs lie, from the viewer's own, by how many there are. */
const SIDES = [[], ["near"], ["near", "far"], ["near", "right", "left"], ["near", "right", "far", "left"]];

/** @type {Record<string, Sound>} */
const SOUNDS = {
  game_start: "deal",
  split_made: "play",
  folded: "pass",
  stake_named: "chip",
  called: "chip",
  showdown: "play",
};

/** @param {string} side */
function makePlace(side) {
  const [badge, standing, cards] = [h("div", {}), h("div", { class: "tz-standing" }), h("div", { class: "tz-cards" })];
  const seat = h("div", { class: `tz-seat ${side}` }, h("div", { class: "tz-who" }, badge, standing), cards);
  return { seat, badge, standing, cards };
}

class Table {
  /** @type {ReturnType<typeof makePlace>[]} */
  #places = [];
  #figures = h("div", { class: "tz-figures" });
  #prompt = h("p", { class: "tz-prompt", "aria-live": "polite" });
  #options = h("div", { class: "tz-options" });
  #actions = h("div", { class: "actions" });
  /** Kept between states, with what was typed in it. */
  #amount = /** @type {HTMLInputElement} */ (h("input", { type: "number", required: "", dataset: { key: "amount" } }));
  #stakeForm = h("form", { class: "actions tz-stake" });
  #element = h("div", { class: "card-table tz" });
  /** @type {TableState | null} */
  #state = null;
  /** @type {Move[]} */
  #moves = [];
  #context;
  #splitter;

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   */
  constructor(root, context) {
    const { say } = context;
    this.#context = context;
    this.#splitter = new Splitter(context, () => this.#draw());
    this.#amount.setAttribute("aria-label", say({ zh: "注额", en: "Stake" }));
    const label = say({ zh: "定注", en: "Set the stake" });
    this.#stakeForm.append(
      this.#amount,
      h("button", { type: "submit", class: "primary", dataset: { key: "stake" } }, label),
    );
    this.#stakeForm.addEventListener("submit", (event) => {
      event.preventDefault();
      context.send({ type: "stake", stake: this.#amount.valueAsNumber });
    });
    this.#amount.addEventListener("input", () => this.#draw());
    onShortcuts(root, {
      h: () => this.#hint(),
      1: () => this.#splitter.choose(0),
      2: () => this.#splitter.choose(1),
      3: () => this.#splitter.choose(2),
    });
    root.append(this.#element);
  }

  /** @param {TableState} state */
  render(state) {
    const offered = JSON.stringify(this.#moves);
    this.#state = state;
    this.#moves = this.#context.isReplay ? [] : state.moves;
    const isNewChoice = this.#moves.length > 0 && JSON.stringify(this.#moves) !== offered;
    if (this.#places.length !== state.seats.length) this.#layOut(state.seats.length);
    if (isNewChoice) {
      const { ante, max_stake: most } = /** @type {View} */ (state.round);
      Object.assign(this.#amount, { min: ante, max: most, value: ante });
    }
    this.#splitter.offer(this.#moves.filter((move) => move.type === "split"));
    this.#draw();
    for (const sound of new Set(state.events.map((event) => SOUNDS[event.type]))) {
      if (sound) this.#context.sound(sound);
    }
    if (!isNewChoice) return;
    this.#revealControls();
    // Not a button: a key meant for the last choice must not make this one.
    offerFocus(this.#element, this.#options);
  }

  /** On a short screen they lie below the felt's edge. */
  #revealControls() {
    this.#element.scrollTop = this.#element.scrollHeight;
  }

  /** @param {number} chairs */
  #layOut(chairs) {
    this.#places = (SIDES[chairs] ?? []).map(makePlace);
    this.#options.tabIndex = -1;
    this.#element.dataset.chairs = String(chairs);
    this.#element.replaceChildren(
      h("div", { class: "tz-middle" }, this.#prompt, this.#figures),
      ...this.#places.map(({ seat }) => seat).reverse(),
      h("div", { class: "tz-controls" }, this.#options, this.#stakeForm, this.#actions),
    );
  }

  #draw() {
    const state = this.#state;
    if (!state) return;
    const view = /** @type {View | null} */ (state.round);
    const near = state.chair ?? view?.seat ?? 0;
    const prompt = view ? this.#context.say(this.#promptWords(view)) : "";
    const { scrollHeight, scrollTop, clientHeight } = this.#element;
    const wasAtEnd = scrollHeight - scrollTop - clientHeight < 2;
    this.#element.dataset.phase = view?.phase ?? "waiting";
    if (this.#prompt.textContent !== prompt) this.#prompt.textContent = prompt;
    refresh(this.#figures, ...(view ? this.#amounts(view) : []));
    keepFocus(this.#element, () => {
      this.#places.forEach((place, offset) => {
        const chair = (near + offset) % this.#places.length;
        const dealt = view?.players.includes(chair) ? view : null;
        placeBadge(place.badge, this.#context.seatBadge(chair));
        place.seat.classList.toggle("out", dealt !== null && [...dealt.folded, ...dealt.left].includes(chair));
        refresh(place.standing, ...(dealt ? this.#standing(dealt, chair) : []));
        refresh(place.cards, ...(dealt ? this.#cards(dealt, chair) : []));
      });
      refresh(this.#options, ...this.#splitter.options(), ...this.#stakeOptions());
      refresh(this.#actions, ...(view ? this.#buttons(view) : []));
      this.#stakeForm.hidden = !this.#moves.some((move) => move.type === "stake");
    });
    if (wasAtEnd && this.#moves.length > 0) this.#revealControls();
  }

  /**
   * @param {View} view
   * @returns {Words}
   */
  #promptWords(view) {
    const isDue = this.#moves.length > 0;
    switch (view.phase) {
      case "dealing":
        return { zh: "发牌", en: "Dealing" };
      case "splitting":
        return isDue
          ? { zh: "请分牌：点两张牌交换", en: "Split your cards: click two to swap" }
          : { zh: "等待分牌", en: "Waiting for the splits" };
      case "staking":
        return isDue
          ? { zh: "你是庄家，请定注", en: "Name the stake" }
          : { zh: "等待庄家定注", en: "The banker names the stake" };
      case "calling":
        return isDue
          ? { zh: "跟注还是弃牌？", en: "Call or fold?" }
          : { zh: "等待闲家跟注", en: "Waiting for the calls" };
      default:
        return view.shown.length > 0 ? { zh: "比牌", en: "Showdown" } : { zh: "本局不比牌", en: "No showdown" };
    }
  }

  /** @param {View} view */
  #amounts(view) {
    const { say } = this.#context;
    return [
      figure("ante", say({ zh: "底注", en: "Ante" }), view.ante),
      view.phase === "calling" || view.phase === "over"
        ? figure("stake", say({ zh: "注额", en: "Stake" }), view.stake)
        : figure("limit", say({ zh: "最高", en: "Limit" }), view.max_stake),
    ];
  }

  /**
   * @param {View} view
   * @param {number} chair
   */
  #standing(view, chair) {
    const { say } = this.#context;
    const speech = (/** @type {Words} */ words, look = "") => h("span", { class: `speech ${look}` }, say(words));
    const verdict = view.shown.find((shown) => shown.chair === chair)?.verdict;
    const status = () => {
      if (verdict) return verdict !== "banker" && speech(VERDICTS[verdict], `tz-verdict ${verdict}`);
      if (view.left.includes(chair)) return speech({ zh: "已离开", en: "Left" });
      if (view.folded.includes(chair)) return speech({ zh: "弃牌", en: "Folded" });
      if (view.called.includes(chair)) return speech({ zh: "跟注", en: "Called" }, "bold");
      return view.phase === "splitting" && view.has_split.includes(chair) && speech({ zh: "已分牌", en: "Split" });
    };
    return [chair === view.banker && h("span", { class: "tz-banker" }, say({ zh: "庄", en: "Banker" })), status()];
  }

  /**
   * @param {View} view
   * @param {number} chair
   */
  #cards(view, chair) {
    const context = this.#context;
    const isOwn = view.seat === chair;
    const choice = isOwn ? this.#splitter.move : undefined;
    if (choice) {
      return ENDS.map((end) =>
        this.#hand(end, this.#splitter.cardButtons(choice[end]), this.#splitter.nameOf(choice[end])),
      );
    }
    const shown = view.shown.find((shown) => shown.chair === chair);
    const bankers = shown && shown.verdict !== "banker" && view.shown.find(({ verdict }) => verdict === "banker");
    const split = shown?.split ?? (isOwn ? view.split : null);
    if (split) {
      return ENDS.map((end) => {
        const hand = split[end];
        const lead = bankers ? hand.strength - bankers.split[end].strength : null;
        return this.#hand(end, cardRow(hand.cards, context), context.say(handName(hand)), lead);
      });
    }
    if (view.has_split.includes(chair)) return ENDS.map((end) => this.#hand(end, cardRow([0, 0], context), ""));
    return [cardRow(isOwn ? view.cards : [0, 0, 0, 0], context)];
  }

  /**
   * @param {"front" | "back"} end
   * @param {HTMLElement} cards
   * @param {string} name
   * @param {number | null} [lead] At the showdown, its strength less that of the banker's hand.
   */
  #hand(end, cards, name, lead = null) {
    const { say } = this.#context;
    let mark = null;
    if (lead !== null) {
      const loss = lead === 0 ? { zh: "同大庄赢", en: "tie: bank wins" } : { zh: "小于庄", en: "lost" };
      mark = h("b", { class: lead > 0 ? "won" : "lost" }, say(lead > 0 ? { zh: "大于庄", en: "won" } : loss));
    }
    return h(
      "div",
      { class: "tz-hand", dataset: { end } },
      h("span", { class: "tz-end" }, say(END_NAMES[end]), mark),
      cards,
      h("span", { class: "tz-name" }, name),
    );
  }

  #stakeOptions() {
    const option = (/** @type {number} */ stake) => {
      const onclick = () => {
        this.#amount.valueAsNumber = stake;
        this.#draw();
      };
      const props = { type: "button", class: "tz-chip", dataset: { key: `stake-${stake}` }, onclick };
      return h("button", { ...props, "aria-pressed": String(stake === this.#amount.valueAsNumber) }, String(stake));
    };
    return this.#moves.flatMap((move) => (move.type === "stake" ? [option(move.stake)] : []));
  }

  /** @param {View} view */
  #buttons(view) {
    const { say, send } = this.#context;
    const isOpen = (/** @type {Move["type"]} */ type) => this.#moves.some((move) => move.type === type);
    const hintProps = { type: "button", dataset: { key: "hint" }, onclick: () => this.#hint() };
    const call = say({ zh: `跟注 ${view.stake}`, en: `Call ${view.stake}` });
    const confirm = say({ zh: "确定分牌", en: "Confirm" });
    return [
      isOpen("fold") && moveButton("fold", say({ zh: "弃牌", en: "Fold" }), () => send({ type: "fold" })),
      isOpen("split") && h("button", hintProps, say({ zh: "提示", en: "Hint" })),
      isOpen("split") && moveButton("split", confirm, () => send(this.#splitter.move), { primary: true }),
      isOpen("call") && moveButton("call", call, () => send({ type: "call" }), { primary: true }),
    ];
  }

  async #hint() {
    if (!this.#splitter.move) return;
    const { say, toast } = this.#context;
    const before = this.#splitter.move;
    /** @type {Move | null} */
    const move = await this.#context.hint().catch(() => null);
    if (move?.type === "fold") toast(say({ zh: "建议弃牌", en: "Hint: fold" }));
    if (move?.type !== "split") return;
    this.#splitter.pair(move.front);
    if (this.#splitter.move === before) toast(say({ zh: "建议就这样分", en: "Hint: keep this split" }));
  }
}

/** @type {import("../contract.d.ts").GameTable} */
export default {
  title: { zh: "台州四张", en: "Taizhou Four-Card" },
  help,
  choices: CHOICES,
  leavingCost,
  moveName: ({ type, stake }) =>
    ({
      split: { zh: "分牌", en: "Split the cards" },
      stake: { zh: `定注 ${stake}`, en: `Stake ${stake}` },
      call: { zh: "跟注", en: "Call" },
      fold: { zh: "弃牌", en: "Fold" },
    })[String(type)],
  mount: (root, context) => new Table(root, context),
};
