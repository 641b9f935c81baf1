/** @import { Language, Level, Seat, Words } from "../contract.d.ts" */
import { recall, remember } from "./storage.js";

/** @type {Language} */
export let language = (recall("language") ?? navigator.language).startsWith("zh") ? "zh" : "en";
document.documentElement.lang = language;

const changes = new EventTarget();

/** @type {Record<Level, Words>} */
export const LEVELS = {
  easy: { zh: "简单", en: "Easy" },
  normal: { zh: "普通", en: "Normal" },
  hard: { zh: "困难", en: "Hard" },
};

/** @param {Words} words */
export function say(words) {
  return words[language];
}

export function switchLanguage() {
  language = language === "zh" ? "en" : "zh";
  remember("language", language);
  document.documentElement.lang = language;
  changes.dispatchEvent(new Event("change"));
}

/** @param {() => void} listener */
export function onLanguageChange(listener) {
  changes.addEventListener("change", listener);
}

/**
 * @param {Pick<Seat, "name" | "bot"> | null | undefined} seat
 * @param {number} chair
 */
export function seatName(seat, chair) {
  if (!seat) return say({ zh: `${chair + 1} 号位`, en: `Seat ${chair + 1}` });
  return seat.bot ? say({ zh: `电脑 ${chair + 1}`, en: `Bot ${chair + 1}` }) : seat.name;
}

/** @param {number} points */
export function signed(points) {
  return `${points > 0 ? "+" : points < 0 ? "−" : ""}${Math.abs(points).toLocaleString("en")}`;
}

/**
 * A key or a choice as words: `max_undos` is "Max undos".
 * @param {string} name
 */
export function spellOut(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
