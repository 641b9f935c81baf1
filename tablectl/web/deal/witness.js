// Adds this browser's random bytes to each deal, and keeps what the table said and showed of it.
/** @import { Json, TableInfo, TableState } from "../contract.d.ts" */
/** @import { Heard, Witnessed } from "./notes.js" */
import { recall, remember } from "../shell/storage.js";
import { fromHex, toHex } from "./bytes.js";
import { keep, lastAt, rulesDigest, witnessed } from "./notes.js";
import { sha256 } from "./sha256.js";
import { placesShown } from "./shown.js";

/**
 * A round whose every message has reached this page, from its commitment on.
 * @typedef {object} Followed
 * @property {string} round
 * @property {string} commitment
 * @property {Heard} heard
 * @property {number | null} offeredAt The chair for which this page last offered bytes.
 * @property {boolean} isDealt
 * @property {number[]} firstBidders
 */

/** Random bytes that never leave this browser. */
function secret() {
  if (!recall("secret")) remember("secret", toHex(crypto.getRandomValues(new Uint8Array(32))));
  return fromHex(recall("secret"));
}

/**
 * Two tabs on a seat hear a commitment at once, sooner than either sees what the other stores.
 * So each works out the same bytes, which the server cannot foresee.
 * @type {(promise: {round: string, commitment: string}, chair: number) => string}
 */
function entropyFor({ round, commitment }, chair) {
  return toHex(sha256(secret(), fromHex(round), fromHex(commitment), [chair]).slice(0, 16));
}

/** Watches one table over one connection. */
export class DealWitness {
  #info;
  #send;
  /** @type {Followed | null} The round that was promised last. */
  #promised = null;
  /** @type {Followed | null} The one promised before it, whose end may come in the same state. */
  #earlier = null;

  /**
   * @param {TableInfo} info
   * @param {(move: Json) => void} send
   */
  constructor(info, send) {
    this.#info = info;
    this.#send = send;
  }

  /**
   * @param {TableState} state Each in turn.
   * @param {number | null} chair
   */
  see(state, chair) {
    for (const event of state.events) this.#hear(event);
    this.#notePlay(state, chair);
    const next = this.#promised;
    if (!next || next.isDealt || state.table.playing) return;
    if (chair !== null && chair !== next.offeredAt) this.#offer(next, chair);
    next.offeredAt = chair;
    const deal = witnessed(next.round);
    if (deal) keep(withHeard(deal, next.heard));
  }

  /** @param {Json} event */
  #hear(event) {
    const promised = this.#promised;
    if (event.type === "commitment") {
      const [round, commitment] = [toHex(event.round_id), toHex(event.commitment)];
      if (promised?.round === round) return;
      const heard = { ...witnessed(round)?.heard };
      this.#earlier = promised;
      this.#promised = { round, commitment, heard, offeredAt: null, isDealt: false, firstBidders: [] };
    } else if (event.type === "entropy" && promised && !promised.isDealt) {
      promised.heard[event.chair] = toHex(event.entropy);
    } else if (event.type === "dealt" && this.#info.game === "doudizhu") {
      promised?.firstBidders.push(event.first_bidder);
    }
  }

  /**
   * @param {Followed} next
   * @param {number} chair
   */
  #offer({ round, commitment, heard }, chair) {
    const [noted, before] = [witnessed(round), lastAt(this.#info.id)];
    const deal = noted ?? {
      round,
      commitment,
      table: this.#info.id,
      rules: rulesDigest(this.#info.game, this.#info.rules),
      followsUnplayed: before !== undefined && !before.hasFinished,
    };
    const entropy = entropyFor(deal, chair);
    // The server knows these bytes from the first time that they are sent.
    const heardFirst = { [chair]: { ...heard }, ...noted?.heardFirst };
    keep({ ...deal, chair, entropy, isAccepted: false, heardFirst });
    if (noted && heard[chair] === entropy) return;
    this.#send({ type: "add_entropy", round_id: [...fromHex(round)], entropy: [...fromHex(entropy)] });
  }

  /**
   * Notes the round in play, or the last one.
   * @param {TableState} state
   * @param {number | null} chair
   */
  #notePlay({ table, round: view, result, events }, chair) {
    const round = toHex(table.round_id);
    const followed = [this.#promised, this.#earlier].find((one) => one?.round === round);
    if (followed) followed.isDealt = true;
    let deal = witnessed(round);
    if (!deal) return;
    const playsAt = chair !== null && table.players.includes(chair) && !table.left.includes(chair) ? chair : null;
    const wasMoved = playsAt !== null && playsAt !== deal.chair && !this.#info.shared_screen;
    if (wasMoved && table.playing) deal = { ...deal, chair: playsAt, entropy: entropyFor(deal, playsAt) };
    deal = withHeard(deal, followed?.heard ?? deal.heard);
    deal.players ??= table.players;
    deal.hasFinished ||= result?.ending === "finished";
    if (followed) Object.assign(deal, { hasHeardAll: true, firstBidders: followed.firstBidders });

    // Without the events, a hand in the auction could be of any of the round's decks.
    const isDeckKnown = followed || view?.phase !== "bidding";
    const places =
      view && playsAt === deal.chair && isDeckKnown ? placesShown(this.#info.game, view, playsAt, events) : null;
    if (places) {
      const deck = (followed?.firstBidders.length ?? 0) - 1;
      const all = [...(deal.shown ?? []), ...places.map((place) => ({ deck, place }))];
      deal.shown = [...new Map(all.map((one) => [JSON.stringify(one), one])).values()];
    }
    keep(deal);
  }
}

/** @type {(deal: Witnessed, heard: Heard | undefined) => Witnessed} */
function withHeard(deal, heard) {
  return heard ? { ...deal, heard, isAccepted: heard[deal.chair] === deal.entropy } : { ...deal };
}
