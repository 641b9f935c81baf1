/** @import { TableState } from "../web/contract.d.ts" */
/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./harness.js";

const site = useSite();

/** @type {(player: Visitor, key: string) => Promise<void>} */
const click = (player, key) => player.page.locator(`.tz [data-key=${key}]`).click();

/** @type {(player: Visitor, part: string) => Promise<number[]>} */
const cardsIn = (player, part) =>
  player.page.locator(`${part} .card`).evaluateAll((cards) => cards.map((card) => Number(card.dataset.card)));

/** @param {Visitor} player */
const ownNames = (player) => player.page.locator(".tz-seat.near .tz-name").allTextContents();

/** @type {(type: string) => (state: TableState) => boolean} */
const offers = (type) => (state) => state.moves.some((move) => move.type === type);

test("a round of 台州四张 by clicking, to the showdown", async (t) => {
  const banker = await site.visit(t, { name: "玩家一", language: "zh" });
  const link = await banker.makeTable({ rules: { game: "taizhou" }, cell_score: 10, bots: ["normal", "normal"] });
  const caller = await site.visit(t, { name: "Bo", path: link, narrow: true });
  await caller.sit(3);
  await caller.page.setViewportSize({ width: 360, height: 560 });
  await banker.screenshot("taizhou-waiting");
  const players = [banker, caller];
  for (const player of players) await player.ready();

  await caller.page.locator(".tz-options", { hasNotText: "…" }).locator("[data-key=option-2]").waitFor();
  /** @param {string} part */
  const bottomOf = (part) => caller.page.locator(part).evaluate((element) => element.getBoundingClientRect().bottom);
  assert((await bottomOf("[data-key=split]")) <= (await bottomOf(".table-felt")), "a short screen hides the buttons");

  const previews = [];
  for (const player of players) {
    const { moves } = await player.until(offers("split"));
    await player.page.locator(".tz-options", { hasNotText: "…" }).locator("[data-key=option-2]").click();
    assert.deepEqual(await cardsIn(player, ".tz-seat.near"), [...moves[2].front, ...moves[2].back]);
    await click(player, `card-${moves[2].front[0]}`);
    await player.screenshot(`taizhou-splitting-${previews.length}`);
    await click(player, `card-${moves[2].back[0]}`);
    const cards = await cardsIn(player, ".tz-seat.near");
    const isInFront = (/** @type {number} */ card) => cards.indexOf(card) < 2;
    assert.equal(isInFront(moves[2].front[0]), isInFront(moves[2].back[1]));
    previews.push({ cards, names: await ownNames(player) });
    await click(player, "split");
  }

  await banker.until(offers("stake"));
  await click(banker, "stake-20");
  await banker.screenshot("taizhou-staking");
  assert.equal(await banker.page.locator("[data-key=amount]").inputValue(), "20");
  await banker.page.locator("[data-key=amount]").fill("17");
  await click(banker, "stake");
  await caller.page.getByRole("button", { name: "Call 17" }).waitFor();
  await caller.screenshot("taizhou-calling");
  assert.deepEqual(await cardsIn(caller, ".tz-seat.right"), [0, 0, 0, 0]);
  await click(caller, "call");

  for (const [index, player] of players.entries()) {
    await player.result.waitFor();
    await player.screenshot(`taizhou-showdown-${index}`);
    assert.deepEqual({ cards: await cardsIn(player, ".tz-seat.near"), names: await ownNames(player) }, previews[index]);
  }
  assert.doesNotMatch(previews[1].names.join(), /\p{Script=Han}/u);
  assert.deepEqual(await cardsIn(caller, ".tz-seat.right"), previews[0].cards);
  const { result } = await caller.until((state) => state.result);
  const handsWon = await caller.page.locator(".tz-seat.near .won").count();
  assert.equal(result?.seats.find(({ chair }) => chair === 3)?.score, (handsWon - 1) * 17);
});

test("the keyboard picks a split and folds, and the folded cards stay down", async (t) => {
  const banker = await site.visit(t);
  const link = await banker.makeTable({ rules: { game: "taizhou", chairs: 2, ranking: "classic" } });
  const folder = await site.visit(t, { name: "Bo", path: link });
  await folder.sit(1);
  for (const player of [banker, folder]) await player.ready();
  const { moves } = await folder.until(offers("split"));
  await folder.page.locator("[data-key=split]").waitFor();
  await folder.page.keyboard.press("2");
  assert.deepEqual(await cardsIn(folder, ".tz-seat.near"), [...moves[1].front, ...moves[1].back]);
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await folder.page.keyboard.press(key);
  await banker.page.locator(".tz-seat.far", { hasText: "Folded" }).waitFor();
  await banker.result.waitFor();
  await banker.screenshot("taizhou-walkover");
  assert.deepEqual(await cardsIn(banker, ".tz-seat.far"), [0, 0, 0, 0]);
});
