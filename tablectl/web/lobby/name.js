/** @import { Page } from "../shell/frame.js" */
import { connect, me, send } from "../shell/connection.js";
import { openDialog } from "../shell/dialog.js";
import { drawFrame, stage } from "../shell/frame.js";
import { language, say } from "../shell/language.js";
import { cardElement } from "../ui/card.js";
import { h } from "../ui/dom.js";

const LONGEST_NAME = 20;

/**
 * @param {string} action
 * @param {string} value
 * @param {(name: string) => void} take
 */
function nameForm(action, value, take) {
  const label = say({ zh: "昵称", en: "Nickname" });
  const input = h("input", {
    name: "nickname",
    "aria-label": label,
    placeholder: label,
    value,
    required: true,
    pattern: ".*\\S.*",
    maxlength: LONGEST_NAME,
    autocomplete: "nickname",
    autofocus: true,
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    take(input.value.trim());
  };
  return h("form", { class: "shell-line", onsubmit }, input, h("button", { class: "primary" }, action));
}

/** The form is drawn again for another language or a refusal, and keeps what was typed. */
function typedName() {
  const shown = stage.querySelector("[name=nickname]");
  return shown instanceof HTMLInputElement ? shown.value : me.name;
}

/** @returns {Page} */
export function namePage() {
  const draw = () =>
    drawFrame(
      { title: "tablesink" },
      h(
        "section",
        { class: "lobby-welcome" },
        h(
          "div",
          { class: "lobby-art", "aria-hidden": true },
          [0x31, 0x2d, 0x1c, 0x4f].map((card) => cardElement(card, { language })),
        ),
        h("h2", null, say({ zh: "取个昵称，就能开玩", en: "Pick a nickname and play" })),
        nameForm(say({ zh: "进入", en: "Enter" }), typedName(), connect),
        h(
          "p",
          { class: "shell-muted" },
          say({ zh: "无需注册。积分仅供娱乐。", en: "No sign-up. Points are only for play." }),
        ),
      ),
    );
  return { draw };
}

export function openRename() {
  const dialog = openDialog(
    say({ zh: "修改昵称", en: "Change nickname" }),
    nameForm(say({ zh: "保存", en: "Save" }), me.name, (name) => send({ t: "rename", name }) && dialog.close()),
  );
}
