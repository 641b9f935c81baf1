// What every page has around it: the header, toasts, and word of a lost connection.
/** @import { Reply, Words } from "../contract.d.ts" */
/** @import { Child } from "../ui/dom.js" */
import { openSoundSettings } from "../audio/settings.js";
import { fill, h, keepFocus, svg } from "../ui/dom.js";
import { say, signed, switchLanguage } from "./language.js";

/**
 * @typedef {object} Page
 * @property {() => void} draw Fills the frame, at first and when the language changes.
 * @property {() => void} [enter] Tells the server where this person is, again after each drop.
 * @property {(reply: Reply) => boolean | void} [receive] True for an error that it has shown itself.
 * @property {() => void} [destroy]
 */

const TOAST_MS = 3500;
const MOST_TOASTS = 3;

const ICONS = {
  back: "M15 5l-7 7 7 7",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  rules: "M12 6C10 4.5 6 4.5 3 5v14c3-.5 7-.5 9 1 2-1.5 6-1.5 9-1V5c-3-.5-7-.5-9 1zv14",
  share: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  history: "M12 3a9 9 0 1 0 .01 0zM12 7v5l3 2",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
};

const header = h("header", { class: "shell-header" });
const offline = h("div", { class: "shell-offline", role: "alert" });
const pending = h("div", { class: "shell-pending", hidden: true });
const toasts = h("div", { class: "shell-toasts", "aria-live": "polite" });
const spoken = h("div", { class: "visually-hidden", "aria-live": "polite" });
export const stage = h("main", { class: "shell-stage", tabindex: -1 });
document.body.append(header, offline, pending, stage, toasts, spoken);

/**
 * A button whose label gives way to its icon on a narrow screen.
 * @param {keyof typeof ICONS} name
 * @param {Words} label
 * @param {string | (() => void)} target An address, or what to do.
 */
export function tool(name, label, target) {
  const props = { class: "button shell-tool", title: say(label), "aria-label": say(label), dataset: { key: name } };
  const content = [
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] })),
    h("span", null, say(label)),
  ];
  if (typeof target === "string") return h("a", { ...props, href: target }, content);
  return h("button", { ...props, onclick: target }, content);
}

export function lobbyLink() {
  return tool("back", { zh: "大厅", en: "Lobby" }, "#/");
}

/**
 * @param {{title: string, back?: HTMLElement, tools?: HTMLElement[]}} heading
 * @param {...(Child | Child[])} content
 */
export function drawFrame({ title, back, tools = [] }, ...content) {
  document.title = title;
  const other = say({ zh: "en", en: "zh" });
  const switcher = { class: "shell-tool", lang: other, dataset: { key: "language" }, onclick: switchLanguage };
  keepFocus(header, () =>
    fill(
      header,
      back ?? h("img", { src: "icon.svg", alt: "", width: 32, height: 32 }),
      h("h1", null, title),
      tools,
      tool("sound", { zh: "声音", en: "Sound" }, openSoundSettings),
      h("button", switcher, say({ zh: "EN", en: "中文" })),
    ),
  );
  fill(stage, ...content);
}

/**
 * @param {Words} words
 * @returns {Page}
 */
export function messagePage(words) {
  return { draw: () => drawFrame({ title: "tablesink" }, notice(say(words))) };
}

/** @param {string} text */
export function notice(text) {
  return h("p", { class: "shell-notice", role: "status" }, text);
}

/** @param {number} points */
export function scoreElement(points) {
  return h("span", { class: points > 0 ? "shell-gain" : points < 0 ? "shell-loss" : null }, signed(points));
}

/**
 * @param {string} text
 * @param {{waits?: boolean}} [options] It waits for someone who may not be looking, until they touch the page.
 */
export function toast(text, { waits = false } = {}) {
  for (const old of [...toasts.children]) if (old.textContent === text) old.remove();
  if (toasts.childElementCount === MOST_TOASTS) toasts.firstElementChild?.remove();
  const line = h("p", null, text);
  toasts.append(line);
  const fade = () => setTimeout(() => line.remove(), TOAST_MS);
  if (waits) for (const type of ["pointerdown", "keydown"]) addEventListener(type, fade, { once: true });
  else fade();
}

export function clearToasts() {
  fill(toasts);
}

/**
 * For a screen reader alone.
 * @param {string} text
 */
export function announce(text) {
  fill(spoken, h("p", null, text));
}

/** @param {boolean} isOffline */
export function showOffline(isOffline) {
  const text = isOffline ? say({ zh: "连接断开，正在重连…", en: "Connection lost. Reconnecting…" }) : "";
  if (offline.textContent !== text) offline.textContent = text;
  stage.classList.toggle("shell-cut-off", isOffline);
}

/** @param {boolean} isPending */
export function showPending(isPending) {
  pending.textContent = say({ zh: "发送中…", en: "Sending…" });
  pending.hidden = !isPending;
  stage.classList.toggle("shell-waiting", isPending);
}
