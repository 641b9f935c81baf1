// Keeps from every control the presses that were not meant for it: the second of a double tap, a
// held key's repeats, and one that comes too soon for anyone to have read what is now there.
import { arrivalOf, CONTROLS } from "./arrivals.js";

/** @typedef {{time: number, key?: string, x: number, y: number, hasSent?: boolean}} Press */

/** Nobody sees something new, decides and presses in less. */
const READING_MS = 400;
/** A second press this soon and this near is part of the first. */
const DOUBLE_MS = 800;
const DOUBLE_PX = 24;

/** @type {Press} The last one that was let through. */
let last = { time: -Infinity, x: NaN, y: NaN };
/** Times are the events' own, so that a busy page does not stretch them. */
let pointerDownAt = 0;
/** @type {{event: Event, time: number} | null} */
let latest = null;
/** @type {string | null} */
let ignoredKey = null;

/** The press that is being handled has asked something of the server. */
export function noteSent() {
  if (latest?.event.eventPhase) last.hasSent = true;
}

/**
 * Whether a press is being handled that began too soon to answer what was shown at `shownAt`.
 * @param {number} shownAt
 */
export function isTooSoon(shownAt) {
  return Boolean(latest?.event.eventPhase) && (latest?.time ?? 0) < shownAt + READING_MS;
}

/** @type {(press: Press, control: Element | null) => boolean} */
function isStray(press, control) {
  const arrival = control ? arrivalOf(control) : -Infinity;
  const isAlike = press.key ? press.key === last.key : Math.hypot(press.x - last.x, press.y - last.y) < DOUBLE_PX;
  const isSecond = isAlike && press.time < last.time + DOUBLE_MS;
  // Two taps on a tile that stays are a gesture: the first lifts it, and the second plays it.
  return press.time < arrival + READING_MS || (isSecond && (last.hasSent || arrival > last.time));
}

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const [control, isByPointer] = [controlOf(event), event.detail > 0];
  latest = { event, time: isByPointer ? pointerDownAt : event.timeStamp };
  if (!control || !isByPointer) return;
  const press = { time: pointerDownAt, x: event.clientX, y: event.clientY };
  if (isStray(press, control)) ignore(event);
  else last = press;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const press = { time: event.timeStamp, key: event.key, x: NaN, y: NaN };
  const control = event.key === "Enter" || event.key === " " ? controlOf(event) : null;
  latest = { event, time: press.time };
  if (event.repeat) {
    if (control || (event.key === last.key && last.hasSent)) ignore(event);
  } else if (isStray(press, control)) {
    ignoredKey = event.key;
    ignore(event);
  } else {
    [last, ignoredKey] = [press, null];
  }
}

/** @param {Event} event */
function onPointerDown(event) {
  pointerDownAt = event.timeStamp;
}

/** @param {Event} event */
function onSubmit(event) {
  latest = { event, time: event.timeStamp };
}

addEventListener("pointerdown", onPointerDown, true);
addEventListener("click", onClick, true);
addEventListener("submit", onSubmit, true);
addEventListener("keydown", onKeyDown, true);
// Space clicks when it is let go.
addEventListener("keyup", (event) => event.key === ignoredKey && event.preventDefault(), true);
