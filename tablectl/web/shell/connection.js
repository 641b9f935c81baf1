// The one WebSocket. It says hello, and comes back by itself after a drop or a stall.
/** @import { Json, Me, Reply, Request } from "../contract.d.ts" */
import { afterPress } from "./press.js";
import { recall, remember } from "./storage.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
/** Silence is counted in ticks, so that a page that was busy or asleep does not blame the network. */
const TICK_MS = 500;
const PING_AFTER_TICKS = 3;
/** These count from the first ping, or the attempt to connect, that has had no answer. */
const WARN_AFTER_TICKS = 6;
const GIVE_UP_AFTER_TICKS = 16;
const FETCH_MS = 15_000;

/** @type {Me} */
export let me = { user: -1, name: "", balance: 0 };
/** @type {string | undefined} */
export let token = recall("token") ?? undefined;

/** @type {WebSocket | null} */
let socket = null;
let isOnline = false;
let retryMs = FIRST_RETRY_MS;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;
/** @type {ReturnType<typeof setInterval> | undefined} */
let watch;
let silentTicks = 0;
/** @type {((hasArrived: boolean) => void)[]} One for each ping that awaits its pong. */
const pings = [];
let lastQuestion = 0;
/** @type {Map<number, {resolve(answer: Json): void, reject(error: Error): void}>} */
const questions = new Map();
/** @type {(reply: Reply) => void} */
let onReply = () => {};
/** @type {(isOffline: boolean) => void} */
let onOffline = () => {};

/**
 * @param {typeof onReply} replies
 * @param {typeof onOffline} offline
 */
export function listen(replies, offline) {
  [onReply, onOffline] = [replies, offline];
}

export function isKnown() {
  return token !== undefined;
}

/**
 * @param {string} [name] Makes a new person unless the token is known, and their token replaces it.
 * So it is sent only when typed: a server on the wrong database must not cost anyone their own.
 */
export function connect(name) {
  hangUp();
  const address = new URL("ws", document.baseURI);
  address.protocol = address.protocol.replace("http", "ws");
  const opened = new WebSocket(address);
  socket = opened;
  opened.onopen = () => opened.send(JSON.stringify({ t: "hello", token, name }));
  opened.onmessage = (message) => receive(JSON.parse(message.data));
  function tryAgain() {
    if (isOnline) name = undefined;
    hangUp();
    onOffline(true);
    // The spread keeps a restarted server from meeting everyone at once.
    retry = setTimeout(() => connect(name), retryMs * (0.5 + Math.random()));
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  }
  opened.onclose = tryAgain;
  watch = setInterval(() => tick(tryAgain), TICK_MS);
}

/**
 * A stalled socket stays open for minutes, so only a ping can tell.
 * @param {() => void} giveUp
 */
function tick(giveUp) {
  silentTicks++;
  if (isOnline && pings.length === 0) {
    if (silentTicks >= PING_AFTER_TICKS) ping(() => {});
  } else if (silentTicks === WARN_AFTER_TICKS) onOffline(true);
  else if (silentTicks >= GIVE_UP_AFTER_TICKS) giveUp();
}

/** @param {(hasArrived: boolean) => void} then */
function ping(then) {
  if (pings.push(then) === 1) silentTicks = 0;
  socket?.send(JSON.stringify({ t: "ping" }));
}

const isLive = () => isOnline && silentTicks < WARN_AFTER_TICKS;

function hangUp() {
  clearTimeout(retry);
  clearInterval(watch);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  isOnline = false;
  silentTicks = 0;
  for (const then of pings.splice(0)) then(false);
  for (const question of questions.values()) question.reject(new Error("the connection dropped"));
  questions.clear();
}

/** @param {Reply} reply */
function receive(reply) {
  // A line may be stalled one way only, so nothing but its pong answers a ping.
  if (pings.length === 0 || reply.t === "pong") {
    if (isOnline && !isLive()) onOffline(false);
    silentTicks = 0;
  }
  if (reply.t === "pong") {
    const then = pings.shift();
    return afterPress(() => then?.(true));
  }
  if (reply.t === "welcome") {
    [token, isOnline, retryMs] = [reply.token, true, FIRST_RETRY_MS];
    remember("token", token);
    onOffline(false);
  }
  if (reply.t === "welcome" || reply.t === "me") me = reply.me;
  if (reply.t === "error" && !isOnline && (reply.code === "need_name" || reply.code === "bad_name")) {
    hangUp();
    onOffline(false);
  }
  if ((reply.t === "answer" || reply.t === "error") && reply.id != null) {
    const question = questions.get(reply.id);
    questions.delete(reply.id);
    afterPress(() =>
      reply.t === "answer" ? question?.resolve(reply.answer) : question?.reject(new Error(reply.cause)),
    );
    return;
  }
  afterPress(() => onReply(reply));
}

/**
 * Nothing is queued: a move made before a drop may be wrong after it.
 * @param {Request} request
 * @returns whether it went out
 */
export function send(request) {
  if (isLive()) socket?.send(JSON.stringify(request));
  return isLive();
}

/**
 * @param {Request} request
 * @param {(hasArrived: boolean) => void} then Called once the server has taken it, or the connection is given up.
 * @returns whether it went out
 */
export function sendThen(request, then) {
  const isSent = send(request);
  if (isSent) ping(then);
  return isSent;
}

/**
 * @param {{t: "hint"} | {t: "ask", question: Record<string, Json>}} request
 * @returns {Promise<Json>}
 */
export function ask(request) {
  return new Promise((resolve, reject) => {
    const id = ++lastQuestion;
    if (send({ ...request, id })) questions.set(id, { resolve, reject });
    else reject(new Error("there is no connection"));
  });
}

/**
 * Gets one of this person's own things over HTTP. If the server refuses, the error's `cause` is the status.
 * @param {string} path
 */
export async function fetchOwn(path) {
  const headers = { Authorization: `Bearer ${token}` };
  // The limit is on the answer's start: a long replay may take longer to come whole.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), FETCH_MS);
  const response = await fetch(path, { headers, signal: patience.signal }).finally(() => clearTimeout(timer));
  if (!response.ok) throw new Error(response.statusText, { cause: response.status });
  return response;
}
