// The lobby, chat, sound and history.
/** @import { Page } from "playwright-core" */
/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { useSite } from "./harness.js";

const site = useSite();

/** @type {(page: Page | import("playwright-core").Locator, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("the form makes a table under its rules, and says why it cannot", async (t) => {
  const ann = await site.visit(t);
  const { page } = ann;
  await ann.screenshot("lobby-en");
  await press(page.locator("[data-game=doudizhu]"), "New table…");
  await page.locator("[name=base]").selectOption("doudizhu-grab");
  await page.locator("[name=cell_score]").fill("5");
  await page.getByText("Game rules").click();
  await page.locator("[name=rocket_ends_trick]").check();
  await ann.screenshot("form-en");
  await page.getByText("Clock and autoplay").click();
  await page.locator("[name=bot_delay_ms]").fill("99000");
  await press(page, "Create");
  await page.getByRole("alert").getByText("“Bots' pause (ms)” must be shorter than the time for a move.").waitFor();
  await page.locator("[name=bot_delay_ms]").fill("0");
  await press(page, "Create");
  await ann.until((state) => state.chair === 0);
  const { auction, max_multiplier, rocket_ends_trick } =
    ann.replies.find((reply) => reply.t === "joined")?.info.rules ?? {};
  assert.deepEqual([auction, max_multiplier, rocket_ends_trick], ["grab", 64, true]);
  await ann.screenshot("waiting-en");
  await press(page, "Rules");
  await page.getByRole("dialog").locator("dl div", { hasText: "Max multiplier" }).getByText("64").waitFor();
  await ann.screenshot("rules-en");
  await page.keyboard.press("Escape");

  const bo = await site.visit(t, { name: "小波", language: "zh" });
  await bo.page.getByRole("link", { name: "加入" }).waitFor();
  await bo.screenshot("lobby-zh");
  await bo.page.getByRole("link", { name: "加入" }).click();
  await bo.sit(2);
  await bo.page.getByLabel("电脑水平").selectOption("easy");
  await press(bo.page, "加电脑");
  await ann.until((state) => state.seats[1]?.bot === "easy");
  await bo.ready();
  await ann.ready();
  assert.equal((await bo.until((state) => state.table.playing)).table.cell_score, 5);
  await bo.screenshot("table-zh");

  await press(bo.page, "站起");
  await press(bo.page, "取消");
  assert(!bo.requests.some((request) => request.t === "stand"));
  await press(bo.page, "站起");
  await press(bo.page.getByRole("dialog"), "站起");
  await bo.until((state) => state.chair === null);
});

test("every quick start begins a round, which the lobby then offers to continue", async (t) => {
  const ann = await site.visit(t);
  const { page } = ann;
  const starts = page.locator(".lobby-game button").filter({ hasNotText: "New table" });
  await starts.first().waitFor();
  assert.equal(await starts.count(), 12);
  for (let index = 0; index < 12; index++) {
    const earlier = ann.state?.id;
    await starts.nth(index).click();
    await ann.until((state) => state.id !== earlier && state.round);
    if (index === 0) {
      await page.getByRole("link", { name: "Lobby" }).click();
      await page.getByRole("link", { name: "Continue" }).click();
      await page.locator(".seat-own", { hasText: "Ann" }).waitFor();
    }
    await press(page.locator(".table-bar"), "Stand up");
    if (await page.getByRole("dialog").isVisible()) await press(page.getByRole("dialog"), "Stand up");
    await page.getByRole("link", { name: "Lobby" }).click();
  }
  assert.deepEqual(
    ann.replies.filter((reply) => reply.t === "error"),
    [],
  );
  const made = ann.replies.flatMap((reply) => (reply.t === "joined" ? [reply.info.rules] : []));
  const { scoring, language } = made.find(({ game }) => game === "gomoku") ?? {};
  assert.deepEqual([scoring, language], ["cell", "en"]);
});

test("a token that the server does not know is kept until a new nickname is typed", async (t) => {
  const { page } = await site.visit(t);
  await page.evaluate(() => localStorage.setItem("tablesink.token", '"elsewhere"'));
  await page.reload();
  await page.locator("[name=nickname]").waitFor();
  assert.equal(await page.evaluate(() => localStorage.getItem("tablesink.token")), '"elsewhere"');
  await page.locator("[name=nickname]").fill("Anew");
  await page.keyboard.press("Enter");
  await page.locator(".lobby-game").first().waitFor();
});

test("names and chat stay text, and outlast a reload and a change of language", async (t) => {
  const [name, text] = ["<b>Ann</b>", '<img src="x" onerror="document.title = 1"> &amp; 你好'];
  const ann = await site.visit(t, { name });
  const bo = await site.visit(t, { name: "Bo", path: await ann.makeTable({ rules: { game: "taizhou" } }) });
  await ann.chat(text);
  await bo.page.getByRole("log").getByText(`${name} ${text}`).waitFor();
  await bo.chat("hello");
  await ann.page.getByRole("log").getByText("Bo (watching) hello").waitFor();
  await ann.page.reload();
  await ann.page.locator(".seat-own", { hasText: name }).waitFor();
  await press(ann.page, "中文");
  await ann.page.getByRole("log").getByText("Bo（旁观） hello").waitFor();
  for (const { page } of [ann, bo])
    assert.equal(await page.locator("main img, .table-side b, .seat-badge b").count(), 0);
  await ann.screenshot("chat-zh");

  await bo.page.goto(`${site.server.url}#/table/nowhere`);
  await bo.page.getByText("There is no such table").waitFor();
});

test("a finished round can be replayed and checked, and a changed record fails", async (t) => {
  const ann = await site.visit(t);
  const { page } = ann;
  await page.evaluate(() => Object.defineProperty(crypto, "subtle", { value: undefined }));
  await ann.makeTable({ rules: { game: "doudizhu", autoplay_level: "easy" }, bots: ["easy", "easy"] });
  await ann.ready();
  await press(page, "Autoplay");
  await ann.result.waitFor();
  const result = await ann.result.textContent();
  await ann.screenshot("result-en");
  await page.getByRole("link", { name: "Lobby" }).click();
  await page.getByRole("link", { name: "History" }).click();
  await page.getByRole("link", { name: "Replay" }).waitFor();
  await ann.screenshot("history-en");
  await page.getByRole("link", { name: "Replay" }).click();
  await press(page, "Next step");
  await page.locator(".history-caption").getByText(/^2 \//).waitFor();
  assert((await page.locator(".table-felt .card:not(.card-back)").count()) >= 17);
  await ann.screenshot("replay-en");
  await page.getByRole("slider").press("End");
  assert.equal(await ann.result.textContent(), result);

  /** @param {string} verdict */
  async function checksWith(verdict) {
    await page.locator(".history-conclusion").waitFor();
    return page.locator(`li[data-verdict=${verdict}]`).evaluateAll((items) => items.map((item) => item.dataset.check));
  }
  await press(page, "Check the deal");
  const checks = "commitment seen entropy notices last unbroken table cards draws hash";
  assert.deepEqual(await checksWith("pass"), checks.split(" "));
  await ann.screenshot("check-en");
  await press(page, "Close");

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download the record")]);
  const record = readFileSync(await download.path(), "utf8");
  const tampered = record.replace(/"deck":"(..)(..)/, '"deck":"$2$1');
  await press(page, "中文");
  await ann.screenshot("replay-zh");
  await page.getByRole("link", { name: "战绩" }).click();
  await page
    .getByLabel("验证记录文件")
    .setInputFiles({ name: "round.jsonl", mimeType: "text/plain", buffer: Buffer.from(tampered) });
  assert.deepEqual(await checksWith("fail"), ["draws", "hash"]);
  await ann.screenshot("check-zh");
});

/** A tenth of a second of silence. */
function waveFile() {
  const header = "52494646 44030000 57415645 666d7420 10000000 01000100 401f0000 401f0000 01000800 64617461 20030000";
  const buffer = Buffer.concat([Buffer.from(header.replaceAll(" ", ""), "hex"), Buffer.alloc(800, 128)]);
  return { name: "quiet.wav", mimeType: "audio/wav", buffer };
}

test("sounds and music each have a switch, which is remembered", async (t) => {
  const ann = await site.visit(t);
  const { page } = ann;
  await page.evaluate(() => {
    for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
      const { start } = prototype;
      prototype.start = function (/** @type {number | undefined} */ when) {
        performance.mark(this instanceof AudioBufferSourceNode && this.loop ? "loop" : "voice");
        start.call(this, when);
      };
    }
  });
  /** @param {string} mark */
  const heard = (mark) => page.evaluate((name) => performance.getEntriesByName(name).length, mark);
  /** @param {string} name */
  const toggle = (name) => page.getByRole("switch", { name });
  async function playRound() {
    const earlier = String(ann.state?.table.round_id);
    await ann.ready();
    await press(page, "Autoplay");
    await ann.until((state) => state.result && String(state.table.round_id) !== earlier);
    await ann.result.waitFor();
  }

  // An easy bot might fold at once, and leave no time to press Autoplay.
  await ann.makeTable({ rules: { game: "taizhou", chairs: 2 }, bots: ["normal"] });
  await playRound();
  assert((await heard("voice")) > 0);
  await press(page, "Sound");
  await toggle("Sound effects").uncheck();
  await press(page, "Close");
  await page.evaluate(() => performance.clearMarks());
  await playRound();
  assert.equal(await heard("voice"), 0);

  await press(page, "Sound");
  await toggle("Background music").check();
  await page.waitForFunction(() => performance.getEntriesByName("voice").length > 0);
  await page.getByLabel("Choose a file").setInputFiles({ ...waveFile(), buffer: Buffer.from("no music") });
  await page.getByText("cannot play that file").waitFor();
  await page.getByLabel("Choose a file").setInputFiles(waveFile());
  await page.getByText("Track: quiet.wav").waitFor();
  assert.equal(await heard("loop"), 1);
  await ann.screenshot("sound-en");

  await page.reload();
  await page.locator(".seat-own").waitFor();
  await press(page, "Sound");
  assert.deepEqual(
    [await toggle("Sound effects").isChecked(), await toggle("Background music").isChecked()],
    [false, true],
  );
  await page.getByText("Track: quiet.wav").waitFor();
});

test("music that was left on waits for a gesture that unlocks it", async (t) => {
  const ann = await site.visit(t);
  await ann.page.evaluate(() => localStorage.setItem("tablesink.music", "true"));
  // Playwright's `evaluate` and locators count as gestures, so this tab reports by its console.
  const { page } = await site.openTab(t, ann);
  await page.addInitScript(() => {
    const { start } = AudioScheduledSourceNode.prototype;
    AudioScheduledSourceNode.prototype.start = function (when) {
      console.log("note");
      start.call(this, when);
    };
    // Timers fire in order, so a tune begun by this key would have had its first beat.
    addEventListener("keyup", () => setTimeout(() => console.log("a beat later"), 500));
  });
  await Promise.all([page.waitForEvent("websocket"), page.goto(site.server.url)]);
  /** @param {string[]} texts */
  const firstOf = async (...texts) =>
    (await page.waitForEvent("console", (line) => texts.includes(line.text()))).text();
  const [heard] = await Promise.all([firstOf("note", "a beat later"), page.keyboard.press("Escape")]);
  assert.equal(heard, "a beat later");
  await Promise.all([firstOf("note"), page.keyboard.press("a")]);
});

test("two tabs on one seat add the same entropy, and it is new for each round", async (t) => {
  const ann = await site.visit(t);
  const link = await ann.makeTable({ rules: { game: "blackjack", chairs: 1 } });
  const tab = await site.openTab(t, ann);
  // What one tab stores reaches another a moment later. Here its deals never do.
  await tab.page.addInitScript(() => {
    const { getItem, setItem } = Storage.prototype;
    const own = (/** @type {string} */ key) => key.replace("deals", "unshared");
    Storage.prototype.getItem = (key) => getItem.call(localStorage, own(key));
    Storage.prototype.setItem = (key, value) => setItem.call(localStorage, own(key), value);
  });
  await tab.page.goto(link);
  await tab.until((state) => state.chair === 0);
  await ann.ready();
  await ann.page.locator("[data-key=sit_out]").click();
  /** @param {Visitor} who */
  const added = (who) =>
    who.requests.flatMap((request) => (request.t === "move" && request.move.entropy?.join()) || []);
  await tab.until(() => added(ann).length === 2 && added(tab).length === 2);
  assert.deepEqual(added(tab), added(ann));
  assert.notEqual(added(ann)[0], added(ann)[1]);

  const bo = await site.visit(t, { name: "Bo", path: link });
  await press(ann.page, "Stand up");
  await bo.sit(0);
  await bo.until(() => added(bo).length === 1);
  assert(!added(ann).includes(added(bo)[0]), "another browser can work out these bytes");
});

test("toasts leave the header's title and tools in sight, at any width", async (t) => {
  const ann = await site.visit(t, { narrow: true });
  const { page } = ann;
  await ann.makeTable({ rules: { game: "doudizhu" } });
  for (const width of [320, 390, 700, 1000, 1200]) {
    await page.setViewportSize({ width, height: 800 });
    const covered = await page.evaluate(async (module) => {
      (await import(module)).toast("A long line of chat. ".repeat(9));
      const toast = document.querySelector(".shell-toasts p")?.getBoundingClientRect() ?? new DOMRect(0, 0, 1e4, 1e4);
      const title = new Range();
      title.selectNodeContents(document.querySelector("h1") ?? document);
      return [title, ...document.querySelectorAll(".shell-tool")]
        .map((part) => part.getBoundingClientRect())
        .filter((box) => box.bottom > toast.top && box.right > toast.left && box.left < toast.right).length;
    }, "/shell/frame.js");
    assert.equal(covered, 0, `at ${width}px`);
  }
});
