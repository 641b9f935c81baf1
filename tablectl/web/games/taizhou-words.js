// The words of 台州四张: its hands, its rules and their choices.

/** @typedef {import("../contract.d.ts").Words} Words */

/** @type {Record<string, Words>} */
const TILES = {
  heaven: { zh: "天", en: "Heaven" },
  earth: { zh: "地", en: "Earth" },
  man: { zh: "人", en: "Man" },
  goose: { zh: "和", en: "Goose" },
  long_ten: { zh: "梅花", en: "Long ten" },
  long_six: { zh: "长三", en: "Long six" },
  long_four: { zh: "板凳", en: "Long four" },
  short_eleven: { zh: "斧头", en: "Short eleven" },
  short_ten: { zh: "红头", en: "Short ten" },
  short_seven: { zh: "高脚", en: "Short seven" },
  short_six: { zh: "铜锤", en: "Short six" },
  mixed_nine: { zh: "杂九", en: "Mixed nine" },
  mixed_eight: { zh: "杂八", en: "Mixed eight" },
  mixed_seven: { zh: "杂七", en: "Mixed seven" },
  mixed_five: { zh: "杂五", en: "Mixed five" },
  mixed_six: { zh: "二四", en: "Mixed six" },
  mixed_three: { zh: "丁三", en: "Mixed three" },
};

/** @type {Record<string, Words>} */
const NAMED_HANDS = {
  zero: { zh: "瘪十", en: "Zero" },
  earth_high_nine: { zh: "地高九", en: "Earth high nine" },
  heaven_high_nine: { zh: "天高九", en: "Heaven high nine" },
  earth_gong: { zh: "地杠", en: "Earth gong" },
  heaven_gong: { zh: "天杠", en: "Heaven gong" },
  earth_king: { zh: "地王", en: "Earth king" },
  heaven_king: { zh: "天王", en: "Heaven king" },
  supreme: { zh: "至尊", en: "Supreme" },
};

/**
 * @param {{ kind: string, tile: string, points: number }} hand
 * @returns {Words}
 */
export function handName({ kind, tile, points }) {
  const { zh, en } = TILES[tile] ?? { zh: tile, en: tile };
  if (kind === "pair") return { zh: `${zh}对`, en: `${en} pair` };
  const count = points === 1 ? "1 point" : `${points} points`;
  return NAMED_HANDS[kind] ?? { zh: `${points}点（${zh}）`, en: `${count}, ${en.toLowerCase()}` };
}

const ALL_NAMES = Object.keys(TILES)
  .flatMap((tile) => Array.from({ length: 10 }, (_, points) => ({ kind: points ? "points" : "pair", tile, points })))
  .map(handName)
  .concat(Object.values(NAMED_HANDS));

/**
 * The judge names a hand in Chinese alone.
 * @param {string} zh
 * @returns {Words}
 */
export const translateName = (zh) => ALL_NAMES.find((name) => name.zh === zh) ?? { zh, en: zh };

export const CHOICES = {
  bank: {
    rotate: { zh: "轮流坐庄", en: "Passes each round" },
    lowest_chair: { zh: "首位固定坐庄", en: "Stays with the first chair" },
  },
  ranking: { zhejiang: { zh: "浙江", en: "Zhejiang" }, classic: { zh: "传统牌九", en: "Classic pai gow" } },
  long_colour: { black: { zh: "黑色", en: "Black" }, red: { zh: "红色", en: "Red" } },
  supreme: {
    top: { zh: "最大", en: "Above all" },
    below_earth_pair: { zh: "仅次于地对", en: "Below the earth pair" },
  },
  heaven_king: {
    below_pairs: { zh: "小于所有对子", en: "Below all pairs" },
    below_heaven_pair: { zh: "仅次于天对", en: "Below the heaven pair" },
    off: { zh: "不算天王", en: "Not a hand" },
  },
};

/**
 * @param {Record<string, import("../contract.d.ts").Json>} rules
 * @returns {Words}
 */
function orderOfHands({ ranking, supreme, heaven_king: king, high_nines: hasHighNines }) {
  const top = { zh: "至尊（♠A ♠3）", en: "supreme (♠A ♠3)" };
  const heavenKing = { zh: "天王（Q 9）", en: "heaven king (Q 9)" };
  const hands = [
    supreme === "top" && top,
    { zh: "天对", en: "the heaven pair" },
    king === "below_heaven_pair" && heavenKing,
    { zh: "地对", en: "the earth pair" },
    supreme === "below_earth_pair" && top,
    { zh: "其他对子（同点同色）", en: "other pairs (one rank and colour)" },
    king === "below_pairs" && heavenKing,
    ranking === "classic" && { zh: "地王（2 9）", en: "earth king (2 9)" },
    { zh: "天杠（Q 8）、地杠（2 8）", en: "heaven gong (Q 8), earth gong (2 8)" },
    hasHighNines === true && {
      zh: "天高九（Q 7）、地高九（2 7）",
      en: "heaven high nine (Q 7), earth high nine (2 7)",
    },
    { zh: "9 点到 1 点、瘪十", en: "9 points down to 1, and zero" },
  ].filter((hand) => hand !== false);
  return {
    zh: `从大到小：${hands.map(({ zh }) => zh).join("、")}。`,
    en: `Hands, best first: ${hands.map(({ en }) => en).join(", ")}.`,
  };
}

/**
 * @param {Record<string, import("../contract.d.ts").Json>} rules
 * @returns {Words[]}
 */
export function help(rules) {
  const { black, red } = { black: { zh: "黑", en: "black" }, red: { zh: "红", en: "red" } };
  const [long, short] = rules.long_colour === "red" ? [red, black] : [black, red];
  const wild =
    rules.ranking === "classic"
      ? { zh: "♠A 和 ♠3 各可算 3 或 6", en: "♠A and ♠3 are each 3 or 6" }
      : { zh: "♠A 算 6，♠3 算 3", en: "♠A is 6 and ♠3 is 3" };
  return [
    {
      zh: "每人四张，分成两手：小的是头，大的是尾。然后庄家定注，闲家跟注或弃牌。弃牌输一份底注。",
      en: "Split your four cards into two hands: the weaker is the front, the stronger the back. The banker then names the stake, and each player calls or folds. A fold costs the ante.",
    },
    {
      zh: "跟注的人与庄家头比头、尾比尾，一样大算庄家赢。两手都赢得一注，两手都输赔一注，一赢一输是和。",
      en: "Each caller meets the banker, front against front and back against back. A tie goes to the banker. Two wins take the stake, two losses pay it, and one of each is a push.",
    },
    orderOfHands(rules),
    {
      zh: `点数取两张之和的个位：Q 算 12，J 算 11，${wild.zh}。点数相同比最大的一张：天（Q）、地（2）、人（红 8）、和（红 4）、长牌（${long.zh} 10、${long.zh} 6、黑 4）、短牌（J、${short.zh} 10、红 7、${short.zh} 6）、杂牌。`,
      en: `Points are the last digit of the sum: Q is 12, J is 11, ${wild.en}. Between equal points the better card decides: heaven (Q), earth (2), man (red 8), goose (red 4), long (${long.en} 10 and 6, black 4), short (J, ${short.en} 10, red 7, ${short.en} 6), then mixed.`,
    },
    {
      zh: "先后点两张牌来交换，或直接选一种分法。键盘：1 到 3 选分法，H 提示，Tab 移动，Enter 确定。",
      en: "Click two cards to swap them, or pick one of the three splits. Keys: 1 to 3 pick a split, H hints, Tab moves, Enter confirms.",
    },
  ];
}
