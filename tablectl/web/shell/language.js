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
 * Namesakes, such as the two sides of a shared screen, get their chair's number. It comes first,
 * since a long name is cut at its end.
 * @param {(Pick<Seat, "name" | "bot"> | null)[]} seats
 * @param {number} chair
 */
export function seatName(seats, chair) {
  const seat = seats[chair];
  if (!seat) return say({ zh: `${chair + 1} 号位`, en: `Seat ${chair + 1}` });
  if (seat.bot) return say({ zh: `电脑 ${chair + 1}`, en: `Bot ${chair + 1}` });
  const hasNamesake = seats.some((other, at) => at !== chair && other?.name === seat.name);
  return hasNamesake ? `${chairMark(chair)} ${seat.name}` : seat.name;
}

/** @param {number} chair */
export const chairMark = (chair) => String.fromCharCode("①".charCodeAt(0) + chair);

/** @param {number} points */
export function signed(points) {
  return `${points > 0 ? "+" : points < 0 ? "−" : ""}${Math.abs(points).toLocaleString("en")}`;
}

/** @param {number} seconds Since 1970. */
export function wordTime(seconds) {
  return new Date(seconds * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number} seconds */
export function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * A key or a choice as words: `max_undos` is "Max undos".
 * @param {string} name
 */
export function spellOut(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}
