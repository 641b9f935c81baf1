/** @import { Json } from "../web/contract.d.ts" */
/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDueOrOver, move } from "./doudizhu-player.js";
import { useSite } from "./harness.js";
import { replayed, simulated } from "./records.js";

const site = useSite();

/** @type {(who: Visitor, key: string) => import("playwright-core").Locator} */
const button = (who, key) => who.page.locator(`.hz [data-key^=${key}]`).first();

/** @type {(who: Visitor, part: string) => Promise<number[]>} */
const tilesIn = (who, part) =>
  who.page.locator(`${part} .tile`).evaluateAll((tiles) => tiles.map((tile) => Number(tile.dataset.tile)));

/** @param {number[]} tiles */
const sorted = (tiles) => tiles.toSorted((a, b) => a - b);

test("a round of 红中麻将 by clicking, at a table that waits, then its replay and the check of its wall", async (t) => {
  const ann = await site.visit(t, { language: "zh" });
  const { page } = ann;
  await ann.makeTable({ rules: { game: "hongzhong", turn_seconds: 0 }, bots: ["normal", "normal", "normal"] });
  await ann.ready();
  let state = await ann.until(isDueOrOver);
  for (let turn = 0; !state.result; turn++, state = await ann.until(isDueOrOver)) {
    const { type, tile } = state.moves[0];
    assert.deepEqual(sorted(await tilesIn(ann, ".hz-hand")), state.round.hand);
    assert.equal(await page.locator(".seat-own.seat-due:not(:has(.seat-clock))").count(), 1);
    if (turn === 3) await ann.screenshot("hongzhong-playing");
    await move(ann, async () => {
      if (type !== "discard") return button(ann, type).click();
      if (turn > 0) {
        await button(ann, "hint").click();
        await page.locator(".hz-hand [aria-pressed=true]").waitFor();
        return button(ann, "discard").click();
      }
      const lowest = page.locator(`.hz-hand button:has([data-tile="${tile}"])`).first();
      await lowest.click();
      assert(!ann.requests.some((request) => request.t === "move" && request.move.type === "discard"));
      await lowest.click();
    });
  }
  await ann.result.waitFor();
  await ann.screenshot("hongzhong-over");
  const { showdown, seats } = state.round;
  const melded = seats[1].melds.length;
  assert.deepEqual(await tilesIn(ann, ".hz-horses"), showdown.reserve.slice(0, showdown.horses));
  assert.equal(await page.locator(".hz-hit").count(), showdown.hits);
  assert.equal(await page.locator(".hz-seat.right .hz-meld").count(), melded);
  assert.deepEqual(await tilesIn(ann, ".hz-seat.right .hz-tiles >"), showdown.hands[1]);
  assert(!ann.replies.some((reply) => reply.t === "error"));

  await page.goto(`${site.server.url}#/history`);
  await page.getByRole("link", { name: "回放" }).click();
  await page.locator(".hz-hand .tile").first().waitFor();
  await ann.assertFits("hongzhong-replay", [".hz-hand .tile"]);
  await page.getByRole("button", { name: "验证发牌" }).click();
  await page.locator(".history-conclusion").waitFor();
  assert.deepEqual(await page.locator("li:not([data-verdict=pass])").allTextContents(), []);
  assert.equal((await tilesIn(ann, ".history-deck")).filter((tile) => tile === 0x35).length, 4);
  assert.equal(await page.locator(".card").count(), 0);
});

test("claims, kongs and a full river fit a phone, and a seat that cannot claim is shown nothing of one", async (t) => {
  const ann = await site.visit(t);
  await ann.makeTable({ rules: { game: "hongzhong" }, bots: ["easy", "easy", "easy"] });
  const base = await ann.until(() => true);
  /** @type {(view: Json, moves: Json[]) => Promise<void>} */
  function show(view, moves) {
    const awaited = moves.length > 0 ? [0] : [];
    const table = { ...base.table, playing: view.phase !== "over", players: view.players, awaited };
    return ann.pretend({ t: "state", state: { ...base, table, round: view, moves, events: [] } });
  }
  /** @param {Json} view */
  const bulk = (view) => JSON.stringify(view.seats).length;

  for (const chairs of [2, 3, 4]) {
    const rounds = replayed(simulated({ game: "hongzhong", chairs, horses: 6 }, 3, [], "easy"), 0);
    const views = rounds.flatMap(({ steps }) => steps.map((/** @type {Json} */ step) => step.view));
    views.sort((a, b) => bulk(b) - bulk(a));
    const claim = views.find(({ phase, offer }) => phase === "claiming" && offer.pung);
    const tile = claim.open;
    await show(claim, [{ type: "kong", tile }, { type: "pung", tile }, { type: "pass" }]);
    const seen = [".hz-hand .tile", ".hz-river .tile", ".hz-meld .tile"];
    await ann.assertFits(`hongzhong-claim-${chairs}`, [...seen, ".hz-offered", ".seat-clock"]);
    await show({ ...claim, offer: {} }, []);
    assert.equal(await ann.page.locator(".seat-due, .seat-clock, .hz-actions button").count(), 0);

    const own = views.find(({ drawn }) => drawn);
    await show(own, [{ type: "win" }, { type: "kong", tile: own.drawn }, { type: "discard", tile: own.drawn }]);
    await ann.assertFits(`hongzhong-kong-${chairs}`, seen);
    if (chairs === 4) await button(ann, "kong").click();
    if (chairs === 4) await ann.until(() => ann.requests.some((it) => it.t === "move" && it.move.tile === own.drawn));
    await show(
      views.find(({ showdown }) => showdown.horses > 0),
      [],
    );
    await ann.assertFits(`hongzhong-showdown-${chairs}`, [".hz-hand .tile", ".hz-tiles .tile", ".hz-horses .tile"]);
  }
});
