/** @import { Level } from "../contract.d.ts" */
import { h } from "../ui/dom.js";
import { LEVELS, say } from "./language.js";
import { recall, remember } from "./storage.js";

/** @returns {Level} The level of the next bots that this person seats. */
export function botLevel() {
  return recall("level") ?? "normal";
}

export function botLevelPicker() {
  const label = say({ zh: "电脑水平", en: "Bot level" });
  const select = h(
    "select",
    { "aria-label": label, dataset: { key: "level" }, onchange: () => remember("level", select.value) },
    Object.entries(LEVELS).map(([value, words]) => h("option", { value, selected: value === botLevel() }, say(words))),
  );
  return h("label", { class: "shell-level" }, h("span", null, label), select);
}
