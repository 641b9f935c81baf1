// Words the check of a deal.
/** @import { Json, Words } from "../contract.d.ts" */
/** @import { Verdict, Verdicts } from "../deal/check.js" */
import { fromHex } from "../deal/bytes.js";
import { checkDeal } from "../deal/check.js";
import { witnessed } from "../deal/witness.js";
import { openDialog } from "../shell/dialog.js";
import { language, say } from "../shell/language.js";
import { cardElement } from "../ui/card.js";
import { h } from "../ui/dom.js";

/** A shoe of eight decks. */
const MOST_CARDS_SHOWN = 416;
const MARKS = { pass: "✓", fail: "✗", unknown: "?" };

/** @type {Record<keyof Verdicts, Partial<Record<Verdict, Words>>>} */
const FINDINGS = {
  commitment: {
    pass: { zh: "种子与记录里的承诺相符。", en: "The seed matches the record's commitment." },
    fail: { zh: "种子与记录里的承诺不符。", en: "The seed does not match the record's commitment." },
  },
  seen: {
    pass: {
      zh: "本浏览器在开局前就收到了这个种子的承诺。",
      en: "This browser saw the commitment to this seed before the round.",
    },
    fail: {
      zh: "本浏览器在开局前收到的是另一个种子的承诺。",
      en: "Before the round, this browser saw a commitment to another seed.",
    },
    unknown: {
      zh: "本浏览器没有留下开局前的承诺，无法比对。",
      en: "This browser kept no commitment from before the round.",
    },
  },
  entropy: {
    pass: { zh: "本浏览器加入的随机数在记录里。", en: "The random bytes that this browser added are in the record." },
    fail: {
      zh: "桌子收下了本浏览器的随机数，记录里却没有。",
      en: "The table took this browser's random bytes, but the record lacks them.",
    },
    unknown: { zh: "这一局没有本浏览器的随机数。", en: "This round has no random bytes from this browser." },
  },
  draws: {
    pass: {
      zh: "每次洗牌和抽签都能由种子和随机数重现。",
      en: "Each shuffle and lot follows from the seed and the added bytes.",
    },
    fail: {
      zh: "洗牌或抽签与种子和随机数不符。",
      en: "A shuffle or lot does not follow from the seed and the added bytes.",
    },
    unknown: {
      zh: "洗牌能重现，但本页不认识洗牌前的牌序。",
      en: "The shuffles follow, but from a deck order that this page does not know.",
    },
  },
  hash: {
    pass: { zh: "记录与它的哈希相符。", en: "The record matches its hash." },
    fail: { zh: "记录与它的哈希不符。", en: "The record does not match its hash." },
  },
};

/** @type {Record<Verdict, Words>} */
const CONCLUSIONS = {
  pass: { zh: "发牌验证通过", en: "The deal checks out" },
  fail: { zh: "发牌验证未通过", en: "The deal does not check out" },
  unknown: { zh: "记录自洽，但有些项目无法验证", en: "The record agrees with itself, but not all could be checked" },
};

/**
 * @param {string} text A record.
 * @param {string} [round] The round that it should be.
 */
export function openCheck(text, round) {
  const title = say({ zh: "验证发牌", en: "Check the deal" });
  try {
    openDialog(title, report(checkDeal(text, witnessed, round)));
  } catch {
    const words = {
      zh: "这不是所需的单局记录。多局的文件请用 tablectl verify 验证。",
      en: "That is not the record of the one round. Check a file of many rounds with tablectl verify.",
    };
    openDialog(title, h("p", { class: "shell-loss", role: "alert" }, say(words)));
  }
}

/** @param {{record: Json, verdicts: Verdicts}} checked */
function report({ record, verdicts }) {
  const all = /** @type {[keyof Verdicts, Verdict][]} */ (Object.entries(verdicts));
  const worst =
    /** @type {const} */ (["fail", "unknown"]).find((bad) => Object.values(verdicts).includes(bad)) ?? "pass";
  const findings = all.map(([check, verdict]) =>
    h(
      "li",
      { dataset: { check, verdict } },
      h("b", { "aria-hidden": true }, MARKS[verdict]),
      FINDINGS[check][verdict]?.[language],
    ),
  );
  const deck = record.draws.findLast((/** @type {Json} */ draw) => draw.deck)?.deck;
  const cards = [...fromHex(deck ?? "").slice(0, MOST_CARDS_SHOWN)].map((card) => cardElement(card, { language }));
  const limits = {
    zh: "这项验证说明牌是怎么洗出来的，不能证明没有人看过牌。",
    en: "This shows how the cards were shuffled. It cannot show that nobody looked at them.",
  };
  return [
    h("p", { class: "history-conclusion", dataset: { verdict: worst } }, say(CONCLUSIONS[worst])),
    h("ul", { class: "history-findings" }, findings),
    record.seed_chosen === true &&
      h(
        "p",
        { class: "shell-loss" },
        say({ zh: "这一局的种子是服务器指定的。", en: "The host chose this round's seed." }),
      ),
    h("p", { class: "shell-muted" }, say(limits)),
    cards.length > 0 &&
      h(
        "details",
        null,
        h(
          "summary",
          null,
          say({ zh: "洗好的牌：可与你的手牌对照", en: "The shuffled deck, to compare with your hand" }),
        ),
        h("div", { class: "history-deck" }, cards),
      ),
  ];
}
