// One round of each game in stock Firefox, which Playwright cannot drive. FIREFOX names the program.
/** @import { Browser, Page } from "puppeteer-core" */
/** @import { Json, TableState } from "../web/contract.d.ts" */
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch } from "puppeteer-core";
import { assertRecorded, choose, GAMES, orderFor, PICKED } from "./any-player.js";
import { findBrowser, takeTimeOverPresses, WIDE } from "./harness.js";
import { Server } from "./server.js";

const PATIENCE_MS = 60_000;
/** Left to itself, Firefox calls home. */
const OFFLINE = { "network.dns.disabled": true, "network.connectivity-service.enabled": false };

const server = new Server([]);
/** @type {Browser} */
let browser;
before(async () => {
  const executablePath = findBrowser("firefox-esr", "FIREFOX");
  const options = { executablePath, extraPrefsFirefox: OFFLINE, defaultViewport: WIDE, timeout: 2 * PATIENCE_MS };
  [browser] = await Promise.all([launch({ browser: "firefox", ...options }), server.start()]);
});
after(async () => {
  await browser?.close();
  await server.remove();
});

/** Keeps the server's last reply of each kind, since BiDi shows no WebSocket frames. */
function keepReplies() {
  /** @type {Json} */
  const heard = {};
  Object.assign(window, { heard });
  window.WebSocket = class extends WebSocket {
    /** @param {string | URL} address */
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => {
        const reply = JSON.parse(data);
        heard[reply.t] = reply;
      });
    }
  };
}

/**
 * Waits until an expression of `heard` is true, and returns its value.
 * @type {(page: Page, expression: string) => Promise<Json>}
 */
async function until(page, expression) {
  const text = await page.waitForFunction(`(${expression}) && JSON.stringify(${expression})`, { polling: 20 });
  return JSON.parse(String(await text.jsonValue()));
}

for (const game of GAMES) {
  test(`a round of ${game} by clicking`, async (t) => {
    const context = await browser.createBrowserContext();
    t.after(() => context.close());
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    /** @param {string} selector */
    const click = async (selector) => (await page.waitForSelector(selector, { visible: true }))?.click();
    await page.evaluateOnNewDocument(keepReplies);
    await page.evaluateOnNewDocument(takeTimeOverPresses);
    await page.goto(server.url);
    await (await page.waitForSelector("[name=nickname]"))?.type("Ann\n");
    const token = await until(page, "heard.lobby && heard.welcome.token");
    const order = JSON.stringify({ t: "create", ...orderFor(game) });
    await page.evaluate(`import("/shell/connection.js").then(({ send }) => send(${order}))`);
    await page.waitForSelector(".table-rim:not(.table-unstyled) .seat-badge");
    await click(".table-bar [data-key=ready]");

    const meant = [];
    for (let answered = ""; ; ) {
      const isNew = `heard.state.state.moves.length && String(heard.state.state.turns) !== "${answered}"`;
      /** @type {TableState} */
      const state = await until(page, `(heard.state.state.result || (${isNew})) && heard.state.state`);
      if (state.result) break;
      const choice = choose(state);
      answered = String(state.turns);
      if (!choice) continue;
      if (choice.hint) {
        await click(choice.hint);
        await page.waitForSelector(PICKED);
      }
      await click(choice.control);
      meant.push(choice.move);
    }
    await page.waitForSelector(".table-result");
    assert.deepEqual(faults, []);
    await assertRecorded(server.url, token, meant);
  });
}
