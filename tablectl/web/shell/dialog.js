/** @import { Child } from "../ui/dom.js" */
import { h } from "../ui/dom.js";
import { say } from "./language.js";

/**
 * Opens a modal dialog, which Escape, its button or going to another page closes.
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  const onclose = () => {
    removeEventListener("hashchange", close);
    dialog.remove();
  };
  const closer = { class: "shell-icon", "aria-label": say({ zh: "关闭", en: "Close" }), onclick: close };
  const dialog = h(
    "dialog",
    { class: "shell-dialog", "aria-label": title, onclose },
    h("header", null, h("h2", null, title), h("button", closer, "×")),
    ...content,
  );
  addEventListener("hashchange", close);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title Also the word on the button that agrees.
 * @param {Child} warning
 * @param {() => void} act
 */
export function confirmThen(title, warning, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const dialog = openDialog(
    title,
    h("p", null, warning),
    h(
      "div",
      { class: "actions" },
      h("button", { autofocus: true, onclick: () => dialog.close() }, say({ zh: "取消", en: "Cancel" })),
      h("button", { class: "primary", onclick: agree }, title),
    ),
  );
}
