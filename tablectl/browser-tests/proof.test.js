// The check of a deal, after real rounds in real browsers.
/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./harness.js";

const site = useSite();

/**
 * Leaves each move of a round to autoplay.
 * @param {Visitor[]} players
 */
async function playRound(...players) {
  const earlier = String(players[0].state?.table.round_id);
  for (const player of players) await player.ready();
  for (const player of players) {
    const { result } = await player.until(({ table }) => String(table.round_id) !== earlier);
    if (!result) await player.send({ t: "move", move: { type: "set_autoplay", on: true }, id: 0 });
  }
  for (const player of players) await player.until(({ result }) => result);
}

/**
 * The checks that a player's last round does not pass.
 * @param {Visitor} player
 */
async function doubts(player) {
  const { page, state } = player;
  const round = Buffer.from(state?.table.round_id ?? []).toString("hex");
  await page.goto(`${site.server.url}#/history/${round}`);
  await page.getByRole("button", { name: "Check the deal" }).click();
  await page.locator(".history-conclusion").waitFor();
  const findings = await page
    .locator("li[data-verdict]")
    .evaluateAll((items) => items.map(({ dataset }) => `${dataset.check} ${dataset.verdict}`));
  const found = findings.filter((finding) => !finding.endsWith(" pass"));
  if (found.length > 0) await player.screenshot("check-in-doubt-en");
  await page.getByRole("button", { name: "Close" }).click();
  assert.equal(findings.length, 10);
  return found;
}

test("against bots, a table's second round passes every check in each game", async (t) => {
  const ann = await site.visit(t);
  for (const [game, bots] of Object.entries({ doudizhu: 2, taizhou: 3, tenhalf: 3, blackjack: 2, gomoku: 1 })) {
    await ann.makeTable({ rules: { game, autoplay_level: "easy" }, chair: 1, bots: Array(bots).fill("easy") });
    await playRound(ann);
    await playRound(ann);
    assert.deepEqual(await doubts(ann), [], game);
    await ann.page.goto(`${site.server.url}#/`);
  }
});

test("of two people, only the one who added later is told that nobody could choose the shuffle", async (t) => {
  const ann = await site.visit(t);
  const link = await ann.makeTable({ rules: { game: "taizhou", chairs: 2 } });
  const bo = await site.visit(t, { name: "Bo", path: link });
  await bo.sit(1);
  await ann.page.reload();
  await playRound(ann, bo);
  assert.deepEqual(await doubts(ann), ["last unknown"]);
  assert.deepEqual(await doubts(bo), []);
});
