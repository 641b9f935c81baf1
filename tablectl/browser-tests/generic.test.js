// A game that the page does not know: examples/highcard, if HIGHCARD names its library.
// Otherwise the generic table is forced on 十点半.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./harness.js";

const { HIGHCARD } = process.env;
const site = useSite(HIGHCARD ? ["--module", HIGHCARD] : []);
const game = HIGHCARD ? "highcard" : "tenhalf";

test(`${game} is played from its view and legal moves, by keyboard`, async (t) => {
  const ann = await site.visit(t, { path: HIGHCARD ? "/" : "/?generic" });
  const { page } = ann;
  const tile = page.locator(`[data-game=${game}]`);
  await tile.getByRole("button", { name: "New table…" }).click();
  await page.locator("[name=turn_seconds]").waitFor({ state: "attached" });
  await page.keyboard.press("Escape");
  await tile.getByRole("button", { name: "Play the computer" }).click();

  // In highcard all the others may fold before this seat has a move.
  let moves = 0;
  for (;;) {
    const before = await ann.until((state) => state.result || state.moves.length > 0);
    if (before.result && moves > 0) break;
    if (before.result) {
      await ann.ready();
      await ann.until((state) => String(state.table.round_id) !== String(before.table.round_id));
      continue;
    }
    const buttons = page.locator(".generic-moves button");
    await buttons.nth(before.moves.length - 1).waitFor();
    if (moves++ === 0) await ann.assertFits(`generic-${game}`, [".generic-view", ".seat-own .seat-clock"]);
    await buttons.first().press("Enter");
    await ann.until((state) => state !== before && state.events.length > 0);
    assert(ann.requests.some((request) => request.t === "move" && request.move.type === before.moves[0].type));
  }
  await ann.result.waitFor();
  assert((await page.locator(".generic-view .card:not(.card-back)").count()) > 0);
  assert.deepEqual(
    ann.replies.filter((reply) => reply.t === "error"),
    [],
  );
});

test("a table that waits marks who is due, and shows no clock", async (t) => {
  const ann = await site.visit(t);
  await ann.makeTable({ rules: { game, turn_seconds: 0 }, bots: ["easy"] });
  for (let state = null; !state?.moves.length; ) {
    const last = String(state?.table.round_id);
    await ann.ready();
    state = await ann.until((it) => it.moves.length > 0 || (it.result && String(it.table.round_id) !== last));
  }
  await ann.page.locator(".seat-own.seat-due").waitFor();
  assert.equal(await ann.page.locator(".seat-clock").count(), 0);
});
