/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { NARROW, useSite, WIDE } from "./harness.js";

const site = useSite();

/** @type {(who: Visitor, key: string) => import("playwright-core").Locator} */
const button = (who, key) => who.page.locator(`.betting [data-key=${key}]`);

/** @type {(who: Visitor, act: () => Promise<void>) => Promise<unknown>} */
async function step(who, act) {
  const before = JSON.stringify(who.state?.round);
  await act();
  return who.until((state) => JSON.stringify(state.round) !== before);
}

/** @type {(who: Visitor, within: string) => Promise<number[]>} */
const cardsShown = (who, within) =>
  who.page.locator(`${within} .card`).evaluateAll((cards) => cards.map((card) => Number(card.dataset.card)));

/**
 * Takes one card if it may, and stands. Then the felt must show what the server settled.
 * @param {Visitor} who
 */
async function playOut(who) {
  for (let wish = "hit"; ; ) {
    const { moves, table } = await who.until((state) => state.moves.length > 0 || !state.table.playing);
    if (!table.playing) break;
    const key = moves[0].type === "insure" ? "decline" : wish;
    // Another seat's move may change the round first, so it is one's own move that is waited for.
    const own = () => JSON.stringify([who.state?.moves, who.state?.round.hands.filter(isOwn)]);
    const isOwn = (/** @type {{chair: number}} */ hand) => hand.chair === who.state?.chair;
    const before = own();
    await button(who, key).click();
    await who.until(() => own() !== before);
    if (key === "hit") wish = "stand";
  }
  await who.result.waitFor();
  const { round, result, chair } = await who.until((state) => state.result);
  for (const hand of round.hands) {
    const place = hand.chair === null ? ".betting-house" : `.betting-place[data-chair="${hand.chair}"]`;
    // A seat that has split shows all its hands in one place.
    const held = [];
    for (const other of round.hands) if (other.chair === hand.chair) held.push(...other.cards);
    assert.deepEqual(await cardsShown(who, place), held);
  }
  const score = result?.seats.find((seat) => seat.chair === chair)?.score ?? 0;
  const shown = await who.page.locator(".betting-own .betting-score").allTextContents();
  assert.equal(Number(shown.join("").replace("−", "-")), score);
}

test("a round of 21点 at a full table, with a typed bet", async (t) => {
  const ann = await site.visit(t);
  await ann.makeTable({ rules: { game: "blackjack" }, cell_score: 10, bots: Array(6).fill("normal") });
  await ann.ready();
  const amount = ann.page.locator(".betting input[type=number]");
  await amount.fill("1001");
  await button(ann, "bet").click();
  await ann.screenshot("blackjack-betting");
  await amount.fill("37");
  await button(ann, "bet").click();
  await ann.until((state) => state.round?.hands.length > 0);
  const bets = ann.requests.flatMap((request) => (request.t === "move" && request.move.amount) || []);
  assert.deepEqual(bets, [37]);
  await playOut(ann);
  assert.deepEqual(await cardsShown(ann, ".betting-house"), ann.state?.round.dealer);
  await ann.screenshot("blackjack-over");
});

test("split hands leave the dealer and one's own hand in view at a full table", async (t) => {
  const ann = await site.visit(t);
  await ann.makeTable({ rules: { game: "blackjack" }, cell_score: 10, bots: Array(6).fill("normal") });
  await ann.ready();
  await button(ann, "bet").click();
  await ann.until((state) => state.round?.hands.length > 0);
  await playOut(ann);
  const over = await ann.until((state) => state.result);
  const won = { cards: [0x08, 0x13, 0x2a], total: { points: 21, soft: false }, state: "stood", verdict: "win" };

  // A real deal seldom splits, so the round is shown again with these numbers of hands by chair.
  for (const counts of [
    [1, 1, 1, 1, 1, 1, 1],
    [1, 4, 1, 1, 1, 1, 1],
    [1, 1, 1, 3, 1, 1, 1],
    [1, 2, 1, 1, 1, 2, 1],
    [4, 1, 1, 1, 1, 1, 2],
  ]) {
    const hands = counts.flatMap((count, chair) =>
      Array.from({ length: count }, (_, at) => ({ ...won, chair, doubled: at === 1 })),
    );
    await ann.pretend({ t: "state", state: { ...over, events: [], round: { ...over.round, hands, insured: [] } } });
    assert.equal(await ann.page.locator(".betting-place .betting-hand").count(), hands.length);
    await ann.screenshot(`blackjack-split-${counts.join("")}`);
    for (const size of [NARROW, WIDE]) {
      await ann.page.setViewportSize(size);
      const hidden = await ann.page.locator(".betting-cloth").evaluate((it) => it.scrollHeight - it.clientHeight);
      assert.equal(hidden, 0, `the felt scrolls with ${counts} hands at a width of ${size.width}`);
    }
  }
});

test("a practice game of 21点 shows the next card for its password, and can be left and continued", async (t) => {
  const ann = await site.visit(t);
  const rules = { game: "blackjack", preset: "old_house", chairs: 1, peek_password: "芝麻开门" };
  await ann.makeTable({ rules });
  await ann.page.getByText("The dealer sees the next card").waitFor();
  // A first hand of 21 leaves nothing to play, so the deal is repeated.
  do {
    await ann.ready();
    await ann.until((state) => state.table.playing);
    await step(ann, () => button(ann, "bet").click());
  } while (!(await ann.until((state) => state.moves.length > 0 || state.result)).table.playing);

  const password = ann.page.locator(".blackjack-peek input");
  await password.fill("sesame");
  await password.press("Enter");
  await ann.page.getByText("gave a wrong password").first().waitFor();
  await password.fill(rules.peek_password);
  await password.press("Enter");
  await ann.page.locator(".blackjack-next .card").waitFor();
  const [held, next] = [await cardsShown(ann, ".betting-own"), await cardsShown(ann, ".blackjack-next")];
  await ann.screenshot("blackjack-peek");

  await ann.page.locator('a[href="#/"]').first().click();
  await ann.page.locator(`a[data-key="${ann.state?.id}"]`).click();
  await button(ann, "hit").waitFor();
  assert.deepEqual(await cardsShown(ann, ".betting-own"), held);
  await step(ann, () => ann.page.keyboard.press("h"));
  assert.deepEqual(await cardsShown(ann, ".betting-own"), [...held, ...next]);
});

test("a round of 十点半 at a full table, with a chip", async (t) => {
  const ann = await site.visit(t, { language: "zh", narrow: true });
  await ann.makeTable({ rules: { game: "tenhalf" }, cell_score: 10, chair: 3, bots: Array(7).fill("normal") });
  await ann.ready();
  await ann.page.locator('.betting-chip[data-amount="50"]').tap();
  await button(ann, "bet").tap();
  await button(ann, "hit").waitFor();
  assert.equal(await ann.page.locator(".betting-own .betting-stake").textContent(), "50");
  assert.equal(await ann.page.locator('[data-chair="0"] .betting-banker').count(), 1);
  assert.equal((await cardsShown(ann, '[data-chair="0"]'))[0], 0);
  await ann.screenshot("tenhalf-drawing");
  await playOut(ann);
  await ann.screenshot("tenhalf-over");
});

test("十点半 says when the computer sees the next card", async (t) => {
  const ann = await site.visit(t);
  await ann.makeTable({ rules: { game: "tenhalf", mode: "bankerless", chairs: 1, computer_sees_next_card: true } });
  await ann.page.getByText("the computer sees the next card").waitFor();
  await ann.ready();
  await ann.until((state) => state.table.playing);
  await playOut(ann);
  await ann.screenshot("tenhalf-practice");
});
