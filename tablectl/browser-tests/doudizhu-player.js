// Plays 斗地主 by clicking.
/** @import { TableState } from "../web/contract.d.ts" */
/** @import { Visitor } from "./harness.js" */

/** @type {(visitor: Visitor, key: string) => import("playwright-core").Locator} */
export const button = (visitor, key) => visitor.page.locator(`.ddz-actions [data-key=${key}]`);

/**
 * The bytes of the cards that a part of the page shows.
 * @type {(visitor: Visitor, part: string) => Promise<number[]>}
 */
export const cardsIn = (visitor, part) =>
  visitor.page.locator(`${part} .card`).evaluateAll((cards) => cards.map((card) => Number(card.dataset.card)));

/** @param {Visitor} visitor */
export const selection = (visitor) => cardsIn(visitor, ".ddz-hand [aria-pressed=true]");

/**
 * A round's view changes with every move, so it tells one turn from the next.
 * @param {Visitor} visitor
 * @param {() => Promise<unknown>} act
 */
export async function move(visitor, act) {
  const before = JSON.stringify(visitor.state?.round);
  await act();
  return visitor.until((state) => JSON.stringify(state.round) !== before);
}

/**
 * Plays the first hint, or else passes.
 * @param {Visitor} visitor
 */
export async function playHint(visitor) {
  if (visitor.state?.moves[0].type === "pass") return button(visitor, "pass").click();
  await button(visitor, "hint").click();
  await button(visitor, "play").click();
}

/** @param {TableState} state */
export const isDueOrOver = (state) => state.moves.length > 0 || (state.result !== null && !state.table.playing);
