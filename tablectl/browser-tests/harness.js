// Starts `tablectl serve` and one Chromium for a test file.
//
//   const site = useSite();
//   test("a round", async (t) => {
//     const ann = await site.visit(t, { name: "Ann" });
//     await ann.makeTable({ rules: { game: "doudizhu" }, bots: ["easy", "easy"] });
//     await ann.ready();
//     await ann.until((state) => state.moves.length > 0);
//   });
//
// TABLECTL names the tool, CHROMIUM the browser, PAGE a folder to serve in place of the embedded
// page, and SCREENSHOTS a folder for `screenshot`, which otherwise does nothing.
/** @import { TestContext } from "node:test" */
/** @import { Browser, Page } from "playwright-core" */
/** @import { Language, Reply, Request, TableState } from "../web/contract.d.ts" */
/** @import { Relay } from "./relay.js" */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { findUnseen } from "./fit.js";
import { Server } from "./server.js";

export const WIDE = { width: 1280, height: 800 };
export const NARROW = { width: 390, height: 844 };
/** The smallest screens that every table must fit. */
export const PHONES = [
  { width: 375, height: 553 },
  { width: 360, height: 640 },
  { width: 740, height: 340 },
];
const PATIENCE_MS = 60_000;

/** @type {(program: string, variable: string) => string} */
export function findBrowser(program, variable) {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program));
  const found = process.env[variable] ?? candidates.find((path) => existsSync(path));
  assert(found, `there is no ${program} on PATH; install it, or set ${variable}`);
  return found;
}

/** The page ignores a press that comes too soon, so each event claims to be a second later than the last. */
export function takeTimeOverPresses() {
  let lead = 0;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      lead += 1000;
      return performance.now() + lead;
    },
  });
}

/** @type {WeakMap<TestContext, Visitor[]>} */
const visitorsByTest = new WeakMap();

/**
 * The browsers that close, and are judged, when a test ends.
 * @param {TestContext} t
 */
function visitorsOf(t) {
  const visitors = visitorsByTest.get(t) ?? [];
  if (!visitorsByTest.has(t)) {
    visitorsByTest.set(t, visitors);
    t.after(async () => {
      const faults = visitors.flatMap((visitor) => [...visitor.faults, ...visitor.misfits]);
      for (const { page } of visitors) await page.context().close();
      assert.deepEqual(faults, []);
    });
  }
  return visitors;
}

/**
 * Call it once, at the top of a test file.
 * @param {string[]} [serverArguments]
 */
export function useSite(serverArguments = []) {
  const server = new Server(serverArguments);
  /** @type {Browser} */
  let browser;
  before(async () => {
    const args = ["--disable-gpu", "--disable-quic", "--mute-audio"];
    browser = await chromium.launch({ executablePath: findBrowser("chromium", "CHROMIUM"), args });
    await server.start();
  });
  after(async () => {
    await browser?.close();
    await server.remove();
  });
  return {
    server,
    /**
     * A new person in a browser of their own, past the nickname. A console error or a request to
     * another host fails the test.
     * @param {TestContext} t
     * @param {{name?: string, language?: Language, narrow?: boolean, path?: string, through?: Relay}} [options]
     * `path` may be a table's link. `through` a relay, presses keep their true times.
     */
    async visit(t, { name = "Ann", language = "en", narrow = false, path = "/", through } = {}) {
      const context = await browser.newContext({
        viewport: narrow ? NARROW : WIDE,
        hasTouch: narrow,
        locale: language,
        reducedMotion: "reduce",
      });
      context.setDefaultTimeout(PATIENCE_MS);
      if (!through) await context.addInitScript(takeTimeOverPresses);
      const visitor = new Visitor(await context.newPage(), through ?? server);
      visitorsOf(t).push(visitor);
      await visitor.page.goto(new URL(path, (through ?? server).url).href);
      await visitor.page.locator("[name=nickname]").fill(name);
      await visitor.page.keyboard.press("Enter");
      await visitor.page.locator("[name=nickname]").waitFor({ state: "detached" });
      return visitor;
    },
    /**
     * A blank tab in a person's browser.
     * @param {TestContext} t
     * @param {Visitor} person
     */
    async openTab(t, person) {
      const tab = new Visitor(await person.page.context().newPage(), server);
      visitorsOf(t).push(tab);
      return tab;
    },
  };
}

export class Visitor {
  /** @type {Reply[]} All that the server has sent this browser, over every connection. */
  replies = [];
  /** @type {Request[]} All that it has sent. */
  requests = [];
  /** @type {string[]} */
  faults = [];
  /** @type {string[]} They fail the test only at its end, so that one run shows them all. */
  misfits = [];

  /**
   * @param {Page} page
   * @param {Pick<Server, "url" | "wasKilled">} server
   */
  constructor(page, server) {
    this.page = page;
    /** @param {string} url */
    const checkHost = (url) => {
      if (new URL(url.replace(/^blob:/, "")).host !== new URL(server.url).host)
        this.faults.push(`a request for ${url}`);
    };
    page.on("request", (request) => checkHost(request.url()));
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      const isExpected = server.wasKilled && message.text().startsWith("WebSocket connection to");
      if (message.type() === "error" && !isExpected) this.faults.push(`${message.text()} (${message.location().url})`);
    });
    page.on("websocket", (socket) => {
      checkHost(socket.url());
      /** @param {string | Buffer} payload */
      const news = (payload) => [JSON.parse(String(payload))].filter(({ t }) => t !== "ping" && t !== "pong");
      socket.on("framereceived", ({ payload }) => this.replies.push(...news(payload)));
      socket.on("framesent", ({ payload }) => this.requests.push(...news(payload)));
    });
  }

  /** The latest state of a table. */
  get state() {
    return this.replies.findLast((reply) => reply.t === "state")?.state;
  }

  /**
   * Waits until the latest state passes a test.
   * @param {(state: TableState) => unknown} holds
   */
  async until(holds) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
      assert.deepEqual(this.faults, []);
      const { state } = this;
      if (!state || !holds(state)) continue;
      // The page gets a frame a moment after this process hears of it.
      await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
      return state;
    }
    throw new Error(`no state came for which ${holds}; the last reply was ${JSON.stringify(this.replies.at(-1))}`);
  }

  /**
   * Sends a request on the page's own connection.
   * @param {Request} request
   */
  async send(request) {
    await this.page.evaluate(
      async ([module, request]) => (await import(module)).send(request),
      /** @type {const} */ (["/shell/connection.js", request]),
    );
  }

  /**
   * Hands the page a reply that the server did not send.
   * @param {Reply} reply
   */
  async pretend(reply) {
    await this.page.evaluate(
      async ([module, data]) => {
        const connection = await import(module);
        // The page keeps its socket to itself, except when it sends.
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function () {
          WebSocket.prototype.send = send;
          this.dispatchEvent(new MessageEvent("message", { data }));
        };
        connection.send({});
        await new Promise((resolve) => setTimeout(resolve));
      },
      /** @type {const} */ (["/shell/connection.js", JSON.stringify(reply)]),
    );
  }

  /**
   * Makes a table from the lobby, with a long clock and bots that do not pause.
   * @param {Omit<Extract<Request, {t: "create"}>, "t">} order
   * @returns {Promise<string>} Its link.
   */
  async makeTable(order) {
    const rules = { turn_seconds: 600, bot_delay_ms: 0, ...order.rules };
    const known = this.replies.length;
    await this.send({ t: "create", ...order, rules });
    const joined = () => this.replies.slice(known).find((reply) => reply.t === "joined");
    await this.until((state) => state.id === joined()?.info.id);
    await this.page.locator(".table-felt .seat-badge").first().waitFor();
    return this.page.url();
  }

  /** @param {number} chair */
  async sit(chair) {
    await this.page.locator(`[data-key=sit-${chair}]`).click();
    await this.until((state) => state.chair === chair);
  }

  ready() {
    return this.page.locator(".table-bar [data-key=ready]").click();
  }

  /** @param {string} text */
  async chat(text) {
    await this.page.locator("[name=chat]").fill(text);
    await this.page.locator("[name=chat]").press("Enter");
  }

  /** The line that the shell shows once a round is over. */
  get result() {
    return this.page.locator(".table-result");
  }

  /**
   * On each of `PHONES`, these parts of the table must be whole, uncovered and in sight with no scrolling.
   * @param {string} name For the screenshots, and the message.
   * @param {string[]} parts Selectors, each of which must match.
   */
  async assertFits(name, parts) {
    const original = this.page.viewportSize() ?? WIDE;
    for (const size of PHONES) {
      const shape = `${name}-${size.width}x${size.height}`;
      await this.page.setViewportSize(size);
      if (process.env.SCREENSHOTS) await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${shape}.png`) });
      const [first, ...others] = await this.page.evaluate(findUnseen, parts);
      if (first) this.misfits.push(`${shape}: ${first}, and ${others.length} more`);
    }
    await this.page.setViewportSize(original);
  }

  /**
   * Saves NAME-wide.png and NAME-narrow.png.
   * @param {string} name
   */
  async screenshot(name) {
    const folder = process.env.SCREENSHOTS;
    if (!folder) return;
    const original = this.page.viewportSize() ?? WIDE;
    for (const [shape, size] of Object.entries({ wide: WIDE, narrow: NARROW })) {
      await this.page.setViewportSize(size);
      await this.page.screenshot({ path: join(folder, `${name}-${shape}.png`) });
    }
    await this.page.setViewportSize(original);
  }
}
