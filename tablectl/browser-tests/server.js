/** @import { ChildProcess } from "node:child_process" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const TABLECTL = process.env.TABLECTL ?? fileURLToPath(new URL("../../target/debug/tablectl", import.meta.url));

/** `tablectl serve` on a free port, with a database in a scratch folder. */
export class Server {
  url = "";
  wasKilled = false;
  folder = mkdtempSync(join(tmpdir(), "tablectl-browser-"));
  /** @type {ChildProcess | null} */
  #process = null;
  #arguments;

  /** @param {string[]} extraArguments */
  constructor(extraArguments) {
    const page = process.env.PAGE ? ["--page", process.env.PAGE] : [];
    this.#arguments = ["--data", join(this.folder, "play.db"), ...page, ...extraArguments];
  }

  /** After `kill`, it starts on the same port and database. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const child = spawn(TABLECTL, ["serve", "--port", port, ...this.#arguments], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.#process = child;
    this.url = await new Promise((resolve, reject) => {
      let printed = "";
      child.stdout.on("data", (chunk) => {
        printed += chunk;
        const found = /(http:\/\/[\w.]+:\d+)\D/.exec(printed);
        if (found) resolve(`${found[1]}/`);
      });
      child.on("error", reject);
      child.on("exit", (code) => reject(new Error(`tablectl serve ended with ${code}`)));
    });
  }

  /** As a crash would. */
  async kill() {
    this.wasKilled = true;
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
