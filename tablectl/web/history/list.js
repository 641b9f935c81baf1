/** @import { PastRound } from "../contract.d.ts" */
/** @import { Page } from "../shell/frame.js" */
import { titleOf } from "../shell/catalog.js";
import { fetchOwn, send } from "../shell/connection.js";
import { drawFrame, lobbyLink, scoreElement, toast } from "../shell/frame.js";
import { say, seatName, wordTime } from "../shell/language.js";
import { afterPress } from "../shell/press.js";
import { fill, h, keepFocus } from "../ui/dom.js";
import { fileButton } from "../ui/file-button.js";
import { openCheck } from "./verdicts.js";

const ROUNDS_PER_REQUEST = 50;
const LONGEST_RECORD_MIB = 4;

/** @returns {Page} */
export function historyPage() {
  const list = h("section");
  /** @type {PastRound[]} */
  const rounds = [];
  /** @type {"loading" | "failed" | "more" | "all"} */
  let progress = "loading";

  async function loadMore() {
    progress = "loading";
    const last = rounds.at(-1);
    try {
      const more = await (await fetchOwn(last ? `api/rounds?before=${last.number}` : "api/rounds")).json();
      rounds.push(...more);
      progress = more.length < ROUNDS_PER_REQUEST ? "all" : "more";
    } catch {
      progress = "failed";
    }
    afterPress(drawList);
  }

  function drawList() {
    const more = { dataset: { key: "more" }, onclick: () => progress === "loading" || loadMore() };
    const label =
      progress === "failed"
        ? { zh: "加载失败，重试", en: "Loading failed. Try again" }
        : { zh: "更早的对局", en: "Earlier rounds" };
    keepFocus(list, () =>
      fill(
        list,
        h("ul", { class: "shell-rows" }, rounds.map(roundRow)),
        progress === "all" &&
          rounds.length === 0 &&
          h(
            "p",
            { class: "shell-notice" },
            say({ zh: "还没有打完的对局。", en: "You have not finished a round yet." }),
          ),
        (progress === "more" || progress === "failed") && h("p", { class: "actions" }, h("button", more, say(label))),
      ),
    );
  }

  loadMore();
  return {
    draw() {
      drawList();
      const checker = fileButton(say({ zh: "验证记录文件…", en: "Check a record file…" }), ".jsonl,.json", checkFile);
      drawFrame(
        { title: say({ zh: "战绩", en: "History" }), back: lobbyLink() },
        h("div", { class: "shell-column history-list" }, list, h("div", { class: "actions" }, checker)),
      );
    },
    enter: () => void send({ t: "lobby" }),
  };
}

/** @param {File} file */
async function checkFile(file) {
  if (file.size <= LONGEST_RECORD_MIB * 2 ** 20) openCheck(await file.text());
  else
    toast(
      say({ zh: `一条记录最多 ${LONGEST_RECORD_MIB} MiB。`, en: `A record is at most ${LONGEST_RECORD_MIB} MiB.` }),
    );
}

/** @param {PastRound} past */
function roundRow({ round, game, time, score, seats }) {
  const names = seats.flatMap((seat, chair) => (seat ? [seatName(seats, chair)] : []));
  return h(
    "li",
    null,
    h(
      "div",
      null,
      h("strong", null, titleOf(game)),
      h("small", { class: "shell-muted" }, wordTime(time)),
      h("small", { class: "shell-muted" }, names.join(" · ")),
    ),
    h("strong", null, scoreElement(score)),
    h("a", { class: "button", href: `#/history/${round}`, dataset: { key: round } }, say({ zh: "回放", en: "Replay" })),
  );
}
