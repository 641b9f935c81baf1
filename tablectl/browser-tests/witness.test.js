// What the page keeps of a round, and how it holds a record to that, with a table that may lie.
/** @import { Json } from "../web/contract.d.ts" */
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { fromHex, toHex } from "../web/deal/bytes.js";
import { checkDeal } from "../web/deal/check.js";
import { keep, witnessed } from "../web/deal/notes.js";
import { DealWitness } from "../web/deal/witness.js";
import { remember } from "../web/shell/storage.js";
import { DECK_52, parseLines, redrawn, replayed, sealed, simulated, stored } from "./records.js";

const [OTHER, ANOTHER] = ["aa".repeat(16), "bb".repeat(16)];
const ALONE = ["--players", "1"];
const TENHALF = parseLines(stored("tenhalf"))[1];
TENHALF.terms.kind = "score";

beforeEach(() => remember("deals", []));

/** @type {(record: Json) => Json} */
const promise = ({ round, commitment }) => ({
  type: "commitment",
  round_id: [...fromHex(round)],
  commitment: [...fromHex(commitment)],
});
/** @type {(chair: number, entropy: string) => Json} */
const notice = (chair, entropy) => ({ type: "entropy", chair, entropy: [...fromHex(entropy)] });

/** The server's side of one page at a table. */
class Table {
  /** What the page sent last. */
  own = "";
  /** @type {DealWitness} */
  witness;

  constructor(record = TENHALF, chair = 0) {
    this.record = record;
    this.chair = chair;
    this.witness = this.join();
  }

  join() {
    const { game, rules } = this.record;
    this.witness = new DealWitness(/** @type {Json} */ ({ id: "t", game, rules }), (move) => {
      this.own = toHex(move.entropy);
    });
    return this.witness;
  }

  /** @param {Json[]} events Between rounds. */
  tell(...events) {
    const table = { playing: false, round_id: [], players: [], left: [] };
    this.witness.see(/** @type {Json} */ ({ events, table, round: null, result: null }), this.chair);
    return this;
  }

  /**
   * @param {Json} view
   * @param {Json[]} events
   * @param {Json} result
   */
  show(view, events = [], result = null) {
    const players = this.record.seats.map((/** @type {Json} */ seat) => seat.chair);
    const table = { playing: !result, round_id: [...fromHex(this.record.round)], players, left: [] };
    this.witness.see(/** @type {Json} */ ({ events, table, round: view, result }), this.chair);
  }

  /**
   * Deals 十点半 from this entropy, and gives the round's record.
   * @param {Record<number, string>} added
   */
  deal(added) {
    const entropy = Object.entries(added).map(([chair, entropy]) => ({ chair: Number(chair), entropy }));
    const record = redrawn({ ...this.record, entropy }, [DECK_52]);
    this.show({ hands: [{ cards: [fromHex(record.draws[0].deck)[0]] }, { cards: [0] }, { cards: [0] }] });
    return record;
  }

  /** Promises a round, and acknowledges the page's bytes. */
  open() {
    return this.tell(promise(this.record)).tell(notice(this.chair, this.own));
  }
}

/**
 * The checks that a record does not pass.
 * @param {Json} record
 */
function doubts(record) {
  const { verdicts } = checkDeal(sealed([record]), witnessed);
  return Object.fromEntries(Object.entries(verdicts).filter(([, verdict]) => verdict !== "pass"));
}

test("a round passes whole when all other entropy was announced before this browser's was sent", () => {
  const table = new Table().tell(promise(TENHALF), notice(1, OTHER), notice(2, OTHER), notice(2, ANOTHER));
  table.tell(notice(0, table.own));
  assert.deepEqual(doubts(table.deal({ 0: table.own, 1: OTHER, 2: ANOTHER })), {});
});

test("the record must have exactly the entropy that was announced", () => {
  const table = new Table().tell(promise(TENHALF), notice(1, OTHER));
  const { own } = table;
  const failed = { notices: "fail", last: "unknown" };
  for (const [added, expected] of /** @type {[Json, Json][]} */ ([
    [{ 0: own, 1: OTHER, 2: ANOTHER }, failed],
    [{ 0: own, 1: ANOTHER }, failed],
    [{ 0: own, 2: OTHER }, failed],
    [{ 0: own }, failed],
    [{ 1: OTHER }, { ...failed, entropy: "fail" }],
  ])) {
    remember("deals", []);
    const again = new Table().tell(promise(TENHALF), notice(1, OTHER)).tell(notice(0, own));
    assert.deepEqual(doubts(again.deal(added)), expected);
  }
});

test("a notice after the deal excuses nothing", () => {
  const table = new Table().open();
  const record = table.deal({ 0: table.own, 1: OTHER });
  table.show(null, [notice(1, OTHER)]);
  assert.deepEqual(doubts(record), { notices: "fail", last: "unknown" });
});

test("bytes announced after this browser spoke are later, though its own notice comes last", () => {
  const table = new Table().tell(promise(TENHALF)).tell(notice(1, OTHER));
  table.tell(notice(0, table.own));
  assert.deepEqual(doubts(table.deal({ 0: table.own, 1: OTHER })), { last: "unknown" });
});

test("bytes that are sent again, after a reload or a change of chair, are not last again", () => {
  const table = new Table().tell(promise(TENHALF));
  const { own } = table;
  table.join();
  table.tell(promise(TENHALF), notice(1, OTHER));
  table.chair = 2;
  table.tell();
  table.chair = 0;
  table.tell().tell(notice(0, own));
  assert.deepEqual(doubts(table.deal({ 0: own, 1: OTHER })), { last: "unknown" });
});

test("a move to another chair at the start leaves this browser with no say", () => {
  const table = new Table().open();
  table.chair = 1;
  assert.deepEqual(doubts(table.deal({ 0: table.own })), { entropy: "unknown", last: "unknown" });
});

test("bytes that the table ignored, or notices that were missed, are no fault and no pass", () => {
  const ignored = new Table().tell(promise(TENHALF));
  assert.deepEqual(doubts(ignored.deal({})), { entropy: "unknown", last: "unknown" });
  remember("deals", []);
  const away = new Table().open();
  away.join();
  assert.deepEqual(doubts(away.deal({ 0: away.own, 1: OTHER })), { notices: "unknown", last: "unknown" });
});

test("a deal that was withdrawn once the server knew it is told of", () => {
  const earlier = { ...TENHALF, round: "ff".repeat(16) };
  for (const [ending, expected] of /** @type {[string | null, Json][]} */ ([
    ["finished", {}],
    ["dismissed", { unbroken: "unknown" }],
    [null, { unbroken: "unknown" }],
  ])) {
    remember("deals", []);
    const table = new Table(earlier).open();
    if (ending) table.show(null, [promise(TENHALF)], { ending });
    table.record = TENHALF;
    table.open();
    assert.deepEqual(doubts(table.deal({ 0: table.own })), expected);
  }
});

test("a second commitment for a round does not replace the first", () => {
  const table = new Table().tell(promise({ ...TENHALF, commitment: "00".repeat(32) }));
  table.join();
  table.open();
  assert.deepEqual(doubts(table.deal({ 0: table.own })), { seen: "fail" });
});

test("the game, its rules and the seats cannot be chosen afterwards", () => {
  const table = new Table().open();
  const record = table.deal({ 0: table.own });
  for (const change of [
    { rules: { ...record.rules, mode: "bankerless" } },
    { game: "blackjack", rules: { decks: 1 } },
    { terms: { ...record.terms, kind: "gold" } },
    { seats: record.seats.slice(1) },
  ])
    assert.deepEqual(doubts({ ...record, ...change }), { table: "fail" });
});

test("what an earlier page kept is still compared, and the rest is not passed", () => {
  keep({ round: TENHALF.round, commitment: TENHALF.commitment, ...TENHALF.entropy[0], isAccepted: true });
  assert.deepEqual(Object.keys(doubts(TENHALF)), ["notices", "last", "unbroken", "table", "cards"]);
  assert(Object.values(doubts(TENHALF)).every((verdict) => verdict === "unknown"));
});

/**
 * The verdict on the cards, for a page that is shown these steps.
 * @param {Json} record
 * @param {Json[]} steps
 * @param {boolean} [rejoins] After the first step.
 */
function cardsVerdict(record, steps, rejoins = false) {
  remember("deals", []);
  const table = new Table(record).tell(promise(record));
  for (const [index, { view, events }] of steps.entries()) {
    if (rejoins && index === 1) table.join();
    table.show(view, events);
  }
  return checkDeal(sealed([record]), witnessed).verdicts.cards;
}

/** Where a seat's view has the card that a forger changes. */
const HANDS = {
  doudizhu: (/** @type {Json} */ view) => view.hand,
  taizhou: (/** @type {Json} */ view) => view.cards,
  tenhalf: (/** @type {Json} */ view) => view.hands.findLast((/** @type {Json} */ it) => it.cards.at(-1))?.cards,
  blackjack: (/** @type {Json} */ view) => view.dealer,
};

for (const [game, handOf] of Object.entries(HANDS)) {
  test(`the cards shown in ${game} are the deck's, and one that is not is caught`, () => {
    const records = [...parseLines(stored(game)), ...simulated({ game }, 16), ...simulated({ game }, 2, ALONE)];
    const rounds = replayed(records, 0);
    assert.equal(rounds.length, records.length);
    let forged = 0;
    for (const [index, { steps }] of rounds.entries()) {
      const record = records[index];
      for (const rejoins of [false, true]) assert.equal(cardsVerdict(record, steps, rejoins), "pass", record.round);
      const hands = steps.map((/** @type {Json} */ { view }) => handOf(view) ?? []);
      const hand = game === "doudizhu" ? hands[0] : hands.at(-1);
      if (!hand.length) continue;
      hand.push(hand.pop() === 0x02 ? 0x04 : 0x02);
      assert.equal(cardsVerdict(record, steps), "fail", record.round);
      forged++;
    }
    assert(forged >= 16);
    const hardCase = { blackjack: /"split"/, doudizhu: /"lot".*"lot"/ }[game];
    if (hardCase) assert.match(sealed(records), hardCase);
  });
}

test("the tiles shown in 红中麻将 are the wall's, and a dealt, drawn or turned one that is not is caught", () => {
  const records = [2, 3, 4].flatMap((chairs) => simulated({ game: "hongzhong", chairs }, 5));
  assert.match(sealed(records), /"kong"/);
  /** @type {(steps: Json[], type: string) => Json} */
  const own = (steps, type) => steps.flatMap(({ events }) => events).find((it) => it.type === type && !it.chair);
  /** @type {((steps: Json[]) => [Json, string | number])[]} */
  const spots = [
    (steps) => [own(steps, "dealt").hand, 0],
    (steps) => [own(steps, "drew"), "tile"],
    (steps) => [steps.at(-1).view.showdown.reserve, 0],
    (steps) => [steps.at(-1).view.showdown.hands[1], 0],
  ];
  for (const [index, { steps }] of replayed(records, 0).entries()) {
    assert.equal(cardsVerdict(records[index], steps), "pass");
    const forged = structuredClone(steps);
    const [holder, key] = spots[index % spots.length](forged);
    holder[key] = holder[key] === 0x02 ? 0x04 : 0x02;
    assert.equal(cardsVerdict(records[index], forged), "fail");
  }
});

test("hands of 十点半 that were dealt out of turn are caught", () => {
  const [{ steps }] = replayed([TENHALF], 0);
  const [first, second] = steps.at(-1).view.hands;
  [first.chair, second.chair] = [second.chair, first.chair];
  assert.equal(cardsVerdict(TENHALF, steps), "fail");
});

test("a first bidder other than the lot's is caught, whatever the record's moves say", () => {
  const record = parseLines(stored("doudizhu"))[1];
  const [{ steps }] = replayed([record], 0);
  steps[0].events[0].first_bidder = (record.draws[1].lot + 1) % 3;
  assert.equal(cardsVerdict(record, steps), "fail");
});
