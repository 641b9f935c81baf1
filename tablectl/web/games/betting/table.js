// The table of 21点 and 十点半: the house at the top, the others in an arc, and one's own place below.

/** @import { Context, Json, Screen, Sound, TableState } from "../../contract.d.ts" */
/** @import { BettingGame } from "./layout.d.ts" */
import { h, keepFocus } from "../../ui/dom.js";
import { makeControls } from "./controls.js";
import { labelElement, makeHands } from "./hands.js";

/** @type {Record<string, Sound>} */
const SOUNDS = {
  bet_made: "chip",
  doubled: "chip",
  hand_split: "chip",
  dealt: "deal",
  hand_dealt: "deal",
  card_dealt: "play",
  shown: "play",
  hand_closed: "pass",
};

/** @type {(root: HTMLElement, context: Context, game: BettingGame) => Screen} */
export function mountBetting(root, context, game) {
  const { say } = context;
  const drawHands = makeHands(context);
  const controls = makeControls(context, game);
  const house = h("div", { class: "betting-house" });
  const motto = h("div", { class: "betting-motto" }, ...game.motto.map((words) => h("p", {}, say(words))));
  const others = h("div", { class: "betting-others" });
  const own = h("div", { class: "betting-own" });
  const status = h("p", { class: "betting-status", role: "status" });
  const cloth = h("div", { class: "betting-cloth" }, house, motto, others, own);
  const practice =
    game.practice &&
    h(
      "p",
      { class: "betting-practice" },
      h("b", {}, say({ zh: "练习规则：", en: "Practice rules: " })),
      say(game.practice),
    );
  const rail = h("div", { class: "betting-rail" }, status, controls.element, game.extra ?? null);
  const table = h("div", { class: "betting" }, practice, cloth, rail);
  root.append(table);

  /** @type {(state: TableState, chair: number) => HTMLElement | null} */
  function scoreLabel(state, chair) {
    const score = state.result?.seats.find((seat) => seat.chair === chair)?.score;
    if (!score || state.table.playing) return null;
    return h("b", { class: `betting-score ${score > 0 ? "win" : "lose"}` }, score > 0 ? `+${score}` : `−${-score}`);
  }

  /** Scrolls the cloth alone: `scrollIntoView` would pull a phone's page away from the chat. */
  function revealCurrentHand() {
    const hand = cloth.querySelector(".current")?.getBoundingClientRect();
    const { top, bottom } = cloth.getBoundingClientRect();
    if (hand) cloth.scrollTop += Math.min(0, hand.top - top) + Math.max(0, hand.bottom - bottom);
  }

  /** @param {Json[]} events */
  function playSounds(events) {
    for (const sound of new Set(events.flatMap((event) => SOUNDS[event.type] ?? []))) context.sound(sound);
  }

  /** @param {TableState} state */
  function render(state) {
    const layout = game.layout(state, context);
    const hands = drawHands(layout.hands, String(state.table.round_id), !state.table.playing);
    const handsOf = (/** @type {number | null} */ chair) =>
      h("div", { class: "betting-hands" }, ...hands.filter((_, at) => layout.hands[at]?.chair === chair));
    const place = (/** @type {number} */ chair) => {
      const isFree = !state.seats[chair] && !layout.hands.some((hand) => hand.chair === chair);
      const banker = layout.banker === chair && h("b", { class: "betting-banker" }, say({ zh: "庄", en: "Bank" }));
      const badge = h("div", { class: "betting-badge" }, context.seatBadge(chair), banker, scoreLabel(state, chair));
      const held = handsOf(chair);
      const element = h(
        "div",
        { class: `betting-place${isFree ? " free" : ""}`, dataset: { chair: String(chair) } },
        held,
        badge,
      );
      element.style.setProperty("--hands", String(Math.max(1, held.childElementCount)));
      return element;
    };
    // At a shared screen the chair changes with the turn, and the places must not.
    const mine = context.info.shared_screen && state.seats.length > 1 ? null : state.chair;
    const around = state.seats
      .map((_, at) => (at + (mine ?? 0)) % state.seats.length)
      .filter((chair) => chair !== mine);

    keepFocus(cloth, () => {
      house.replaceChildren(...(layout.house ? [labelElement({ text: say(layout.house) }), handsOf(null)] : []));
      others.replaceChildren(...around.map(place));
      own.replaceChildren(...(mine === null ? [] : [place(mine)]));
    });
    const isPlaying = context.isReplay || (state.table.playing && state.chair !== null);
    const shown = [...others.querySelectorAll("div")].filter((it) =>
      it.matches(isPlaying ? ".betting-place:not(.free)" : ".betting-place"),
    );
    shown.forEach((element, at) => {
      element.style.setProperty("--off-centre", String((at - (shown.length - 1) / 2) ** 2));
    });
    table.classList.toggle("playing", isPlaying);
    table.classList.toggle("crowded", shown.length > 3);
    table.classList.toggle("alone", shown.length === 0);
    status.classList.toggle("due", state.moves.length > 0);
    if (status.textContent !== say(layout.status)) status.textContent = say(layout.status);
    controls.show(state);
    revealCurrentHand();
    playSounds(state.events);
  }

  return { render, destroy: controls.stop };
}
