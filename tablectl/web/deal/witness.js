// Adds this browser's random bytes to each deal, and keeps what the table promised before it.
/** @import { Json, TableState } from "../contract.d.ts" */
import { recall, remember } from "../shell/storage.js";
import { fromHex, toHex } from "./bytes.js";
import { sha256 } from "./sha256.js";

/**
 * @typedef {object} Witnessed
 * @property {string} round
 * @property {string} commitment The first that was seen for the round.
 * @property {number} chair
 * @property {string} entropy
 * @property {boolean} isAccepted The table said that the entropy is in.
 */

const MOST_ROUNDS_KEPT = 500;

/** @returns {Witnessed[]} */
const kept = () => recall("deals") ?? [];

/** @param {string} round */
export function witnessed(round) {
  return kept().find((deal) => deal.round === round);
}

/** @param {Witnessed} deal */
function keep(deal) {
  remember("deals", [deal, ...kept().filter((old) => old.round !== deal.round)].slice(0, MOST_ROUNDS_KEPT));
}

/** Random bytes that never leave this browser. */
function secret() {
  if (!recall("secret")) remember("secret", toHex(crypto.getRandomValues(new Uint8Array(32))));
  return fromHex(recall("secret"));
}

/**
 * Two tabs on a seat hear a commitment at once, sooner than either sees what the other stores.
 * So each works out the same bytes, which the server cannot foresee.
 * @type {(round: string, commitment: string, chair: number) => string}
 */
function entropyFor(round, commitment, chair) {
  return toHex(sha256(secret(), fromHex(round), fromHex(commitment), [chair]).slice(0, 16));
}

/**
 * @param {(move: Json) => void} send
 * @returns {(state: TableState, chair: number | null) => void} To be given each state of one table.
 */
export function dealWitness(send) {
  /** @type {{round: string, commitment: string, added: Set<number>} | null} */
  let next = null;
  return (state, chair) => {
    for (const event of state.events) {
      if (event.type === "commitment") {
        const round = toHex(event.round_id);
        const added = next?.round === round ? next.added : new Set();
        next = { round, commitment: toHex(event.commitment), added };
      } else if (event.type === "entropy" && next) {
        const own = witnessed(next.round);
        const isOwn = own?.entropy === toHex(event.entropy);
        if (own && own.chair === event.chair) keep({ ...own, isAccepted: isOwn });
        if (isOwn) next.added.add(event.chair);
      }
    }
    if (state.table.playing) next = null;
    if (!next || chair === null || next.added.has(chair)) return;
    next.added.add(chair);
    const { round, commitment } = next;
    const [earlier, entropy] = [witnessed(round), entropyFor(round, commitment, chair)];
    if (earlier?.entropy !== entropy)
      keep({ round, commitment: earlier?.commitment ?? commitment, chair, entropy, isAccepted: false });
    send({ type: "add_entropy", round_id: [...fromHex(round)], entropy: [...fromHex(entropy)] });
  };
}
