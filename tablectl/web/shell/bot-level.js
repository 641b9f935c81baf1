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
  const onchange = () => {
    remember("level", select.value);
    // The markup must match the next redraw's, for this list to be kept.
    for (const option of select.options) option.defaultSelected = option.value === botLevel();
  };
  const select = h(
    "select",
    { "aria-label": label, dataset: { key: "level" }, onchange },
    Object.entries(LEVELS).map(([value, words]) => h("option", { value, selected: value === botLevel() }, say(words))),
  );
  return h("label", { class: "shell-level" }, h("span", null, label), select);
}
