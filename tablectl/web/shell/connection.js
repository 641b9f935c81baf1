// The one WebSocket. It says hello, and comes back by itself after a drop.
/** @import { Json, Me, Reply, Request } from "../contract.d.ts" */
import { afterPress } from "./press.js";
import { recall, remember } from "./storage.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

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
  opened.onclose = () => {
    if (isOnline) name = undefined;
    hangUp();
    onOffline(true);
    // The spread keeps a restarted server from meeting everyone at once.
    retry = setTimeout(() => connect(name), retryMs * (0.5 + Math.random()));
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
  };
}

function hangUp() {
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  isOnline = false;
  for (const question of questions.values()) question.reject(new Error("the connection dropped"));
  questions.clear();
}

/** @param {Reply} reply */
function receive(reply) {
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
  if (isOnline) socket?.send(JSON.stringify(request));
  return isOnline;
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
 * Gets one of this person's own things over HTTP.
 * @param {string} path
 */
export async function fetchOwn(path) {
  const response = await fetch(path, { headers: { Authorization: `Bearer ${token}` } });
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return response;
}
