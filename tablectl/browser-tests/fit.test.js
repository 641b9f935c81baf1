// Every table on the smallest screens. The rounds are the bots', from a fixed seed, at their most crowded.
/** @import { Json } from "../web/contract.d.ts" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { SHOWCASE } from "../web/games/showcase.js";
import { useSite } from "./harness.js";
import { replayed, simulated } from "./records.js";

const site = useSite();

/** @type {(types: string) => Json[]} */
const plain = (types) => types.split(" ").map((type) => ({ type }));
const BETS = [10, 20, 50, 100, 200, 500, 1000].map((amount) => ({ type: "bet", amount }));
const STONES = Array.from({ length: 225 }, (_, at) => ({
  type: "place",
  point: { x: at % 15, y: Math.floor(at / 15) },
}));
/** @type {(view: Json) => Json[]} */
const splits = ({ cards: [a, ...rest] }) =>
  rest.map((/** @type {number} */ b) => ({
    type: "split",
    front: [a, b],
    back: rest.filter((/** @type {number} */ card) => card !== b),
  }));

/**
 * For each phase in which chair 0 moves: its moves, and what it must see beside `own` and its clock.
 * @typedef {Record<string, [(view: Json) => Json[], ...string[]]>} Phases
 * @type {Record<string, {own: string, phases: Phases, over: string[]}>}
 */
const TABLES = {
  doudizhu: {
    own: ".ddz-hand .card",
    phases: {
      bidding: [() => [1, 2, 3].map((bid) => ({ type: "bid", bid })), "[data-figure=multiplier]"],
      playing: [
        ({ hand }) => [{ type: "play", cards: [hand[0]] }, { type: "pass" }],
        "[data-figure=multiplier]",
        ".ddz-pile .card",
        ".ddz-count",
      ],
    },
    over: [".ddz-pile .card", "[data-figure=multiplier]"],
  },
  hongzhong: {
    own: ".hz-hand .tile",
    phases: { discarding: [({ hand }) => [{ type: "discard", tile: hand[0] }], ".hz-river .tile"] },
    over: [".hz-tiles .tile", ".hz-prompt"],
  },
  taizhou: {
    own: ".tz-seat.near .card",
    phases: {
      splitting: [(view) => [...splits(view), { type: "fold" }]],
      staking: [() => BETS.map(({ amount }) => ({ type: "stake", stake: amount })), "[data-key=amount]"],
      calling: [() => plain("fold call"), "[data-figure=stake]"],
    },
    over: [".tz-seat .card", ".tz-name"],
  },
  gomoku: {
    own: ".gomoku-board",
    phases: { playing: [() => [...STONES, ...plain("ask_undo offer_draw resign")], ".gomoku-prompt", ".gomoku-clock"] },
    over: [".gomoku-board", ".gomoku-prompt"],
  },
  blackjack: {
    own: ".betting-own .betting-hands",
    phases: {
      betting: [() => [...BETS, { type: "sit_out" }], ".betting input[type=number]"],
      playing: [() => plain("hit stand double split"), ".betting .card", ".betting-total"],
    },
    over: [".betting .card", ".betting-total"],
  },
  tenhalf: {
    own: ".betting-own .betting-hands",
    phases: {
      betting: [() => BETS.slice(0, 4), ".betting input[type=number]"],
      drawing: [() => plain("hit stand"), ".betting .card", ".betting-total"],
    },
    over: [".betting .card", ".betting-total"],
  },
};
const PRACTICE = { preset: "old_house", chairs: 1, peek_password: "peek" };
const CASES = [
  ...Object.entries(TABLES).map(([game, table]) => ({ ...table, name: game, rules: { game } })),
  { ...TABLES.blackjack, name: "four-chairs", rules: { game: "blackjack", chairs: 4 } },
  { ...TABLES.blackjack, name: "practice", rules: { game: "blackjack", ...PRACTICE } },
];

/** @param {Json[]} steps */
const fullest = (steps) => steps.toSorted((a, b) => JSON.stringify(b.view).length - JSON.stringify(a.view).length)[0];

test("the badges, buttons, clock and own cards of every table are on a phone's screen", async (t) => {
  assert.deepEqual(Object.keys(TABLES), Object.keys(SHOWCASE));
  const ann = await site.visit(t, { narrow: true, language: process.env.LANGUAGE === "zh" ? "zh" : "en" });
  for (const { name, rules, own, phases, over } of CASES) {
    await ann.page.locator(".lobby-game").first().waitFor();
    await ann.makeTable({ rules });
    await ann.assertFits(`${name}-start`, ["[data-key=ready]"]);
    const base = await ann.until(() => true);
    const [me] = base.seats;
    const seats = base.seats.map((seat) => seat ?? (me && { ...me, name: "", bot: /** @type {const} */ ("normal") }));
    const table = { ...base.table, players: [...seats.keys()], turn_left_ms: 600_000 };
    const rounds = replayed(simulated(rules, rules.game === "gomoku" ? 1 : 4), 0);
    /** @type {Json[]} */
    const steps = rounds.flatMap((round) => round.steps);

    for (const [phase, [movesOf, ...parts]] of Object.entries(phases)) {
      const { view } = fullest(steps.filter(({ view }, at) => view.phase === phase && steps[at + 1].chair === 0));
      const playing = { ...table, playing: true, awaited: [0] };
      await ann.pretend({ t: "state", state: { ...base, seats, table: playing, round: view, moves: movesOf(view) } });
      await ann.assertFits(`${name}-${phase}`, [own, ".seat-own .seat-clock", "[data-key=autoplay]", ...parts]);
    }
    const { view, settlement } = fullest(steps.filter((step) => step.settlement));
    await ann.pretend({ t: "state", state: { ...base, seats, table, round: view, result: settlement } });
    await ann.assertFits(`${name}-showdown`, [".table-result", "[data-key=ready]", ...over]);
    await ann.page.evaluate(() => location.assign("#/"));
  }
});
