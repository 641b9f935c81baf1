// The cost that the page names for leaving, against what the server then charges. It needs no browser.
/** @import { Json, LeavingCost, Request } from "../web/contract.d.ts" */
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { below, words } from "../web/deal/stream.js";
import * as costs from "../web/games/leaving.js";
import { SHOWCASE } from "../web/games/showcase.js";
import { Server } from "./server.js";

/** @type {Record<string, [players: number, rules: Json][]>} */
const VARIANTS = {
  doudizhu: [
    [3, {}],
    [3, { auction: "claim" }],
    [3, { auction: "grab", flee_cost: "at_least", flee_multiplier: 2 }],
  ],
  hongzhong: [
    [3, {}],
    [2, { flee_cells: 3 }],
  ],
  taizhou: [[3, {}]],
  gomoku: [
    [2, {}],
    [2, { scoring: "cell" }],
  ],
  blackjack: [[3, { surrender: true }]],
  tenhalf: [
    [3, {}],
    [1, {}],
    [3, { mode: "bankerless" }],
  ],
};
const ROUNDS = Number(process.env.ROUNDS ?? 8);

const server = new Server(["--max-rate", "100000"]);
const lots = words(new Uint8Array(32));
/** @type {<T>(items: T[]) => T} */
const pick = (items) => items[below(lots, items.length)];

class Player extends EventTarget {
  /** @type {Record<string, Json>} The last reply of each type. */
  last = {};
  socket = new WebSocket(`${server.url.replace("http", "ws")}ws`);

  /** @type {(request: Request, reply: string) => Promise<Json>} */
  async ask(request, reply) {
    this.socket.send(JSON.stringify(request));
    await once(this, reply);
    return this.last[reply];
  }

  get state() {
    return this.last.state.state;
  }
}

/** @type {Player[]} */
const people = [];
before(async () => {
  await server.start();
  for (const name of ["A", "B", "C"]) {
    const player = new Player();
    player.socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      assert.notEqual(reply.t, "error", data);
      player.last[reply.t] = reply;
      player.dispatchEvent(new Event(reply.t));
    };
    await once(player.socket, "open");
    await player.ask({ t: "hello", name }, "welcome");
    people.push(player);
  }
});
after(() => server.remove());

/**
 * Returns once all have the state that follows. A pong may overtake a state, but a second cannot.
 * @type {(players: Player[], player: Player, request: Request) => Promise<void>}
 */
async function act(players, player, request) {
  player.socket.send(JSON.stringify(request));
  await player.ask({ t: "ping" }, "pong");
  await Promise.all(players.map((it) => it.ask({ t: "ping" }, "pong")));
}

/** @type {(players: Player[], costOf: (view: Json) => ReturnType<LeavingCost>) => Promise<number>} How many left it. */
async function playRound(players, costOf) {
  let leaves = 0;
  for (const [chair, player] of players.entries())
    if (player.state.chair === null) await act(players, player, { t: "sit", chair });
  for (const player of players) await act(players, player, { t: "ready", on: true });
  while (players[0].state.table.playing) {
    const seated = players.filter(({ state }) => state.chair !== null);
    const due = seated.filter(({ state }) => state.moves.length > 0);
    if (below(lots, 6) > 0) {
      const player = pick(due);
      await act(players, player, { t: "move", move: pick(player.state.moves) });
      continue;
    }
    const leaver = pick(seated);
    const { round } = leaver.state;
    const balance = (leaver.last.me ?? leaver.last.welcome).me.balance;
    await act(players, leaver, { t: "stand" });
    const [charge, { points, isCeiling }] = [Math.max(0, balance - leaver.last.me.me.balance), costOf(round)];
    assert(isCeiling ? charge <= points : charge === points, `${charge}, not ${points}: ${JSON.stringify(round)}`);
    leaves++;
  }
  return leaves;
}

for (const game of Object.keys(SHOWCASE)) {
  test(`the cost named for leaving ${game} is what is charged`, async () => {
    const costOf = /** @type {Record<string, LeavingCost>} */ (costs)[game];
    let leaves = 0;
    for (const [count, changes] of VARIANTS[game]) {
      const players = people.slice(0, count);
      const order = { rules: { game, turn_seconds: 0, ...changes }, cell_score: 10 };
      const { id, rules } = (await players[0].ask({ t: "create", ...order }, "joined")).info;
      for (const player of players.slice(1)) await player.ask({ t: "join", table: id }, "joined");
      await act(players, players[0], { t: "ready", on: false });
      for (let round = 0; round < ROUNDS / VARIANTS[game].length || leaves === 0; round++)
        leaves += await playRound(players, (view) => costOf(view, { rules, cellScore: 10 }));
      for (const player of players) if (player.state.chair !== null) await act(players, player, { t: "stand" });
    }
  });
}
