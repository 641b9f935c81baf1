/** @import { AddressInfo, Socket } from "node:net" */
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** A bad network on loopback, between one browser and the server. */
export class Relay {
  url = "";
  /** Whether the browser may complain of a failed WebSocket. */
  wasKilled = false;
  /** Each way. */
  delayMs = 0;
  /** @type {Promise<void> | null} */
  #stall = null;
  /** @type {Set<Socket>} */
  #sockets = new Set();
  /** @type {Set<Socket>} */
  #stalled = new Set();
  #listener = createServer({ allowHalfOpen: true, noDelay: true });

  /** @param {string} serverUrl */
  async start(serverUrl) {
    const { hostname: host, port } = new URL(serverUrl);
    this.#listener.on("connection", (near) => {
      const far = connect({ host, port: Number(port), allowHalfOpen: true, noDelay: true });
      this.#carry(near, far);
      this.#carry(far, near);
    });
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${/** @type {AddressInfo} */ (this.#listener.address()).port}/`;
  }

  /**
   * Holds all bytes, and closes nothing.
   * @param {{sparesNew?: boolean}} [options] New connections get through, as on a phone that has changed networks.
   * @returns {() => void} Lets the bytes go on.
   */
  stall({ sparesNew = false } = {}) {
    let resume = () => {};
    this.wasKilled = true;
    this.#stalled = sparesNew ? new Set(this.#sockets) : this.#sockets;
    this.#stall = new Promise((resolve) => {
      resume = resolve;
    });
    return resume;
  }

  stop() {
    this.#listener.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  /** @type {(from: Socket, to: Socket) => void} */
  #carry(from, to) {
    let queue = Promise.resolve();
    /** @param {() => void} deliver */
    const later = (deliver) => {
      const delay = this.delayMs > 0 && sleep(this.delayMs);
      const stall = this.#stalled.has(from) && this.#stall;
      queue = Promise.all([queue, delay, stall]).then(deliver);
    };
    this.#sockets.add(from);
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("end", () => later(() => to.end()));
    from.on("error", () => later(() => to.destroy()));
  }
}
