// Words the check of a deal.
/** @import { Words } from "../contract.d.ts" */
/** @import { Check, Verdict } from "../deal/check.js" */
import { checkDeal } from "../deal/check.js";
import { witnessed } from "../deal/notes.js";
import { faceOf } from "../shell/catalog.js";
import { openDialog } from "../shell/dialog.js";
import { language, say } from "../shell/language.js";
import { h } from "../ui/dom.js";

const MARKS = { pass: "✓", fail: "✗", unknown: "?" };

/** @type {Record<Check, Partial<Record<Verdict, Words>>>} */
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
  notices: {
    pass: {
      zh: "记录里的随机数与桌子通告过的完全一致。",
      en: "The record has exactly the random bytes that the table announced.",
    },
    fail: {
      zh: "记录里的随机数与桌子通告过的不一致。",
      en: "The record's random bytes are not those that the table announced.",
    },
    unknown: {
      zh: "未验证：记录里的随机数与本浏览器听到的不同，但开局时本浏览器不在桌上。",
      en: "Not checked: the record's random bytes are not those that this browser heard of, but it was away at the start.",
    },
  },
  last: {
    pass: {
      zh: "本浏览器的随机数最后加入，所以没有人能挑选这副牌。",
      en: "This browser's bytes came last, so nobody could choose the shuffle.",
    },
    unknown: {
      zh: "本浏览器的随机数未必是最后加入的。后加入的人若知道种子，就能挑选这副牌。",
      en: "This browser's bytes may not have come last. Whoever added later could choose the shuffle, if they knew the seed.",
    },
  },
  unbroken: {
    pass: {
      zh: "这一局之前，桌子没有撤回本浏览器加入过随机数的牌局。",
      en: "The table withdrew no deal just before this one, once this browser had added to it.",
    },
    unknown: {
      zh: "本浏览器没有看到上一个承诺的牌局打完。可能是重启或你离开过，也可能是服务器避开了那副牌。",
      en: "This browser did not see the deal before this one played out. The server may have restarted, or you were away, or it avoided that deal.",
    },
  },
  table: {
    pass: {
      zh: "游戏、规则和座位与桌上显示的一致。",
      en: "The game, rules and seats are those that the table showed.",
    },
    fail: {
      zh: "游戏、规则或座位与桌上显示的不一致。",
      en: "The game, rules or seats are not those that the table showed.",
    },
    unknown: {
      zh: "未验证：本浏览器没有留下这一局的规则和座位。",
      en: "Not checked: this browser did not keep the round's rules and seats.",
    },
  },
  cards: {
    pass: { zh: "你看到的牌都来自洗好的这副牌。", en: "Every card that you were shown is where the shuffle put it." },
    fail: { zh: "桌上发给你看的牌与洗出的牌不符。", en: "The table showed you another deal than the shuffle gives." },
    unknown: {
      zh: "未验证：没有把你看到的牌与洗出的牌对照。",
      en: "Not checked: the cards that you were shown were not compared with the deck.",
    },
  },
  draws: {
    pass: {
      zh: "洗牌和抽签正是这个游戏由种子和随机数得出的，出牌也与之相符。",
      en: "The shuffles and lots are this game's own, from the seed and the added bytes, and the moves fit them.",
    },
    fail: {
      zh: "洗牌、抽签或出牌与种子和随机数得出的不符。",
      en: "A shuffle, lot or move does not follow from the seed and the added bytes.",
    },
    unknown: {
      zh: "未验证：本页不认识这个游戏的牌，或者这一局已作废。",
      en: "Not checked: this page does not know the game's deck, or the round is void.",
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
const NOT_CHECKED = { zh: "发牌未验证", en: "The deal was not checked" };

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
      zh: "这不是所需的单局记录，或者记录不合格式。多局的文件请用 tablectl verify 验证。",
      en: "That is not a well-formed record of the one round. Check a file of many rounds with tablectl verify.",
    };
    openDialog(title, h("p", { class: "shell-loss", role: "alert" }, say(words)));
  }
}

/** @param {ReturnType<typeof checkDeal>} checked */
function report({ record, deck, verdicts }) {
  const all = /** @type {[Check, Verdict][]} */ (Object.entries(verdicts));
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
  const conclusion = worst !== "fail" && verdicts.draws === "unknown" ? NOT_CHECKED : CONCLUSIONS[worst];
  const cards = deck.map((card) => faceOf(record.game, card));
  const limits = {
    zh: "这项验证说明牌是怎么洗出来的，不能证明没有人看过牌。",
    en: "This shows how the cards were shuffled. It cannot show that nobody looked at them.",
  };
  return [
    h("p", { class: "history-conclusion", dataset: { verdict: worst } }, say(conclusion)),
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
