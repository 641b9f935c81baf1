// Both players' verifiers, the page's and verify_deal.py, on real records and on forgeries.
/** @import { Json } from "../web/contract.d.ts" */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { fromHex } from "../web/deal/bytes.js";
import { checkDeal } from "../web/deal/check.js";
import { DECK_52, DECK_54, parseLines, ROOT, redrawn, runOn, sealed, simulated, stored } from "./records.js";

const VERIFIER = fileURLToPath(new URL("examples/python/verify_deal.py", ROOT));
const GAMES = readdirSync(new URL("schemas", ROOT)).map((name) => name.replace(".json", ""));
const GOLD = ["--gold"];
/** @type {Record<string, Json>} What a key needs beside it. */
const NEEDS = { forbidden_move: { rule: "renju" } };

/** @param {string} file */
const python = (file) => runOn(file, (input) => ["python3", "-B", VERIFIER, input]);

/**
 * @param {string} file
 * @param {string} name
 */
function assertPasses(file, name) {
  for (const line of file.trimEnd().split("\n")) {
    const { verdicts } = checkDeal(line, () => undefined);
    assert.deepEqual(verdicts, { commitment: "pass", seen: "unknown", draws: "pass", hash: "pass" }, line);
  }
  const { status, stdout, stderr } = python(file);
  assert.deepEqual([status, stderr], [0, ""], name);
  assert.doesNotMatch(stdout, /^not checked/m, name);
}

/**
 * @param {Record<string, Json>} forgeries By name.
 * @param {RegExp} cause What verify_deal.py must say.
 */
function assertCaught(forgeries, cause) {
  for (const [name, record] of Object.entries(forgeries)) {
    const file = sealed([record]);
    const { verdicts } = checkDeal(file, () => undefined);
    assert.deepEqual(verdicts, { commitment: "pass", seen: "unknown", draws: "fail", hash: "pass" }, name);
    const { status, stderr } = python(file);
    assert.equal(status, 1, name);
    assert.match(stderr, cause, name);
  }
}

/**
 * The game's own rules, then each other choice, switch, count and stock wire that its schema lists.
 * @param {string} game
 * @returns {Json[]}
 */
function variantsOf(game) {
  const { properties } = JSON.parse(readFileSync(new URL(`schemas/${game}.json`, ROOT), "utf8"));
  const changes = Object.entries(properties).flatMap(([key, /** @type {Json} */ rule]) => {
    const choices = rule.enum ?? rule.oneOf?.map((/** @type {Json} */ one) => one.const) ?? [];
    if (rule.type === "boolean") choices.push(true, false);
    if (rule.type === "integer" && rule.maximum <= 100) choices.push(rule.minimum, rule.maximum);
    const others = choices.filter((/** @type {Json} */ value) => value !== rule.default);
    const isOfPace = rule["x-common"] && key !== "wire" && rule.type !== "boolean";
    return isOfPace ? [] : others.map((/** @type {Json} */ value) => ({ ...NEEDS[key], [key]: value }));
  });
  const pairs = game === "doudizhu" ? [{ draw_opener: false }, { max_redeals: 0 }, { auction: "grab" }] : [];
  const all = [{}, ...changes, ...pairs.map((change) => ({ first_bidder: "last_winner", ...change }))];
  return all.map((change) => ({ game, ...change }));
}

for (const game of GAMES) {
  test(`real records of ${game} pass, under every rule`, () => {
    const rounds = game === "doudizhu" ? 12 : 3;
    const records = variantsOf(game).flatMap((rules) => {
      const played = [[], GOLD].flatMap((room) => simulated(rules, rounds, room));
      assert(played.length > 0, `no room opens with ${JSON.stringify(rules)}`);
      return played;
    });
    for (const players of ["1", "2", "3"])
      records.push(...simulated({ game }, rounds, [...GOLD, "--players", players]));
    assertPasses(sealed(records), game);
    if (game === "hongzhong") assert.match(sealed(records), /"pung".*"kong"/);
    if (game !== "doudizhu") return;
    const kinds = records.map(({ draws }) => draws.map((/** @type {Json} */ it) => (it.deck ? "D" : "L")).join(""));
    for (const kind of ["D", "DD", "DL", "DLDL", "LD", "LDD"]) assert(kinds.includes(kind), `no round drew ${kind}`);
  });
}

test("the stored records pass", () => {
  for (const name of readdirSync(new URL("tests/stored/format1", ROOT)))
    if (name.endsWith(".jsonl")) assertPasses(stored(name.replace(".jsonl", "")), name);
});

/** A round that was played out, with entropy, in a gold room that drew no opener. */
const old = (/** @type {string} */ game) => parseLines(stored(game))[1];
/** @type {(record: Json, change: Json) => Json} */
const ruled = (record, change) => ({ ...record, rules: { ...record.rules, ...change } });

/**
 * @param {Json} record
 * @param {(inputs: Json[]) => void} change
 */
function replayedAs(record, change) {
  const inputs = structuredClone(record.inputs);
  change(inputs);
  return { ...record, inputs };
}

/** @type {(inputs: Json[], type: string) => Json} */
const firstOf = (inputs, type) => inputs.find(({ move }) => move?.type === type);

test("a forger's means make a record that passes, if the draws are the game's", () => {
  const [doudizhu, blackjack] = [old("doudizhu"), ruled(old("blackjack"), { decks: 2 })];
  assertPasses(sealed([redrawn(doudizhu, [DECK_54, 3]), redrawn(blackjack, [[...DECK_52, ...DECK_52]])]), "honest");
});

test("another deck is caught, though the seed shuffled it", () => {
  const [doudizhu, blackjack, taizhou] = [old("doudizhu"), ruled(old("blackjack"), { decks: 2 }), old("taizhou")];
  const tiles = [...fromHex(taizhou.draws[0].deck).sort()];
  assertCaught(
    {
      "54 queens": redrawn(doudizhu, [Array(54).fill(0x0c), 3]),
      "no jokers": redrawn(doudizhu, [DECK_52, 3]),
      "a stacked start": redrawn(doudizhu, [DECK_54.toReversed(), 3]),
      "one tile changed": redrawn(taizhou, [[0x01, ...tiles.slice(1)]]),
      "jokers in 十点半": redrawn(old("tenhalf"), [DECK_54]),
      "a deck too many in the shoe": redrawn(blackjack, [[...DECK_52, ...DECK_52, ...DECK_52]]),
      "a shoe in another order": redrawn(blackjack, [DECK_52.flatMap((card) => [card, card])]),
      "a shoe with no tens": redrawn(blackjack, [[...DECK_52, ...DECK_52].filter((card) => card % 16 !== 10)]),
    },
    /draw 1: the deck does not match/,
  );
});

test("another number or order of draws is caught", () => {
  const doudizhu = old("doudizhu");
  const decline = (/** @type {number} */ turn) => ({
    chair: (doudizhu.draws[1].lot + turn) % 3,
    move: { type: "decline" },
  });
  const declined = (/** @type {Json} */ record) => ({ ...record, inputs: [0, 1, 2].map(decline) });
  const lastWinner = ruled(doudizhu, { first_bidder: "last_winner" });
  assertCaught(
    {
      ...Object.fromEntries(
        ["blackjack", "doudizhu", "taizhou", "tenhalf"].map((game) => [`no draws in ${game}`, redrawn(old(game), [])]),
      ),
      "2,083 lots before the deck": redrawn(doudizhu, [...Array(2083).fill(3), DECK_54, 3]),
      "one lot before the deck": redrawn(old("tenhalf"), [1, DECK_52]),
      "the lot first": redrawn(doudizhu, [3, DECK_54]),
      "no lot": redrawn(doudizhu, [DECK_54]),
      "a lot among one": redrawn(doudizhu, [DECK_54, 1]),
      "a lot where the last winner starts": redrawn(lastWinner, [DECK_54, 3]),
      "a second shuffle": redrawn(old("tenhalf"), [DECK_52, DECK_52]),
      "a lot in 五子棋": redrawn(old("gomoku"), [2]),
      "a redeal that nobody declined for": redrawn(doudizhu, [DECK_54, 3, DECK_54, 3]),
      "no redeal when all declined": declined(redrawn(doudizhu, [DECK_54, 3])),
      "a redeal past the limit": declined(redrawn(ruled(doudizhu, { max_redeals: 0 }), [DECK_54, 3, DECK_54, 3])),
    },
    /draw \d: /,
  );
});

test("the opening lot is demanded where it is due, and nowhere else", () => {
  const drawn = ruled(old("tenhalf"), { draw_opener: true });
  assertPasses(sealed([redrawn(drawn, [3, DECK_52])]), "honest");
  assertCaught(
    {
      "left out": redrawn(drawn, [DECK_52]),
      "after the deck": redrawn(drawn, [DECK_52, 3]),
      "among too few": redrawn(drawn, [2, DECK_52]),
      "without the key": redrawn(old("tenhalf"), [3, DECK_52]),
      "in a score room": redrawn({ ...drawn, terms: { ...drawn.terms, kind: "score" } }, [3, DECK_52]),
      "for a lone player": redrawn({ ...drawn, seats: drawn.seats.slice(0, 1) }, [1, DECK_52]),
      "in 21点": redrawn(ruled(old("blackjack"), { decks: 1, draw_opener: true }), [3, DECK_52]),
    },
    /draw 1: /,
  );
});

test("honest draws do not cover a round that was played with other cards", () => {
  assertCaught(
    {
      "another's card": replayedAs(old("doudizhu"), (inputs) => {
        const { chair, move } = firstOf(inputs, "play");
        move.cards[0] = fromHex(old("doudizhu").draws[0].deck)[17 * ((chair + 1) % 3)];
      }),
      "a card played twice": replayedAs(old("doudizhu"), (inputs) => inputs.push(firstOf(inputs, "play"))),
      "a tile from the rest of the deck": replayedAs(old("taizhou"), (inputs) => {
        firstOf(inputs, "split").move.front[0] = fromHex(old("taizhou").draws[0].deck)[31];
      }),
    },
    /did not hold/,
  );
});

test("an honest lot does not cover a round that another chair opened", () => {
  /** @type {(rules: Json, type: string) => Json} */
  function moved(rules, type) {
    const record = simulated(rules, 6, GOLD).find(({ inputs }) => firstOf(inputs, type));
    const opener = record.draws.find((/** @type {Json} */ draw) => draw.of).lot;
    return replayedAs(record, (inputs) => {
      const input = type === "bid" ? inputs[1] : firstOf(inputs, type);
      input.chair = input.chair === opener ? (opener + 1) % record.seats.length : opener;
    });
  }
  assertCaught(
    {
      "the first bid": moved({ game: "doudizhu" }, "bid"),
      "the first bid, in place of the last winner's": moved({ game: "doudizhu", first_bidder: "last_winner" }, "bid"),
      "the bank in 台州四张": moved({ game: "taizhou" }, "stake"),
      "the bank in 十点半": moved({ game: "tenhalf" }, "bet"),
      "the last draw": moved({ game: "tenhalf", mode: "bankerless" }, "hit"),
      "the first stone": moved({ game: "gomoku" }, "place"),
    },
    /should have/,
  );
});

test("红中麻将 is held to its wall, its banker and the tiles that each seat drew", () => {
  const records = simulated({ game: "hongzhong" }, 8);
  const [first, second] = records;
  const wall = [...fromHex(first.draws[0].deck).sort()];
  const banker = first.draws[1].lot;
  const owned = { ...first, terms: { ...first.terms, private: { id: 1, owner: first.seats[banker].user } } };
  assertPasses(sealed([{ ...owned, draws: first.draws.slice(0, 1) }]), "the owner banks");
  assertCaught(
    {
      "a fifth 红中": redrawn(first, [[...wall.slice(1), 0x35], 4]),
      "no lot for the bank": redrawn(first, [wall]),
      "a lot in place of the winner": redrawn(second, [wall, 4]),
      "a lot in place of the owner": owned,
    },
    /draw \d: /,
  );
  const another = { ...second, carry: { banker: (second.carry.banker + 1) % 4 } };
  assertCaught({ "another banker": another }, /should have/);
  const held = fromHex(first.draws[0].deck).filter((_, at) => Math.floor(at / 13) === banker || at === 52);
  const unheld = replayedAs(first, (inputs) => {
    firstOf(inputs, "discard").move.tile = wall.find((tile) => !held.includes(tile));
  });
  assertCaught({ "a tile from the wall": unheld }, /did not hold/);
});

test("a round with a result cannot pass for void", () => {
  const record = redrawn(old("doudizhu"), []);
  const [final] = record.settlements;
  const voided = { ending: "voided", house: 0, seats: [] };
  assertCaught(
    {
      "with scores": { ...record, settlements: [{ ...final, ending: "voided" }] },
      "after its result": { ...record, settlements: [final, voided] },
    },
    /a void round has scores/,
  );
});

test("an unknown game and a void round are not checked, which is no pass", () => {
  const record = redrawn(old("doudizhu"), [DECK_52]);
  const unknown = ["highcard", "constructor"].map((game) => ({ ...record, game }));
  for (const unchecked of [...unknown, { ...record, settlements: [{ ending: "voided", house: 0, seats: [] }] }]) {
    assert.equal(checkDeal(sealed([unchecked]), () => undefined).verdicts.draws, "unknown");
    const { status, stdout } = python(sealed([unchecked]));
    assert.equal(status, 3);
    assert.match(stdout, /^not checked/m);
  }
});

test("entropy or seats out of order are refused, since each order is another deal", () => {
  const record = old("tenhalf");
  const [first, second] = record.entropy;
  for (const change of [
    { entropy: [second, first] },
    { entropy: [first, { ...second, chair: first.chair }] },
    { entropy: [first, { ...second, chair: second.chair + 256 }] },
    { seats: record.seats.toReversed() },
  ]) {
    const file = sealed([{ ...record, ...change }]);
    assert.throws(() => checkDeal(file, () => undefined), /not in order/);
    assert.match(python(file).stderr, /do not rise|`chair` is not from/);
  }
});
