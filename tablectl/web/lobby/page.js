/** @import { Listing, Reply, Words } from "../contract.d.ts" */
/** @import { Page } from "../shell/frame.js" */
/** @import { Order } from "./quick-starts.js" */
import { SHOWCASE } from "../games/showcase.js";
import { botLevelPicker } from "../shell/bot-level.js";
import { catalog, faceOf, titleOf } from "../shell/catalog.js";
import { me, send } from "../shell/connection.js";
import { wordError } from "../shell/errors.js";
import { drawFrame, tool } from "../shell/frame.js";
import { language, say, seatName } from "../shell/language.js";
import { h, keepFocus, refresh } from "../ui/dom.js";
import { openRename } from "./name.js";
import { openNewTable } from "./new-table.js";
import { quickStarts } from "./quick-starts.js";

/**
 * @param {(joined: Extract<Reply, {t: "joined"}>, startsAtOnce: boolean) => void} onCreated
 * @returns {Page}
 */
export function lobbyPage(onCreated) {
  const [person, ownTables, openTables] = [h("div", { class: "lobby-person" }), h("section"), h("section")];
  /** @type {Listing[]} */
  let tables = [];
  /** Until the first list, a `joined` may be for a table that this person has just left. */
  let isListed = false;
  /** @type {ReturnType<typeof openNewTable> | null} */
  let form = null;
  /** @type {{startsAtOnce: boolean} | null} The table that has been asked for. */
  let awaited = null;

  /** @type {(order: Order, startsAtOnce: boolean) => void} */
  function create(order, startsAtOnce) {
    const { $schema, wire, ...rules } = order.rules;
    if (!awaited && send({ t: "create", ...order, rules: { language, ...rules } })) awaited = { startsAtOnce };
  }

  /** @param {string} game */
  function gameTile(game) {
    const showcase = SHOWCASE[game];
    const cards = (showcase?.art ?? [0, 0]).map((card) => faceOf(game, card));
    const customise = () => {
      form = openNewTable(game, (order) => create(order, false));
    };
    return h(
      "section",
      { class: "lobby-game", dataset: { game }, "aria-label": titleOf(game) },
      h("div", { class: cards.length ? "lobby-art" : "lobby-art lobby-stones", "aria-hidden": true }, cards),
      h("div", null, h("h3", null, titleOf(game)), showcase && h("p", null, say(showcase.blurb))),
      h(
        "div",
        { class: "actions" },
        quickStarts(game).map(({ label, order }, index) =>
          h("button", { class: index === 0 && "primary", onclick: () => create(order(), true) }, say(label)),
        ),
        h("button", { onclick: customise }, say({ zh: "开一桌…", en: "New table…" })),
      ),
    );
  }

  function drawPerson() {
    const points = me.balance.toLocaleString("en");
    const rename = {
      title: say({ zh: "修改昵称", en: "Change nickname" }),
      dataset: { key: "rename" },
      onclick: openRename,
    };
    keepFocus(person, () =>
      refresh(
        person,
        h("button", rename, me.name),
        h("span", { class: "lobby-points" }, say({ zh: `${points} 分`, en: `${points} points` })),
        botLevelPicker(),
      ),
    );
  }

  function drawTables() {
    const [own, others] = [tables.filter((table) => table.mine), tables.filter((table) => !table.mine)];
    ownTables.hidden = own.length === 0;
    drawList(ownTables, { zh: "继续游戏", en: "Your games" }, own);
    drawList(openTables, { zh: "公开的桌子", en: "Open tables" }, others);
  }

  return {
    draw() {
      drawPerson();
      drawTables();
      const games = h(
        "section",
        null,
        h("h2", { class: "visually-hidden" }, say({ zh: "游戏", en: "Games" })),
        h(
          "div",
          { class: "lobby-games" },
          catalog.games.map(({ name }) => gameTile(name)),
        ),
      );
      drawFrame(
        {
          title: say({ zh: "游戏大厅", en: "Lobby" }),
          tools: [tool("history", { zh: "战绩", en: "History" }, "#/history")],
        },
        h("div", { class: "shell-column" }, person, ownTables, games, openTables),
      );
    },
    enter() {
      awaited = null;
      send({ t: "lobby" });
      drawPerson();
    },
    receive(reply) {
      if (reply.t === "me") drawPerson();
      if (reply.t === "lobby") {
        [tables, isListed] = [reply.tables, true];
        drawTables();
      }
      if (reply.t === "joined" && (awaited || isListed)) onCreated(reply, awaited?.startsAtOnce ?? false);
      if (reply.t !== "error") return false;
      awaited = null;
      if (form?.dialog.open) form.problem.textContent = wordError(reply);
      return form?.dialog.open;
    },
    destroy: () => form?.dialog.close(),
  };
}

/**
 * @param {HTMLElement} section
 * @param {Words} title
 * @param {Listing[]} tables
 */
function drawList(section, title, tables) {
  const none = say({
    zh: "还没有。开一桌，把链接发给朋友吧。",
    en: "None yet. Make a table, and send its link to a friend.",
  });
  const list = tables.length
    ? h("ul", { class: "shell-rows" }, tables.map(tableRow))
    : h("p", { class: "shell-muted" }, none);
  keepFocus(section, () => refresh(section, h("h2", null, say(title)), list));
}

/** @param {Listing} table */
function tableRow({ id, game, playing, seats, mine }) {
  const names = seats.flatMap((seat, chair) => (seat ? [seatName(seats, chair)] : []));
  const canJoin = !playing && names.length < seats.length;
  const action = mine
    ? { zh: "继续", en: "Continue" }
    : canJoin
      ? { zh: "加入", en: "Join" }
      : { zh: "旁观", en: "Watch" };
  return h(
    "li",
    null,
    h("div", null, h("strong", null, titleOf(game)), h("small", { class: "shell-muted" }, names.join(" · "))),
    h("span", { class: "tag" }, playing ? say({ zh: "进行中", en: "In play" }) : `${names.length} / ${seats.length}`),
    h(
      "a",
      { class: mine || canJoin ? "button primary" : "button", href: `#/table/${id}`, dataset: { key: id } },
      say(action),
    ),
  );
}
