// What the player has asked for and the server has yet to take. It is shown, and not sent twice.
/** @import { Request } from "../contract.d.ts" */
import { sendThen } from "./connection.js";
import { showPending, toast } from "./frame.js";
import { say } from "./language.js";
import { noteSent } from "./taps.js";

/** @type {Set<string>} */
const pending = new Set();

/**
 * @param {Request} request
 * @param {string} [matter] No other request on the same matter goes out until this one is taken.
 * @returns whether it went out
 */
export function act(request, matter = JSON.stringify(request)) {
  /** @param {boolean} hasArrived */
  function end(hasArrived) {
    pending.delete(matter);
    showPending(pending.size > 0);
    if (!hasArrived) toast(say({ zh: "刚才的操作可能没有送达。", en: "Your last tap may not have arrived." }));
  }
  if (pending.has(matter) || !sendThen(request, end)) return false;
  pending.add(matter);
  showPending(true);
  noteSent();
  return true;
}
