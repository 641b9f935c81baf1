/** @import { CDPSession } from "playwright-core" */
/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** More than the page takes for reading, and for a double tap. */
const LOOK_MS = 450;
const APART_MS = 850;

/** Presses at a person's pace. Each press carries its time, so a slow machine does not stretch a gap. */
export class Hand {
  #visitor;
  #session;
  #pressedAt = 0;

  /** @param {Visitor} visitor */
  constructor(visitor) {
    this.#visitor = visitor;
    /** @type {Promise<CDPSession>} */
    this.#session = visitor.page.context().newCDPSession(visitor.page);
  }

  /**
   * Finds a control, and looks at it for long enough to mean it.
   * @param {string} selector
   */
  async aim(selector) {
    const control = this.#visitor.page.locator(selector).first();
    for (;;) {
      const box = await control.boundingBox();
      await control.evaluate(() => new Promise((painted) => requestAnimationFrame(painted)));
      await sleep(Math.max(LOOK_MS, this.#pressedAt + APART_MS - Date.now()));
      if (box && JSON.stringify(box) === JSON.stringify(await control.boundingBox())) {
        return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      }
    }
  }

  /**
   * Presses one spot now, and again at each of these times from now, whatever is there by then.
   * @type {(spot: {x: number, y: number}, ...againMs: number[]) => Promise<void>}
   */
  async press(spot, ...againMs) {
    const [session, start] = [await this.#session, Date.now()];
    for (const ms of [0, ...againMs]) {
      await sleep(start + ms - Date.now());
      this.#pressedAt = start + ms;
      for (const type of /** @type {const} */ (["mousePressed", "mouseReleased"])) {
        const timestamp = this.#pressedAt / 1000;
        await session.send("Input.dispatchMouseEvent", { type, ...spot, button: "left", clickCount: 1, timestamp });
      }
    }
  }

  /**
   * Presses a control that sends something, and waits for the server to take it.
   * @type {(selector: string, ...againMs: number[]) => Promise<void>}
   */
  async send(selector, ...againMs) {
    const { page, requests } = this.#visitor;
    const count = () => requests.filter((request) => !("id" in request)).length;
    // A bot's move may shift the control just before the press, which the page then rightly ignores.
    for (let tries = 0, before = count(); count() === before; tries++) {
      assert(tries < 3, `${selector} takes no press`);
      await this.press(await this.aim(selector), ...againMs);
      await page.locator(".shell-pending").waitFor({ state: "hidden" });
    }
  }
}
