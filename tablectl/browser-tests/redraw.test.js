// What a player is in the middle of must outlast a redraw.
/** @import { TestContext } from "node:test" */
/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./harness.js";

const site = useSite();

/**
 * Ann at a table, and a way to have it drawn again: a watcher changes their name.
 * @param {TestContext} t
 * @param {Parameters<Visitor["makeTable"]>[0]} order
 */
async function watchedTable(t, order) {
  const ann = await site.visit(t);
  const bo = await site.visit(t, { name: "Bo", path: await ann.makeTable(order) });
  await ann.page.getByText("Watching: Bo").waitFor();
  let names = 0;
  async function redraw() {
    const name = `Bo ${++names}`;
    await bo.send({ t: "rename", name });
    await ann.until((state) => state.spectators[0] === name);
  }
  const drawn = () => ann.page.getByText(`Watching: Bo ${names}`).waitFor();
  return { ann, bo, page: ann.page, redraw, drawn };
}

/** @type {(who: Visitor, selector: string) => Promise<boolean>} */
const has = (who, selector) => who.page.evaluate((wanted) => document.querySelector(wanted) !== null, selector);

test("an open list, selected text and the focus behind a dialog outlast a redraw", async (t) => {
  const { ann, bo, page, redraw, drawn } = await watchedTable(t, { rules: { game: "taizhou" } });
  const level = page.getByLabel("Bot level");
  await level.selectOption("hard");
  await level.click();
  await page.locator("select:open").waitFor();
  await redraw();
  await drawn();
  assert(await has(ann, "select:open"), "a watcher closed the list");
  await bo.send({ t: "sit", chair: 1 });
  await page.locator(".seat-name", { hasText: "Bo" }).waitFor();
  assert(await has(ann, "select:open"), "a new player closed the list");
  await page.keyboard.press("Escape");
  await bo.send({ t: "stand" });
  await drawn();

  await page.locator(".table-scores tbody th").selectText();
  await redraw();
  await drawn();
  assert.equal(await page.evaluate(() => String(getSelection())), "Ann");

  // The button was drawn while Bo sat, and must fill that chair too.
  await page.getByRole("button", { name: "Fill with bots" }).click();
  await ann.until((state) => state.seats.slice(1).every((seat) => seat?.bot === "hard"));
  await ann.ready();
  await page.locator("[data-key=split]").waitFor();
  await page.getByRole("button", { name: "Stand up" }).press("Enter");
  await redraw();
  await drawn();
  await page.getByRole("button", { name: "Cancel" }).press("Enter");
  assert.equal(await page.locator(":focus").textContent(), "Stand up");
});

test("the lobby's open list outlasts a change of points", async (t) => {
  const ann = await site.visit(t);
  await ann.page.getByLabel("Bot level").click();
  await ann.page.locator("select:open").waitFor();
  // The server answers this as it tells of a new balance.
  await ann.send({ t: "rename", name: "Anna" });
  await ann.page.getByRole("button", { name: "Anna" }).waitFor();
  assert(await has(ann, "select:open"));
});

test("a press of Space or of the mouse counts although the table changes under it", async (t) => {
  const { ann, page, redraw, drawn } = await watchedTable(t, { rules: { game: "blackjack" } });
  // This table moves its badges on each redraw.
  await page.locator("[data-key=bot-1]").focus();
  await page.keyboard.down("Space");
  await redraw();
  await page.keyboard.up("Space");
  await ann.until((state) => state.seats[1]?.bot);
  await drawn();

  await page.locator("[data-key=bot-2]").hover();
  await page.mouse.down();
  await redraw();
  await page.mouse.up();
  await ann.until((state) => state.seats[2]?.bot);
  await drawn();

  await page.locator("[data-key=ready]").focus();
  await page.keyboard.down("Space");
  await redraw();
  await page.keyboard.up("Space");
  await page.locator(".betting input[type=number]").fill("3");
  await redraw();
  await drawn();
  await page.keyboard.type("7");
  assert.equal(await page.locator(".betting input[type=number]").inputValue(), "37");
});

test("a hint's mark outlasts a redraw", async (t) => {
  const order = { rules: { game: "gomoku", opening: "swap2" }, shared_screen: true };
  const { ann, page, redraw, drawn } = await watchedTable(t, order);
  await ann.send({ t: "ready", on: true });
  // White's stone in a corner makes Black the clear choice.
  for (const [x, y] of [
    [7, 7],
    [0, 0],
    [8, 7],
  ])
    await ann.send({ t: "move", move: { type: "place", point: { x, y } } });
  await page.locator("[data-key=swap]").waitFor();
  await page.locator("[data-key=hint]").click();
  await page.locator("[data-key=swap].primary").waitFor();
  await redraw();
  await drawn();
  assert(await has(ann, "[data-key=swap].primary"));
});

test("a half-typed nickname outlasts a change of language", async (t) => {
  const { page } = await site.visit(t);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await page.locator("[name=nickname]").fill("小");
  await page.getByRole("button", { name: "中文" }).click();
  assert.equal(await page.getByLabel("昵称").inputValue(), "小");
});
