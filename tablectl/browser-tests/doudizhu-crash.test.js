/** @import { Received } from "./hidden-cards.js" */
/** @import { Visitor } from "./harness.js" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { button, cardsIn, move, playHint } from "./doudizhu-player.js";
import { useSite } from "./harness.js";
import { dealOf, findLeaks, hiddenCards } from "./hidden-cards.js";
import { Server } from "./server.js";

const site = useSite();
/** From this move on the peasants pass when they may, which keeps the round short. */
const LAST_CONTESTED_MOVE = 12;

/** All that one browser receives, each piece with the number of moves made by then. */
class Transcript {
  moves = 0;
  /** @type {Received[]} */
  frames = [];
  /** @type {Promise<Received & { path: string }>[]} */
  bodies = [];

  /** @param {Visitor} visitor */
  constructor(visitor) {
    this.visitor = visitor;
    visitor.page.on("response", (response) => this.#keep(response));
  }

  /** Call it before each move, and after the last. */
  async closeMove() {
    const fresh = this.visitor.replies.slice(this.frames.length);
    this.frames.push(...fresh.map((reply) => ({ text: JSON.stringify(reply), moves: this.moves })));
    await Promise.all(this.bodies);
    this.moves++;
  }

  /**
   * Asks the server for something, with this person's token.
   * @param {string} path
   */
  async get(path) {
    const token = this.visitor.replies.find((reply) => reply.t === "welcome")?.token;
    const headers = { Authorization: `Bearer ${token}` };
    const response = await this.visitor.page.request.get(new URL(path, site.server.url).href, { headers });
    await this.#keep(response);
    return response;
  }

  /** @param {{ url(): string, text(): Promise<string> }} response */
  #keep(response) {
    const [{ moves }, { pathname: path }] = [this, new URL(response.url())];
    const body = response.text().then((text) => ({ text, moves, path }));
    this.bodies.push(body);
    return body;
  }

  /**
   * Leaves out the page's own files: whatever a server that never dealt gives too.
   * @param {Server} blank
   */
  async received(blank) {
    const bodies = [];
    for (const body of await Promise.all(this.bodies)) {
      if (body.text !== (await (await fetch(new URL(body.path, blank.url))).text())) bodies.push(body);
    }
    return [...this.frames, ...bodies];
  }
}

test("three players and a spectator outlast a reload and a crash, and get no hidden card", async (t) => {
  /** @type {Visitor[]} By chair, and then the spectator. */
  const everyone = [];
  for (const name of ["Ann", "Bo", "Cy", "Di"]) everyone.push(await site.visit(t, { name }));
  const [ann, bo, cy, spectator] = everyone;
  const players = [ann, bo, cy];
  const transcripts = everyone.map((visitor) => new Transcript(visitor));
  const link = await ann.makeTable({ rules: { game: "doudizhu" }, cell_score: 10 });
  for (const visitor of [bo, cy, spectator]) await visitor.page.goto(link);
  await bo.sit(1);
  await cy.sit(2);
  const { seats: seatsBefore } = await ann.until(({ seats }) => seats.every(Boolean));
  for (const player of players) await player.ready();

  const publicPart = (/** @type {any} */ round) => JSON.stringify({ ...round, seat: null, hand: [] });
  let state = await spectator.until(({ round }) => round?.phase === "bidding");
  const roundId = Buffer.from(state.table.round_id).toString("hex");
  const catchUp = () =>
    Promise.all(everyone.map((visitor) => visitor.until(({ round }) => publicPart(round) === publicPart(state.round))));
  /** @param {(player: Visitor) => Promise<unknown>} act */
  async function takeTurn(act) {
    await catchUp();
    for (const transcript of transcripts) await transcript.closeMove();
    const player = players[state.round.turn];
    state = await move(player, () => act(player));
    await catchUp();
  }
  /** @param {Visitor} speaker @param {string} text */
  async function chat(speaker, text) {
    await speaker.chat(text);
    for (const { page } of everyone) await page.locator(".table-log").getByText(text).waitFor();
  }
  /** Each of these browsers must come back by itself, to the same seat and cards. */
  async function interrupt(/** @type {Visitor[]} */ visitors, /** @type {() => Promise<unknown>} */ interruption) {
    const before = visitors.map((visitor) => visitor.state);
    for (const { bodies } of transcripts) await Promise.all(bodies);
    const heard = visitors.map(({ replies }) => replies.length);
    await interruption();
    for (const [index, visitor] of visitors.entries()) {
      const hasRejoined = () => visitor.replies.slice(heard[index]).some((reply) => reply.t === "joined");
      const after = await visitor.until((now) => hasRejoined() && now !== before[index] && !now.table.offline.length);
      assert.deepEqual([after.chair, after.round], [before[index]?.chair, before[index]?.round]);
      await visitor.page.locator(".ddz-slot").first().waitFor();
      if (after.chair !== null) assert.deepEqual(await cardsIn(visitor, ".ddz-hand"), after.round.hand);
    }
  }

  await takeTurn((player) => button(player, "decline").click());
  await chat(ann, "good luck <b>all</b>");
  await takeTurn((player) => button(player, "bid-1").click());
  await spectator.screenshot("doudizhu-spectator-bidding");
  await interrupt([bo], () => bo.page.reload());
  await takeTurn((player) => button(player, "bid-2").click());
  await takeTurn(playHint);
  await takeTurn(playHint);
  await spectator.screenshot("doudizhu-spectator");

  await interrupt(everyone, async () => {
    await site.server.kill();
    await site.server.start();
  });
  await chat(spectator, "still here");
  for (const transcript of transcripts) {
    assert.deepEqual(await (await transcript.get("/api/rounds")).json(), []);
    for (const part of ["record", "replay"]) assert(!(await transcript.get(`/api/rounds/${roundId}/${part}`)).ok());
  }

  while (state.round.phase !== "over") {
    const { turn, landlord, to_beat: toBeat } = state.round;
    const yields = transcripts[0].moves >= LAST_CONTESTED_MOVE && turn !== landlord && toBeat;
    await takeTurn((player) => (yields ? button(player, "pass").click() : playHint(player)));
  }
  for (const visitor of everyone) await visitor.result.waitFor();
  for (const transcript of transcripts) await transcript.closeMove();
  const record = await (await transcripts[0].get(`/api/rounds/${roundId}/record`)).json();

  /** @type {number[]} */
  const scores = record.settlements.at(-1).seats.map((/** @type {{ score: number }} */ seat) => seat.score);
  assert(scores.every((score) => Math.abs(score) >= 20));
  assert.equal(scores[0] + scores[1] + scores[2], 0);
  const { seats } = await spectator.until(({ result }) => result);
  assert.deepEqual(
    seats.map((seat, chair) => Number(seat?.balance) - Number(seatsBefore[chair]?.balance)),
    scores,
  );

  const blank = new Server([]);
  t.after(() => blank.remove());
  await blank.start();
  const moveCount = record.inputs.filter((/** @type {{ move?: unknown }} */ input) => input.move).length;
  assert.equal(moveCount, transcripts[0].moves - 1, "the record has each click's move, once");
  for (const [index, transcript] of transcripts.entries()) {
    const chair = index < 3 ? index : null;
    const received = await transcript.received(blank);
    assert.deepEqual(findLeaks(received, record, chair), []);
    // The search must see cards at all: judged as another seat's, a player's own hand is a leak.
    if (chair !== null) assert.notDeepEqual(findLeaks(received, record, (chair + 1) % 3), []);
  }

  const [card] = hiddenCards(record, 0, 4);
  const planted = [
    [{ t: "state", state: { round: { peek: [{ next: card }] } } }, 4],
    [{ t: "state", state: { round: { held: { [card]: true } } } }, 4],
    [{ t: "state", state: { debug: card.toString(16) } }, 4],
    [{ t: "error", cause: `seat holds ${card}` }, 4],
    [{ t: "state", state: { id: record.seed } }, 4],
    [{ t: "state", state: { round: { bottom: dealOf(record).bottom } } }, 2],
  ];
  for (const [reply, moves] of planted) {
    const text = JSON.stringify(reply);
    assert.notDeepEqual(findLeaks([{ text, moves: Number(moves) }], record, 0), [], text);
  }
});
