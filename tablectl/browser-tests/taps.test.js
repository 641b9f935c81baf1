// One tap is one move, on a network that delays and stalls. The tests mostly wait, so they run side by side.
/** @import { TestContext } from "node:test" */
/** @import { Json } from "../web/contract.d.ts" */
/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertRecorded, choose, GAMES, orderFor, PICKED } from "./any-player.js";
import { Hand } from "./hand.js";
import { useSite } from "./harness.js";
import { Relay } from "./relay.js";

const site = useSite();

/** The gap between a press and its double, and the delay each way. The double lands before the answer, or after. */
const NETWORKS = [
  [450, 0],
  [50, 500],
  [700, 50],
  [150, 0],
  [300, 100],
  [700, 500],
];
const [READY, AUTOPLAY] = ["ready", "autoplay"].map((key) => `.table-bar [data-key=${key}]`);
const SHARED_BOARD = { rules: { game: "gomoku", game_seconds: 0 }, shared_screen: true };

/** @type {(t: TestContext, order: Json, path?: string) => Promise<{ann: Visitor, hand: Hand, relay: Relay}>} */
async function sitBehindRelay(t, order, path) {
  const relay = new Relay();
  await relay.start(site.server.url);
  const ann = await site.visit(t, { through: relay, path });
  t.after(() => relay.stop());
  if (order) await ann.makeTable(order);
  return { ann, hand: new Hand(ann), relay };
}

/** @type {(who: Visitor, meant: Json[]) => Promise<void>} */
const assertMoves = (who, meant) =>
  assertRecorded(site.server.url, who.replies.find((reply) => reply.t === "welcome")?.token ?? "", meant);

/** @param {Visitor} who */
const errorsOf = (who) => who.replies.flatMap((reply) => (reply.t === "error" ? reply.code : []));
/** @param {Visitor} who */
const askedOf = (who) => who.requests.flatMap((it) => ("id" in it ? [] : it.t === "move" ? it.move.type : it.t));

describe("on a bad network", { concurrency: 6 }, () => {
  for (const game of GAMES) {
    test(`${game}: every press is doubled, and the record shows each move once`, async (t) => {
      const { ann, hand, relay } = await sitBehindRelay(t, orderFor(game));
      /** @type {Json[]} */
      const meant = [];
      const asked = askedOf(ann);
      const warning = ann.page.getByText("Connection lost");
      for (let presses = 0; meant.length < NETWORKS.length; presses++) {
        const [gapMs, delayMs] = NETWORKS[presses % NETWORKS.length];
        const state = await ann.until((now) => !now.table.playing || choose(now));
        const choice = choose(state);
        relay.delayMs = delayMs;
        if (choice?.hint) {
          await hand.press(await hand.aim(choice.hint), gapMs);
          await ann.page.locator(PICKED).first().waitFor();
        }
        if (choice && meant.length === 1) {
          const [spot, resume] = [await hand.aim(choice.control), relay.stall()];
          await hand.press(spot, gapMs, 1500, 2500);
          await warning.waitFor();
          const heard = ann.replies.length;
          resume();
          await ann.until(() => ann.replies.length > heard);
          await warning.waitFor({ state: "detached" });
        } else await hand.send(choice?.control ?? READY, gapMs);
        await ann.until((now) => String(now.turns) !== String(state.turns) || now.result !== state.result);
        if (choice) meant.push(choice.move);
        asked.push(choice?.move.type ?? "ready");
      }
      relay.delayMs = 0;
      if ((await ann.until((now) => now.result || choose(now))).table.playing) {
        await hand.send(AUTOPLAY, 450);
        asked.push("set_autoplay");
      }
      await ann.result.waitFor();
      await assertMoves(ann, meant);
      const ofPresses = (/** @type {string[]} */ all) => all.filter((it) => it !== "hello" && it !== "join");
      assert.deepEqual(ofPresses(askedOf(ann)), ofPresses(asked));
      assert.deepEqual(errorsOf(ann), []);
    });
  }

  test("a stalled line is given up, and a move that it delivers later is refused", async (t) => {
    const { ann, hand, relay } = await sitBehindRelay(t, SHARED_BOARD);
    await hand.send(READY);
    const [spot, resume] = [await hand.aim("[data-point=A1]"), relay.stall({ sparesNew: true })];
    await hand.press(spot);
    await ann.page.getByText("Sending…").waitFor();
    await ann.page.getByText("Connection lost").waitFor();
    await ann.screenshot("stalled");
    await ann.page.getByText("Your last tap may not have arrived.").waitFor();
    await ann.page.getByText("Connection lost").waitFor({ state: "detached" });
    await ann.until(() => ann.replies.filter((reply) => reply.t === "joined").length === 2);
    resume();
    await hand.send("[data-point=H8]");
    const { round } = await ann.until((state) => state.round.moves.length > 0);
    assert.deepEqual(round.moves, [{ x: 7, y: 7 }]);
    assert.equal(askedOf(ann).filter((type) => type === "place").length, 2);
  });

  test("a second stone, a held key, and a press as the turn changes play nothing", async (t) => {
    const { ann, hand, relay } = await sitBehindRelay(t, SHARED_BOARD);
    const { page } = ann;
    await hand.send(READY);
    const [first, second] = [await hand.aim("[data-point=A1]"), await hand.aim("[data-point=H8]")];
    const resume = relay.stall();
    await hand.press(first);
    await hand.press(second);
    resume();
    await page.locator("[data-point=A1].black").waitFor();

    // The press begins in White's turn, and ends in Black's.
    await page.mouse.move(second.x, second.y);
    await page.mouse.down();
    await ann.send({ t: "move", move: { type: "place", point: { x: 1, y: 0 } } });
    await page.locator("[data-point=B1].white").waitFor();
    await page.mouse.up();

    await hand.aim("[data-point=C1]");
    await page.locator("[data-point=C1]").focus();
    await page.keyboard.down("Enter");
    await page.locator("[data-point=C1].black").waitFor();
    await page.locator("[data-point=D1]").focus();
    await hand.aim("[data-point=D1]");
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await hand.send("[data-point=E1]");
    const { round, turns } = await ann.until((state) => state.round.moves.length > 3);
    assert.deepEqual(
      round.moves,
      [0, 1, 2, 4].map((x) => ({ x, y: 0 })),
    );
    await ann.send({ t: "move", move: { type: "resign" }, turn: Number(turns[0]) - 1 });
    await page.getByText("That move came too late").waitFor();
  });

  test("Fill with bots, ×, Sit and Ready change one thing, however they are doubled", async (t) => {
    const { ann, hand } = await sitBehindRelay(t, { rules: { game: "doudizhu" } });
    const { ann: bo, hand: bosHand } = await sitBehindRelay(t, null, `/${new URL(ann.page.url()).hash}`);
    const seats = async () =>
      (await ann.until(() => true)).seats.map((seat) => seat && (seat.bot ? "bot" : seat.ready));
    await hand.send("[data-key=fill]", 450);
    assert.deepEqual(await seats(), [false, "bot", "bot"]);
    await hand.send("[data-key=bot-1]", 700);
    await bosHand.send("[data-key=sit-1]", 450);
    await hand.send(READY, 700);
    assert.deepEqual(await seats(), [true, false, "bot"]);
    assert.deepEqual(askedOf(ann).slice(-4), ["bot", "bot", "bot", "ready"]);
    assert.equal(askedOf(bo).at(-1), "sit");
  });

  test("a replay that fails to load says why, and can be tried again", async (t) => {
    const ann = await site.visit(t);
    const { page } = ann;
    await ann.makeTable(SHARED_BOARD);
    await ann.ready();
    await ann.send({ t: "move", move: { type: "resign" } });
    await ann.result.waitFor();
    await page.goto(`${site.server.url}#/history`);
    await page.route("**/replay", (route) => route.abort(), { times: 1 });
    await page.getByRole("link", { name: "Replay" }).click();
    await page.getByText("The connection failed before this round arrived.").waitFor();
    await page.route("**/replay", (route) => route.fulfill({ status: 502 }), { times: 1 });
    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByText("The server failed to give this round (error 502).").waitFor();
    await page.getByRole("button", { name: "Try again" }).click();
    await page.locator(".gomoku-board").waitFor();
    ann.faults = ann.faults.filter((fault) => !fault.startsWith("Failed to load resource"));
  });
});
