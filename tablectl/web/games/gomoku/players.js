// The two players: their badges, their colours and their game clocks.

/** @import { Context, TableState } from "../../contract.d.ts" */
/** @import { View } from "./view.d.ts" */
import { clockText } from "../../shell/language.js";
import { h } from "../../ui/dom.js";
import { COLOURS, colourOfChair } from "./words.js";

const LOW_MS = 30_000;

/** @param {Context} context */
export function makePlayers(context) {
  const players = [0, 1].map((chair) => {
    const colour = h("span", { class: "gomoku-colour" });
    const clock = h("span", {
      class: "gomoku-clock",
      role: "timer",
      title: context.say({ zh: "局时", en: "Game clock" }),
    });
    const side = h("div", { class: "gomoku-side" }, colour, clock);
    return { chair, colour, clock, element: h("div", { class: "gomoku-player" }, context.seatBadge(chair), side) };
  });
  /** @type {View | null} */
  let view = null;
  let turnKey = "";
  let turnBegan = 0;

  function tick() {
    const { turn_seconds, game_seconds } = context.info.rules;
    const gameMs = turn_seconds === 0 ? 0 : (game_seconds ?? 0) * 1000;
    for (const { chair, clock } of players) {
      const spent = view?.turn === chair && !context.isReplay ? performance.now() - turnBegan : 0;
      const left = Math.max(0, (view?.clocks_ms[chair] ?? gameMs) - spent);
      clock.textContent = gameMs > 0 ? clockText(Math.ceil(left / 1000)) : "";
      clock.classList.toggle("low", left < LOW_MS);
    }
  }
  const timer = setInterval(tick, 250);

  /** @param {TableState} state */
  function show(state) {
    view = state.round;
    const key = `${state.table.round_id} ${view?.turn_began_ms}`;
    if (view && view.turn !== null && key !== turnKey) {
      // Someone who comes in mid-turn learns how much of it has gone from the turn's own clock.
      const turnMs = Math.min(context.info.rules.turn_seconds * 1000, view.clocks_ms[view.turn] ?? 0);
      turnBegan = performance.now() - Math.max(0, turnMs - state.table.turn_left_ms);
      turnKey = key;
    }
    for (const { chair, colour, element } of players) {
      const held = view && colourOfChair(view, chair);
      colour.dataset.colour = held ?? "";
      colour.textContent = held ? context.say(COLOURS[held]) : "";
      element.classList.toggle("to-move", view?.turn === chair);
    }
    tick();
  }

  const element = h("div", { class: "gomoku-players" }, ...players.map((player) => player.element));
  return { element, show, stop: () => clearInterval(timer) };
}
