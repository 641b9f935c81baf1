// Shows the page that the address names, and hands it the server's replies.
/** @import { Reply } from "./contract.d.ts" */
/** @import { Page } from "./shell/frame.js" */
import { startAudioOnFirstTouch } from "./audio/settings.js";
import { historyPage } from "./history/list.js";
import { replayPage } from "./history/replay.js";
import { namePage } from "./lobby/name.js";
import { lobbyPage } from "./lobby/page.js";
import { loadCatalog } from "./shell/catalog.js";
import { connect, isKnown, listen } from "./shell/connection.js";
import { wordError } from "./shell/errors.js";
import { clearToasts, messagePage, showOffline, stage, toast } from "./shell/frame.js";
import { onLanguageChange } from "./shell/language.js";
import { tablePage } from "./table/page.js";

/** @type {Page} */
let page = messagePage({ zh: "正在连接…", en: "Connecting…" });
let isWelcome = false;

/** @param {Page} next */
function show(next) {
  page.destroy?.();
  clearToasts();
  page = next;
  page.draw();
  scrollTo(0, 0);
  const field = stage.querySelector("[autofocus]");
  (field instanceof HTMLElement ? field : stage).focus({ preventScroll: true });
}

function route() {
  if (!isWelcome) return;
  const [, kind, id, errand] = location.hash.split("/");
  // The address is also the table's invitation.
  if (errand) history.replaceState(null, "", `#/${kind}/${id}`);
  if (kind === "table" && id) show(tablePage(id, errand === "leave" ? errand : undefined));
  else if (kind === "history") show(id ? replayPage(id) : historyPage());
  else show(lobbyPage(openNewTable));
  page.enter?.();
}

/**
 * The server has seated its maker already, so there is nothing to join.
 * @param {Extract<Reply, {t: "joined"}>} joined
 * @param {boolean} startsAtOnce
 */
function openNewTable(joined, startsAtOnce) {
  history.pushState(null, "", `#/table/${joined.info.id}`);
  show(tablePage(joined.info.id, startsAtOnce ? "start" : undefined));
  page.receive?.(joined);
}

/** @param {Reply} reply */
function receive(reply) {
  if (reply.t === "welcome") {
    if (isWelcome) return page.enter?.();
    isWelcome = true;
    return route();
  }
  if (page.receive?.(reply) || reply.t !== "error") return;
  if (reply.request !== "rename" && (reply.code === "need_name" || reply.code === "bad_name")) {
    isWelcome = false;
    show(namePage());
  }
  if (reply.code !== "need_name") toast(wordError(reply));
}

page.draw();
onLanguageChange(() => page.draw());
startAudioOnFirstTouch();
try {
  await loadCatalog();
  addEventListener("hashchange", route);
  listen(receive, showOffline);
  if (isKnown()) connect();
  else show(namePage());
} catch {
  show(messagePage({ zh: "连不上服务器，请刷新重试。", en: "The server does not answer. Reload to try again." }));
}
