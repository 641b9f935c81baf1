// The page says what a thing costs, what was done for a player, and why the table waits.
/** @import { Json } from "../web/contract.d.ts" */
/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./harness.js";
import { replayed, simulated } from "./records.js";

const site = useSite();

/** @type {(who: Visitor, text: string | RegExp) => Promise<void>} */
const sees = (who, text) => who.page.getByText(text).first().waitFor();
/** @type {(who: Visitor, key: string) => Promise<void>} */
const press = (who, key) => who.page.locator(`[data-key^=${key}]`).first().click();
/** @param {Visitor} who */
const toLobby = (who) => press(who, "back");

test("namesakes, an absent player, a guest, and the price of leaving, each in the reader's language", async (t) => {
  const ann = await site.visit(t);
  const link = await ann.makeTable({ rules: { game: "hongzhong", chairs: 3, turn_seconds: 0 }, bots: ["easy"] });
  await ann.chat("first");
  await toLobby(ann);
  await ann.page.locator(".shell-rows time").waitFor();
  const twin = await site.visit(t, { language: "zh", path: link });
  await twin.sit(2);
  await sees(ann, "Someone has sat down at your Red Dragon Mahjong table");
  await sees(twin, "在等离线的 ① Ann，座位最多保留 2 分钟");
  await twin.chat("second");
  await sees(twin, /^③ Ann #\d+ second/);
  await sees(twin, /^① Ann #\d+ first/);

  await ann.page.getByRole("link", { name: "Continue" }).click();
  for (const player of [ann, twin]) await player.ready();
  await ann.until((state) => state.table.playing);
  await toLobby(ann);
  await press(ann, "discard-");
  await sees(ann, "costs you 320 points");
  assert.equal(ann.page.url(), link);
  await ann.page.getByRole("dialog").getByRole("button", { name: "Stand up" }).click();
  await sees(ann, "You left the round −320");
  await sees(ann, "A player left the round.");
  await sees(twin, "有玩家中途退出。");

  await press(twin, "bot-0");
  await twin.page.locator(".hz[data-phase=waiting]").waitFor();
  await toLobby(twin);
  await press(twin, "discard-");
  await twin.page.locator("[data-key^=discard-]").waitFor({ state: "detached" });
});

test("a timeout, a landlord who declined, insurance and a lost tie are put in words", async (t) => {
  const ann = await site.visit(t);
  await ann.makeTable({ rules: { game: "doudizhu", max_redeals: 0, turn_seconds: 1 }, bots: ["easy", "easy"] });
  const table = await ann.until(() => true);
  const declined = [
    { type: "bid_made", chair: 2, bid: 255, highest: 0 },
    { type: "landlord", chair: 0 },
  ];
  await ann.pretend({ t: "state", state: { ...table, events: declined } });
  await sees(ann, "no new deal is left, so Ann, who spoke first, is landlord");
  await ann.ready();
  await sees(ann, /Your time ran out, so the table moved for you: (Pass|Play)/);

  /** @type {(rules: Json, changes: [(view: Json) => void, string][]) => Promise<void>} */
  async function check(rules, changes) {
    await toLobby(ann);
    await ann.makeTable({ rules });
    const base = await ann.until(() => true);
    const steps = replayed(simulated(rules, 4), 0).map((round) => round.steps.at(-1));
    const { view } = steps.find((step) => step.view.shown?.length !== 0);
    const result = { ending: "finished", seats: [{ chair: 0, kind: "lose", score: -10 }] };
    for (const [change, words] of changes) {
      change(view);
      await ann.pretend({ t: "state", state: { ...base, round: view, result: /** @type {Json} */ (result) } });
      await ann.page.locator(".table-felt").getByText(words).first().waitFor();
    }
  }
  /** @type {(points: number, dealer: number[]) => (view: Json) => void} */
  const lostTo = (points, dealer) => (view) => {
    Object.assign(view, { dealer, dealer_total: { points }, insured: [0], bets: [10] });
    Object.assign(view.hands[0], { state: "stood", verdict: "lose", total: { points: 20 } });
  };
  await check({ game: "blackjack", chairs: 1 }, [
    [lostTo(21, [1, 13]), "Insurance +10"],
    [lostTo(21, [1, 5, 5]), "Insurance −5"],
  ]);
  await check({ game: "blackjack", chairs: 1, preset: "old_house" }, [[lostTo(20, [10, 13]), "Tie: bank wins"]]);
  /** @type {(cards: number[]) => (view: Json) => void} */
  const seven = (cards) => (view) => {
    for (const hand of view.hands) hand.value = { halves: 14, kind: "plain" };
    [view.hands[0].cards, view.hands[1].cards] = [[7], cards];
  };
  await check({ game: "tenhalf", chairs: 1 }, [
    [seven([0x17]), "Tie: bank wins"],
    [seven([3, 4]), "Fewer cards"],
  ]);
  await check({ game: "taizhou", chairs: 2 }, [
    [({ shown }) => Object.assign(shown[0], { split: shown[1].split }), "tie: bank wins"],
  ]);
});

test("Practice at 21点 peeks with one press, and no rules show what is idle or internal", async (t) => {
  const ann = await site.visit(t);
  const { page } = ann;
  const forms = page.getByRole("button", { name: "New table…" });
  await forms.first().waitFor();
  for (const form of await forms.all()) {
    await form.dispatchEvent("click");
    assert.doesNotMatch((await page.getByRole("dialog").textContent()) ?? "", /[_`]|gold room|cell|client|wire/i);
    await page.keyboard.press("Escape");
  }
  await page.locator("[data-game=blackjack]").getByRole("button", { name: "Practice" }).click();
  await press(ann, "rules");
  assert.doesNotMatch(await page.getByRole("dialog").innerText(), /3:2|Insurance|Doubling/);
  await page.keyboard.press("Escape");
  // A first hand of 21 leaves nothing to play, so the deal is repeated.
  for (;;) {
    const { round } = await ann.until((state) => state.moves.length > 0);
    const before = String(ann.state?.table.round_id);
    if (round.phase === "playing") break;
    await press(ann, "bet");
    if (!(await ann.until((state) => state.round.hands.length > 0)).result) continue;
    await ann.ready();
    await ann.until((state) => String(state.table.round_id) !== before);
  }
  await page.getByRole("button", { name: "Peek" }).click();
  await page.locator(".blackjack-next .card").waitFor();
});
