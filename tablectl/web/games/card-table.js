// What the tables of 斗地主 and 台州四张 share.

import { cardElement } from "../ui/card.js";
import { h } from "../ui/dom.js";

/** @typedef {import("../contract.d.ts").Context} Context */
/** @typedef {import("../contract.d.ts").Words} Words */

/**
 * Cards side by side. The style sheet overlaps them, by `--count`.
 * @param {number[]} cards
 * @param {Context} context
 */
export function cardRow(cards, { language }) {
  const row = h("div", { class: "card-row" }, ...cards.map((card) => cardElement(card, { language })));
  row.style.setProperty("--count", String(cards.length));
  return row;
}

/**
 * A labelled figure, such as the stake.
 * @param {string} key
 * @param {string} label
 * @param {string | number} value
 */
export function figure(key, label, value) {
  return h("span", { class: "table-figure", dataset: { figure: key } }, label, " ", h("b", {}, String(value)));
}

/**
 * A button that sends a move. The second half of a double click does nothing, since by then the
 * next turn's button may lie under the pointer.
 * @param {string} key
 * @param {string} label
 * @param {() => void} act
 * @param {{ primary?: boolean, dimmed?: boolean }} [look] A dimmed one keeps the focus, and may say why it is dimmed.
 */
export function moveButton(key, label, act, { primary = false, dimmed = false } = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 || act();
  const props = { type: "button", class: primary ? "primary" : "", dataset: { key }, onclick };
  return h("button", { ...props, "aria-disabled": String(dimmed) }, label);
}

/**
 * Puts a chair's badge in its place, and leaves it alone, with its focus, if it is there.
 * @param {HTMLElement} holder
 * @param {HTMLElement} badge
 */
export function placeBadge(holder, badge) {
  if (holder.firstChild !== badge) holder.replaceChildren(badge);
}

/**
 * Calls `shortcuts[key]` for a plain key pressed within `root`, outside any field.
 * @param {HTMLElement} root
 * @param {Record<string, () => void>} shortcuts By lower-case `KeyboardEvent.key`.
 */
export function onShortcuts(root, shortcuts) {
  root.addEventListener("keydown", (event) => {
    const act = shortcuts[event.key.toLowerCase()];
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (!act || !isPlain || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    act();
  });
}

/**
 * Focuses `target` unless a control has the focus, such as the chat. It waits for the shell to
 * finish drawing, which may remove the focused button.
 * @param {HTMLElement} table
 * @param {{ focus(options: FocusOptions): void }} target
 */
export function offerFocus(table, target) {
  queueMicrotask(() => document.activeElement?.contains(table) && target.focus({ preventScroll: true }));
}
