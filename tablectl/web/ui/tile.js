// 麻将 tiles, drawn in a box of 30 by 40.
/** @import { Language } from "../contract.d.ts" */
import { h, svg } from "./dom.js";

export const RED_DRAGON = 0x35;
const NUMERALS = "一二三四五六七八九";
const SUITS = [
  { zh: "万", en: "characters" },
  { zh: "条", en: "bamboo" },
  { zh: "筒", en: "dots" },
];
const HONOURS = [
  { zh: "东风", en: "east wind", sign: "東", ink: "b" },
  { zh: "南风", en: "south wind", sign: "南", ink: "b" },
  { zh: "西风", en: "west wind", sign: "西", ink: "b" },
  { zh: "北风", en: "north wind", sign: "北", ink: "b" },
  { zh: "红中", en: "red dragon", sign: "中", ink: "r" },
  { zh: "发财", en: "green dragon", sign: "發", ink: "g" },
  { zh: "白板", en: "white dragon", sign: "口", ink: "b" },
];

/** For each number, the size of a mark, then each mark's ink (red, green or blue) and centre. */
const DOTS = [
  "11 g15,20",
  "7 g15,11.5 b15,28.5",
  "5.2 b8,9 r15,20 g22,31",
  "5.4 b8.5,12 g21.5,12 g8.5,28 b21.5,28",
  "4.8 b8,9 g22,9 r15,20 g8,31 b22,31",
  "4.6 g9.5,7.5 g20.5,7.5 r9.5,22 r20.5,22 r9.5,32 r20.5,32",
  "3.9 g6.5,6.5 g15,10 g23.5,13.5 r10,24 r20,24 r10,33 r20,33",
  "4 b10,6.5 b20,6.5 b10,15.5 b20,15.5 b10,24.5 b20,24.5 b10,33.5 b20,33.5",
  "3.9 b6.5,9 b15,9 b23.5,9 r6.5,20 r15,20 r23.5,20 g6.5,31 g15,31 g23.5,31",
];
/** A third figure is a stick's slant. One is a bird. */
const STICKS = [
  "",
  "14 g15,11 g15,29",
  "14 g15,11 g8.5,29 g21.5,29",
  "14 g9,11 g21,11 g9,29 g21,29",
  "14 g6.5,11 g23.5,11 r15,20 g6.5,29 g23.5,29",
  "14 g7,11 g15,11 g23,11 g7,29 g15,29 g23,29",
  "9.5 r15,8 g7,20 b15,20 g23,20 g7,32 b15,32 g23,32",
  "13 g4.5,11 g11.5,11,24 g18.5,11,-24 g25.5,11 g4.5,29 g11.5,29,-24 g18.5,29,24 g25.5,29",
  "9.5 g7,8 r15,8 g23,8 g7,20 r15,20 g23,20 g7,32 r15,32 g23,32",
];
const BIRD = {
  g: "M9 9a4 4 0 0 1 8 0Q27 14 22 24L26 36L20 31L18 38L15 30L10 35L13 25Q6 19 10 12Z",
  r: "M9.5 7.5L3.5 10L9.5 11.5ZM11 5.5Q11 1 17 2Q14 3.5 15 5.5Z",
  b: "M13 15Q22 14 20.5 24Q13 22 13 15Z",
  w: "M12.5 7.7a1.1 1.1 0 1 0 .1 0Z",
};

/** @param {number} byte */
export const isTile = (byte) => byte > 0 && byte % 16 >= 1 && (byte < 0x30 ? byte % 16 <= 9 : byte <= 0x37);

/**
 * @param {number} byte
 * @param {Language} language
 */
export function tileName(byte, language) {
  if (!isTile(byte)) return language === "zh" ? "暗牌" : "face-down tile";
  const [suit, number] = [SUITS[byte >> 4], byte % 16];
  if (!suit) return HONOURS[number - 1][language];
  return language === "zh" ? `${NUMERALS[number - 1]}${suit.zh}` : `${number} of ${suit.en}`;
}

/** @type {(text: string, ink: string, y: number, size: number) => SVGElement} */
const sign = (text, ink, y, size) => svg("text", { class: `ink-${ink}`, x: 15, y, "font-size": size }, text);

/** @type {(size: number) => SVGElement[]} */
const dot = (size) =>
  (size > 10 ? [1, 0.8, 0.68, 0.45, 0.32] : [1, 0.62, 0.4]).map((part, ring) =>
    svg("circle", { r: size * part, class: ring % 2 ? "ink-w" : ring === 4 && "ink-r" }),
  );

/** @type {(size: number) => SVGElement[]} */
const stick = (size) => [
  svg("rect", { x: -1.6, y: -size / 2, width: 3.2, height: size }),
  ...[-size / 2, 0, size / 2].map((y) => svg("rect", { x: -2.6, y: y - 0.9, width: 5.2, height: 1.8, rx: 0.9 })),
];

/** @type {(layout: string, draw: (size: number) => SVGElement[]) => SVGElement[]} */
function marks(layout, draw) {
  const [size, ...places] = layout.split(" ");
  return places.map((place) => {
    const [x, y, slant = 0] = place.slice(1).split(",");
    return svg("g", { class: `ink-${place[0]}`, transform: `translate(${x} ${y}) rotate(${slant})` }, draw(+size));
  });
}

/** @type {(byte: number, language: Language) => SVGElement[]} */
function picture(byte, language) {
  const at = (byte % 16) - 1;
  // Someone who reads English may not know the numerals.
  const numeral = language === "zh" ? NUMERALS[at] : String(at + 1);
  if (byte < 0x10) return [sign(numeral, "b", 17, language === "zh" ? 17 : 19), sign("萬", "r", 35.5, 18)];
  if (byte === 0x11) return Object.entries(BIRD).map(([ink, d]) => svg("path", { class: `ink-${ink}`, d }));
  if (byte < 0x20) return marks(STICKS[at], stick);
  return byte < 0x30 ? marks(DOTS[at], dot) : [sign(HONOURS[at].sign, HONOURS[at].ink, 30, 27)];
}

/**
 * A tile, `--card-width` wide and 1.4 times as high, as a card is. 0 is a back.
 * @param {number} byte
 * @param {{language: Language}} options
 * @returns {HTMLElement}
 */
export function tileElement(byte, { language }) {
  const props = { role: "img", "aria-label": tileName(byte, language), dataset: { tile: byte } };
  if (!isTile(byte)) return h("span", { class: "tile tile-back", ...props });
  const face = svg("svg", { viewBox: "0 0 30 40", "aria-hidden": true }, picture(byte, language));
  return h("span", { class: "tile", ...props }, face);
}
