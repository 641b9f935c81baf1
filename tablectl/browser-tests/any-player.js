// Plays any of the games, in any browser: what to press for one move.
/** @import { Json, TableState } from "../web/contract.d.ts" */
import assert from "node:assert/strict";
import { pointName } from "../web/games/gomoku/points.js";
import { SHOWCASE } from "../web/games/showcase.js";

export const GAMES = Object.keys(SHOWCASE);

/** @type {Record<string, number>} */
const BOTS = { doudizhu: 2, gomoku: 1, hongzhong: 3 };

/**
 * A table at which the clock plays for nobody.
 * @type {(game: string) => Json}
 */
export const orderFor = (game) => ({
  rules: { game, turn_seconds: 0, bot_delay_ms: 0, ...(game === "gomoku" && { game_seconds: 0 }) },
  bots: Array(BOTS[game] ?? 1).fill(game === "gomoku" ? "normal" : "easy"),
});

/** @param {string} key */
const keyed = (key) => `.table-felt [data-key="${key}"]`;

/** In the order of choice. Hitting until bust has one button answer turn after turn. */
const PRESSED = ["bet", "hit", "stand", "insure", "split", "stake", "call", "decline", "pass", "win"];

/**
 * @param {TableState} state
 * @returns {{move: Json, control: string, hint?: string} | null} The cards for `control` are picked by pressing `hint`.
 */
export function choose({ moves }) {
  const place = moves.find(({ type }) => type === "place");
  if (place) return { move: place, control: `[data-point=${pointName(place.point)}]` };
  const isOpen = (/** @type {string} */ type) => moves.some((move) => move.type === type);
  const type = PRESSED.find(isOpen);
  if (type) return { move: { type }, control: keyed(type) };
  const withCards = ["play", "discard"].find(isOpen);
  return withCards ? { move: { type: withCards }, control: keyed(withCards), hint: keyed("hint") } : null;
}

export const PICKED = ":is(.ddz-hand, .hz-hand) [aria-pressed=true]";

/**
 * The moves that a person made themselves, in all their finished rounds, must be those that they meant.
 * @type {(serverUrl: string, token: string, meant: Json[]) => Promise<void>}
 */
export async function assertRecorded(serverUrl, token, meant) {
  const headers = { Authorization: `Bearer ${token}` };
  /** @type {(path: string) => Promise<Json>} */
  const get = async (path) => (await fetch(new URL(path, serverUrl), { headers })).json();
  const made = [];
  for (const { round } of (await get("api/rounds")).reverse()) {
    const { inputs } = await get(`api/rounds/${round}/record`);
    for (const { kind, move } of inputs) if (kind === "player") made.push(move);
  }
  // A bet's amount or a hint's cards are the page's choice.
  const asMeant = made.map((move, at) =>
    Object.fromEntries(Object.keys(meant[at] ?? move).map((it) => [it, move[it]])),
  );
  assert.deepEqual(asMeant, meant);
}
