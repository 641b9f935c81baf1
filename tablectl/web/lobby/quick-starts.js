// The games that one click starts.
/** @import { Request, Words } from "../contract.d.ts" */
import { AGAINST_BOTS, SHOWCASE } from "../games/showcase.js";
import { botLevel } from "../shell/bot-level.js";
import { catalog, startingRules } from "../shell/catalog.js";

/** @typedef {Omit<Extract<Request, {t: "create"}>, "t">} Order */

/** Nobody else waits at these tables. */
const UNHURRIED = { turn_seconds: 600 };

/**
 * @param {string} game
 * @returns {{label: Words, order(): Order}[]}
 */
export function quickStarts(game) {
  const starts = SHOWCASE[game]?.starts ?? [{ label: AGAINST_BOTS }];
  return starts.flatMap(({ label, preset, rules, bots = 0, ...seating }) => {
    const base = preset ? catalog.presets.find(({ name }) => name === preset)?.rules : {};
    const order = () => ({
      rules: { ...startingRules(game), ...base, ...UNHURRIED, ...rules },
      listed: false,
      bots: Array(bots).fill(botLevel()),
      ...seating,
    });
    return base ? [{ label, order }] : [];
  });
}
