// The table's rules, and its link.
/** @import { TableInfo } from "../contract.d.ts" */
import { tableOf, titleOf } from "../shell/catalog.js";
import { openDialog } from "../shell/dialog.js";
import { tool } from "../shell/frame.js";
import { say } from "../shell/language.js";
import { idleRules, ruleFields, wordValue } from "../shell/rule-fields.js";
import { h } from "../ui/dom.js";

/** @param {TableInfo} info */
export function rulesTool({ game, rules }) {
  const open = () => {
    const rows = ruleFields(game)
      .filter(({ key }) => key in rules && !idleRules(game, rules).includes(key))
      .map((field) =>
        h(
          "div",
          { title: field.hint || null },
          h("dt", null, field.label),
          h("dd", null, wordValue(field, rules[field.key])),
        ),
      );
    openDialog(
      titleOf(game),
      tableOf(game)
        .help(rules)
        .map((words) => h("p", null, say(words))),
      h("h3", null, say({ zh: "本桌规则", en: "Rules at this table" })),
      h("dl", { class: "table-rules" }, rows),
    );
  };
  return tool("rules", { zh: "规则", en: "Rules" }, open);
}

export function shareTool() {
  return tool("share", { zh: "邀请", en: "Invite" }, openInvitation);
}

function openInvitation() {
  const link = h("input", {
    readonly: true,
    value: location.href,
    "aria-label": say({ zh: "本桌链接", en: "This table's link" }),
  });
  const outcome = h("p", { class: "shell-muted", role: "status" });
  async function copy() {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      outcome.textContent = say({ zh: "已复制。", en: "Copied." });
    } catch {
      // A page on plain http has no clipboard.
      outcome.textContent = say({ zh: "链接已选中，请手动复制。", en: "The link is selected. Copy it yourself." });
    }
  }
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  openDialog(
    say({ zh: "邀请朋友", en: "Invite a friend" }),
    h("p", null, say({ zh: "拿到链接的人可以入座或旁观。", en: "Anyone with this link can sit down or watch." })),
    isLocal &&
      h(
        "p",
        { class: "shell-muted" },
        say({ zh: "这个地址只能在本机打开。", en: "This address opens only on this computer." }),
      ),
    h(
      "div",
      { class: "shell-line" },
      link,
      h("button", { class: "primary", autofocus: true, onclick: copy }, say({ zh: "复制", en: "Copy" })),
    ),
    outcome,
  );
}
