/** @import { Language } from "../contract.d.ts" */
import { h, svg } from "./dom.js";

const SMALL_JOKER = 0x4e;
const BIG_JOKER = 0x4f;
const RANKS = ["", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

// Paths in a box of 100, so that no font turns a suit into an emoji.
const SUITS = [
  { zh: "方块", en: "diamonds", path: "M50 0Q68 28 90 50Q68 72 50 100Q32 72 10 50Q32 28 50 0Z" },
  {
    zh: "梅花",
    en: "clubs",
    path: "M50 2A22 22 0 0 1 67 38A22 22 0 1 1 55 69Q56 88 68 98H32Q44 88 45 69A22 22 0 1 1 33 38A22 22 0 0 1 50 2Z",
  },
  { zh: "红桃", en: "hearts", path: "M50 97C36 74 3 56 3 30C3 2 41-4 50 25C59-4 97 2 97 30C97 56 64 74 50 97Z" },
  {
    zh: "黑桃",
    en: "spades",
    path: "M50 1C62 22 95 38 95 61C95 83 65 88 54 70Q56 90 68 99H32Q44 90 46 70C35 88 5 83 5 61C5 38 38 22 50 1Z",
  },
];
const CROWN = "M12 72L3 24L30 46L50 10L70 46L97 24L88 72ZM12 79H88V91H12Z";
const JESTER =
  "M22 76Q24 48 8 50Q24 26 40 52Q38 26 50 14Q62 26 60 52Q76 26 92 50Q76 48 78 76ZM20 81H80V92H20Z" +
  "M7 52a7 7 0 1 0 .1 0ZM50 1a7 7 0 1 0 .1 0ZM93 52a7 7 0 1 0 .1 0Z";

/** @param {number} byte */
export const isCard = (byte) => byte === SMALL_JOKER || byte === BIG_JOKER || !!(SUITS[byte >> 4] && RANKS[byte & 15]);

/**
 * @param {number} byte
 * @param {Language} language
 */
export function cardName(byte, language) {
  const chinese = language === "zh";
  if (byte === SMALL_JOKER) return chinese ? "小王" : "small joker";
  if (byte === BIG_JOKER) return chinese ? "大王" : "big joker";
  const [suit, rank] = [SUITS[byte >> 4], RANKS[byte & 15]];
  if (!suit || !rank) return chinese ? "暗牌" : "face-down card";
  return chinese ? `${suit.zh}${rank}` : `${rank} of ${suit.en}`;
}

/**
 * A card, `--card-width` wide and 1.4 times as high. Its left 36% says what it is. 0 is a back.
 * @param {number} byte
 * @param {{language: Language}} options
 * @returns {HTMLElement}
 */
export function cardElement(byte, { language }) {
  const card = h("span", {
    class: "card",
    role: "img",
    "aria-label": cardName(byte, language),
    dataset: { card: byte },
  });
  const [suit, rank] = [SUITS[byte >> 4], RANKS[byte & 15]];
  if (byte === SMALL_JOKER || byte === BIG_JOKER) {
    card.classList.add(byte === BIG_JOKER ? "card-red" : "card-black");
    const letters = language === "zh" ? cardName(byte, language) : "JOKER";
    const column = [...letters].map((letter) => h("span", null, letter));
    card.append(h("span", { class: `card-joker card-joker-${language}` }, column), shape("card-pip", JESTER));
  } else if (suit && rank) {
    card.classList.add((byte >> 4) % 2 === 0 ? "card-red" : "card-black");
    card.append(
      h("span", { class: rank === "10" ? "card-rank card-ten" : "card-rank" }, rank),
      shape("card-suit", suit.path),
      shape("card-pip", suit.path),
    );
    if ((byte & 15) > 10) card.append(shape("card-crown", CROWN));
  } else {
    card.classList.add("card-back");
  }
  return card;
}

/**
 * @param {string} name
 * @param {string} path
 */
function shape(name, path) {
  return svg("svg", { class: name, viewBox: "0 0 100 100", "aria-hidden": true }, svg("path", { d: path }));
}
