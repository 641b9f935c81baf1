/** @import { Listing, Reply, Words } from "../contract.d.ts" */
/** @import { Page } from "../shell/frame.js" */
/** @import { Order } from "./quick-starts.js" */
import { SHOWCASE } from "../games/showcase.js";
import { botLevelPicker } from "../shell/bot-level.js";
import { catalog, faceOf, titleOf } from "../shell/catalog.js";
import { me, send } from "../shell/connection.js";
import { drawFrame, toast, tool } from "../shell/frame.js";
import { LEVELS, language, say, seatName, wordTime } from "../shell/language.js";
import { act } from "../shell/pending.js";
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
    if (!awaited && act({ t: "create", ...order, rules: { language, ...rules } })) awaited = { startsAtOnce };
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
        tellOfGuests(tables, reply.tables);
        [tables, isListed] = [reply.tables, true];
        drawTables();
      }
      if (reply.t === "joined" && (awaited || isListed)) onCreated(reply, awaited?.startsAtOnce ?? false);
      if (reply.t !== "error") return false;
      awaited = null;
      if (form?.dialog.open) form.showError(reply);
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

/**
 * A host who waits here must know that a friend has come, since their seat is then kept only for a while.
 * @type {(before: Listing[], after: Listing[]) => void}
 */
function tellOfGuests(before, after) {
  /** @param {Listing} table */
  const people = ({ seats }) => seats.filter((seat) => seat && !seat.bot).length;
  for (const table of after) {
    const old = before.find(({ id, mine }) => mine && id === table.id);
    if (!old || people(table) <= people(old)) continue;
    const title = titleOf(table.game);
    toast(say({ zh: `有人坐到了你的${title}桌`, en: `Someone has sat down at your ${title} table` }), { waits: true });
  }
}

/**
 * Leaving a round has a price, which only its table can name.
 * @param {Listing} table
 */
function discardButton({ id, game, playing }) {
  const label = say({ zh: `退出这桌${titleOf(game)}`, en: `Give up this seat at ${titleOf(game)}` });
  const props = { class: "button shell-icon", title: label, "aria-label": label, dataset: { key: `discard-${id}` } };
  if (playing) return h("a", { ...props, href: `#/table/${id}/leave` }, "×");
  return h("button", { ...props, onclick: () => act({ t: "discard", table: id }) }, "×");
}

/** @param {Listing} table */
function tableRow(table) {
  const { id, game, playing, seats, mine, time } = table;
  const names = seats.flatMap((seat, chair) => {
    const level = seat?.bot && mine ? ` (${say(LEVELS[seat.bot])})` : "";
    return seat ? [seatName(seats, chair) + level] : [];
  });
  const canJoin = !playing && names.length < seats.length;
  const action = mine
    ? { zh: "继续", en: "Continue" }
    : canJoin
      ? { zh: "加入", en: "Join" }
      : { zh: "旁观", en: "Watch" };
  return h(
    "li",
    null,
    h(
      "div",
      null,
      h("strong", null, titleOf(game)),
      " ",
      h("span", { class: "tag" }, playing ? say({ zh: "进行中", en: "In play" }) : `${names.length} / ${seats.length}`),
      !!time && h("small", { class: "shell-muted" }, h("time", null, wordTime(time))),
      h("small", { class: "shell-muted" }, names.join(" · ")),
    ),
    h(
      "a",
      { class: mine || canJoin ? "button primary" : "button", href: `#/table/${id}`, dataset: { key: id } },
      say(action),
    ),
    mine && discardButton(table),
  );
}
