/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { pointName } from "../web/games/gomoku/points.js";
import { useSite } from "./harness.js";

const site = useSite();

/** @type {(who: Visitor, name: string) => import("playwright-core").Locator} */
const point = (who, name) => who.page.locator(`[data-point=${name}]`);
/** @type {(who: Visitor, key: string) => import("playwright-core").Locator} */
const button = (who, key) => who.page.locator(`.gomoku [data-key=${key}]`);
/** @type {(who: Visitor, count: number) => Promise<unknown>} */
const stones = (who, count) => who.until((state) => state.round?.moves.length === count);
/** @type {(who: Visitor, text: string) => Promise<void>} */
const sees = (who, text) => who.page.getByText(text).first().waitFor();

test("a whole game against the computer, by clicking", async (t) => {
  const ann = await site.visit(t);
  await ann.makeTable({ rules: { game: "gomoku" }, chair: 1, bots: ["normal"] });
  await ann.ready();
  // Ann wanders along the edges, so the computer soon has five.
  for (let played = 0; ; ) {
    const { round, moves } = await ann.until(
      (state) => state.result || (state.round?.turn === 1 && state.round.moves.length > played),
    );
    if (round.phase === "over") break;
    played = round.moves.length;
    const places = moves.filter((move) => move.type === "place");
    await point(ann, pointName(places[played].point)).click();
  }
  await sees(ann, "Black wins. Five in a row");
  await ann.result.waitFor();
  assert.equal(await ann.page.locator(".gomoku-points .black.winning").count(), 5);
  assert.equal(await ann.page.locator(".gomoku-moves li").count(), ann.state?.round.moves.length);
  await ann.screenshot("gomoku-won");
});

test("two people at one keyboard undo a stone, and meet a forbidden point", async (t) => {
  const ann = await site.visit(t);
  const { keyboard } = ann.page;
  await ann.makeTable({ rules: { game: "gomoku", rule: "renju" }, shared_screen: true });
  await ann.ready();
  await stones(ann, 0);
  await point(ann, "H8").focus();
  /** @type {Record<string, string>} */
  const keys = { l: "ArrowLeft", r: "ArrowRight", u: "ArrowUp", d: "ArrowDown" };
  const walk = async (/** @type {string} */ path) => {
    for (const step of path) await keyboard.press(keys[step] ?? "");
    await keyboard.press("Enter");
  };
  // Black takes G8, F8, H9 and H10, which makes H8 a double three.
  for (const [index, path] of ["l", "dd", "luu", "ddd", "rruuuu", "rr", "llu", "rrr"].entries()) {
    await walk(path);
    await stones(ann, index + 1);
  }
  await ann.page.locator("[data-point=H8].forbidden").waitFor();
  await walk("llldd");
  await sees(ann, "H8 is forbidden to Black: double three");
  await ann.screenshot("gomoku-forbidden");
  assert.equal(ann.state?.round.moves.length, 8);

  await keyboard.press("Tab");
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await button(ann, "agree").press("Enter");
  await stones(ann, 7);
  assert.deepEqual(ann.state?.round.undos_left, [5, 4]);
  await ann.page.locator("[data-point=H10].black").waitFor();
  assert.equal(await ann.page.locator(".gomoku-points .forbidden").count(), 0);
  await walk("");
  await ann.page.locator("[data-point=H8].white").waitFor();
});

test("in renju a pass is confirmed and listed, and a second one draws, also in the replay", async (t) => {
  const ann = await site.visit(t, { narrow: true, language: "zh" });
  const path = await ann.makeTable({ rules: { game: "gomoku", rule: "renju", allow_pass: true } });
  const bob = await site.visit(t, { name: "Bob", path });
  await bob.sit(1);
  await bob.ready();
  await ann.ready();
  await stones(ann, 0);
  assert.ok(await button(ann, "pass").isDisabled());
  for (const [index, name] of ["G8", "A1", "I8", "pass", "H7", "A5", "H9", "pass"].entries()) {
    const who = index % 2 === 0 ? ann : bob;
    await stones(who, index);
    await (name === "pass" ? button(who, "pass") : point(who, name)).click();
    if (name === "pass") await button(who, "confirm").click();
  }
  await sees(ann, "对方停一手，轮到黑棋");
  await point(ann, "H8").click();
  await sees(ann, "H8 是黑棋的三三禁手");
  await button(ann, "pass").click();
  await sees(ann, "再停一手即和棋");
  await ann.screenshot("gomoku-passing");
  await button(ann, "confirm").click();
  await sees(bob, "Drawn: both players passed");
  await bob.page.getByRole("link", { name: "Lobby" }).click();
  await bob.page.getByRole("link", { name: "History" }).click();
  await bob.page.getByRole("link", { name: "Replay" }).first().click();
  await bob.page.getByRole("slider").press("End");
  await sees(bob, "Drawn: both players passed");
  assert.equal(await bob.page.locator(".gomoku-moves li", { hasText: "Pass" }).count(), 3);
  assert.equal(await bob.page.locator(".gomoku-points .black").count(), 4);
});

test("the two sides of a shared screen have names of their own, and win no points", async (t) => {
  const ann = await site.visit(t);
  await ann.page.getByRole("button", { name: "Two players" }).click();
  await point(ann, "H8").waitFor();
  await stones(ann, 0);
  for (const names of [".seat-name", ".table-scores tbody th"]) {
    assert.deepEqual(await ann.page.locator(names).allTextContents(), ["① Ann", "② Ann"]);
  }
  await point(ann, "H8").click();
  await sees(ann, "White to move");
  await button(ann, "offer_draw").click();
  await sees(ann, "② Ann offers a draw");
  await button(ann, "decline").click();
  await sees(ann, "White to move");
  await button(ann, "resign").click();
  await button(ann, "confirm").click();
  await sees(ann, "Won by ① Ann");
  await ann.screenshot("gomoku-shared");
  assert.equal(await ann.page.locator(".shell-gain, .shell-loss").count(), 0);
  await ann.page.getByRole("link", { name: "Lobby" }).click();
  await sees(ann, "① Ann · ② Ann");
  await ann.page.getByRole("link", { name: "History" }).click();
  await ann.page.getByRole("link", { name: "Replay" }).click();
  await ann.page.getByRole("slider").press("End");
  await sees(ann, "Won by ① Ann");
  assert.equal(await ann.page.locator(".shell-gain, .shell-loss").count(), 0);
});

test("over the network: a finger confirms its stone, colours swap, a draw is declined, and one resigns", async (t) => {
  const ann = await site.visit(t, { narrow: true, language: "zh" });
  const path = await ann.makeTable({ rules: { game: "gomoku", opening: "swap2" } });
  const bob = await site.visit(t, { name: "Bob", path });
  await bob.sit(1);
  await bob.ready();
  await ann.ready();
  await stones(ann, 0);
  await point(ann, "G7").tap();
  await sees(ann, "下在 G7");
  await ann.screenshot("gomoku-aimed");
  for (const [index, name] of ["H8", "H9", "K8"].entries()) {
    await point(ann, name).tap();
    await (index === 0 ? button(ann, "confirm") : point(ann, name)).tap();
    await stones(ann, index + 1);
  }
  assert.deepEqual(ann.state?.round.moves.map(pointName), ["H8", "H9", "K8"]);

  await button(bob, "defer").waitFor();
  await bob.screenshot("gomoku-choosing");
  await button(bob, "swap").click();
  await sees(ann, "轮到你了（白棋）");
  await button(ann, "hint").tap();
  await button(ann, "confirm").waitFor();
  await button(bob, "offer_draw").click();
  await button(ann, "decline").tap();
  await sees(bob, "The draw was not agreed");
  await button(ann, "confirm").tap();
  await sees(bob, "Your move (Black)");
  await button(bob, "resign").click();
  await button(bob, "confirm").click();
  await sees(ann, "白棋胜");
});
