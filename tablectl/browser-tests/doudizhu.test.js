/** @import { TestContext } from "node:test" */
/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cardsIn, isDueOrOver, move, playHint, selection } from "./doudizhu-player.js";
import { useSite } from "./harness.js";

const site = useSite();

/**
 * A seat against two bots, at its first turn.
 * @param {TestContext} t
 * @param {Record<string, unknown>} rules
 * @param {Parameters<typeof site.visit>[1]} [options]
 */
async function start(t, rules, options) {
  const player = await site.visit(t, options);
  await player.makeTable({ rules: { game: "doudizhu", ...rules }, cell_score: 10, bots: ["easy", "easy"] });
  await player.screenshot("doudizhu-waiting");
  await player.ready();
  await player.until(isDueOrOver);
  return player;
}

/**
 * Three people at a new round, in the order in which they speak.
 * @param {TestContext} t
 * @param {Record<string, unknown>} rules
 * @param {Parameters<typeof site.visit>[1]} [options]
 */
async function seatThree(t, rules, options) {
  const players = [await site.visit(t, options)];
  const path = await players[0].makeTable({ rules: { game: "doudizhu", ...rules } });
  for (const chair of [1, 2]) {
    players.push(await site.visit(t, { ...options, name: `Guest ${chair}`, path }));
    await players[chair].sit(chair);
  }
  for (const player of players) await player.ready();
  const { round } = await players[0].until((state) => state.round?.phase === "bidding");
  const inOrder = [0, 1, 2].map((offset) => players[(round.turn + offset) % 3]);
  await inOrder[0].until(isDueOrOver);
  return inOrder;
}

/**
 * A landlord with 20 cards to lead from.
 * @param {TestContext} t
 * @param {Parameters<typeof site.visit>[1]} [options]
 */
async function lead(t, options) {
  const [player, next] = await seatThree(t, {}, options);
  const { round, moves } = await move(player, () => button(player, "bid-3").click());
  await player.page.locator(".ddz-hand button").nth(19).waitFor();
  return { player, next, moves, hand: /** @type {number[]} */ (round.hand) };
}

/**
 * A point on the strip of a card that shows.
 * @param {Visitor} player
 * @param {number} index
 */
async function pointOn(player, index) {
  const box = await player.page.locator(".ddz-slot").nth(index).boundingBox();
  assert(box);
  return { x: box.x + box.width / 2, y: box.y + 12 };
}

for (const rules of [{ auction: "bid" }, { auction: "grab", max_multiplier: 4, rocket_ends_trick: true }]) {
  test(`a round of 斗地主 by clicking, with the auction "${rules.auction}"`, async (t) => {
    const player = await start(t, rules, { name: "玩家一", language: rules.auction === "bid" ? "zh" : "en" });
    let state = await player.until(isDueOrOver);
    for (let turn = 0; state.moves.length > 0; turn++) {
      if (turn < 4) await player.screenshot(`doudizhu-${rules.auction}-${turn}`);
      assert.deepEqual(await cardsIn(player, ".ddz-hand"), state.round.hand);
      assert.deepEqual(await cardsIn(player, ".ddz-bottom"), state.round.bottom);
      const bid = state.moves.findLast(({ type }) => type === "bid")?.bid;
      await move(player, () => (bid ? button(player, `bid-${bid}`).click() : playHint(player)));
      state = await player.until(isDueOrOver);
    }
    await player.result.waitFor();
    await player.screenshot(`doudizhu-${rules.auction}-over`);

    const { winner, landlord, leftovers, on_table: lastPlays } = state.round;
    const sides = ["near", "right", "left"];
    await player.page.locator(`.ddz-seat.${sides[landlord]} .landlord`).waitFor();
    assert.deepEqual(await cardsIn(player, ".ddz-hand"), leftovers[0]);
    for (const chair of [1, 2]) {
      const expected = chair === winner ? lastPlays[chair] : leftovers[chair];
      assert.deepEqual(await cardsIn(player, `.ddz-front.${sides[chair]}`), expected);
    }
    const paid = Math.abs(state.result?.seats.find(({ chair }) => chair !== landlord)?.score ?? 0);
    assert.equal(await player.page.locator("[data-figure=multiplier] b").textContent(), `×${paid / 10}`);
  });
}

test("a claim makes the landlord at once", async (t) => {
  const [first, player] = await seatThree(t, { auction: "claim" });
  await button(first, "decline").click();
  await player.page.locator(".ddz-front.left", { hasText: "Pass" }).waitFor();
  await player.page.getByRole("button", { name: "Claim" }).click();
  await player.page.locator(".ddz-seat.near .landlord").waitFor();
  assert.equal(await player.page.locator("[data-figure=multiplier]").count(), 0);
});

test("the mouse selects by click and drag, hints cycle, and any suit of a rank plays", async (t) => {
  const { player, hand, moves } = await lead(t);
  const { mouse } = player.page;
  const [from, to] = [await pointOn(player, 6), await pointOn(player, 2)];
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 3 });
  await mouse.up();
  assert.deepEqual(await selection(player), hand.slice(2, 7));
  await mouse.click(from.x, from.y);
  assert.deepEqual(await selection(player), hand.slice(2, 6));

  await player.page.keyboard.press("Escape");
  for (const { cards } of moves.slice(0, 3)) {
    await button(player, "hint").click();
    assert.deepEqual(await selection(player), cards);
  }

  // Twenty cards hold a pair, and the moves list one of its cards as a single.
  const unlisted = hand.findIndex((card) => !moves.some(({ cards }) => String(cards) === String(card)));
  await player.page.keyboard.press("Escape");
  const point = await pointOn(player, unlisted);
  await mouse.click(point.x, point.y);
  const { chair } = await player.until(isDueOrOver);
  const { round } = await move(player, () => button(player, "play").click());
  assert.deepEqual(round.on_table[chair ?? 0], [hand[unlisted]]);
});

test("a finger selects by tap and drag, across both rows", async (t) => {
  const { player, hand } = await lead(t, { narrow: true });
  const touch = await player.page.context().newCDPSession(player.page);
  const [first, from, to] = [await pointOn(player, 0), await pointOn(player, 7), await pointOn(player, 12)];
  await player.page.touchscreen.tap(first.x, first.y);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await player.page.locator(".ddz-slot[aria-pressed=true]").nth(6).waitFor();
  assert.deepEqual(await selection(player), [hand[0], ...hand.slice(7, 13)]);
  await player.screenshot("doudizhu-selected");
});

test("the keyboard selects, is told of a bad play, plays and passes", async (t) => {
  const { player, next, hand } = await lead(t);
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await player.page.keyboard.press(key);
  };
  await press("Home", "Shift+ArrowRight", "Shift+ArrowRight");
  assert.deepEqual(await selection(player), hand.slice(0, 3));
  await press("Escape", "Home", "Space", "End", "Space", "Enter");
  await player.page.getByText("These cards are not a play").first().waitFor();
  const played = await move(player, () => press("Home", "Space", "Enter"));
  assert.deepEqual(played.round.on_table[played.round.landlord], [hand[19]]);
  await next.until(isDueOrOver);
  await button(next, "pass").waitFor();
  const passed = await move(next, () => next.page.keyboard.press("p"));
  assert.deepEqual(passed.round.passed, [passed.chair]);
});
