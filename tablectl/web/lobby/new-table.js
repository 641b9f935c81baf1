// The form for a new table: a preset, and any of its rules changed.
/** @import { Json, Reply, Words } from "../contract.d.ts" */
/** @import { Field } from "../shell/rule-fields.js" */
/** @import { Order } from "./quick-starts.js" */
import { catalog, startingRules, titleOf } from "../shell/catalog.js";
import { openDialog } from "../shell/dialog.js";
import { wordBadRule, wordError } from "../shell/errors.js";
import { say } from "../shell/language.js";
import { idleRules, ruleFields } from "../shell/rule-fields.js";
import { fill, h } from "../ui/dom.js";

const MOST_STAKE = 10_000;

/** @type {Record<string, Words>} By what follows the game's name. */
const PRESET_NAMES = {
  "": { zh: "标准", en: "Standard" },
  "-grab": { zh: "抢地主", en: "Grab auction" },
  "-renju": { zh: "有禁手", en: "Renju" },
  "-practice": { zh: "练习模式", en: "Practice" },
};

/**
 * @param {Field} field
 * @param {Json} value
 * @returns {{input: HTMLElement, read(): Json}}
 */
function control({ key: name, choices, schema }, value) {
  if (choices) {
    const options = choices.map((choice) =>
      h("option", { value: choice.value, selected: choice.value === value }, choice.label),
    );
    const input = h("select", { name }, options);
    return { input, read: () => choices[input.selectedIndex].value };
  }
  if (typeof value === "boolean") {
    const input = h("input", { name, type: "checkbox", checked: value });
    return { input, read: () => input.checked };
  }
  if (typeof value === "number") {
    const step = schema.type === "integer" ? 1 : "any";
    const input = h("input", {
      name,
      type: "number",
      value,
      step,
      min: schema.minimum,
      max: schema.maximum,
      required: true,
    });
    return { input, read: () => input.valueAsNumber };
  }
  if (typeof value === "string") {
    const input = h("input", { name, value, maxlength: schema.maxLength, autocomplete: "off" });
    return { input, read: () => input.value };
  }
  const input = h("input", { name, value: JSON.stringify(value) });
  input.oninput = () =>
    input.setCustomValidity(isJson(input.value) ? "" : say({ zh: "请填写 JSON。", en: "Enter JSON." }));
  return { input, read: () => JSON.parse(input.value) };
}

/** @param {string} text */
function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** @type {(label: string, input: HTMLElement, hint?: string) => HTMLElement} */
const row = (label, input, hint) =>
  h("label", { class: "shell-field" }, label, input, hint ? h("small", { class: "shell-muted" }, hint) : null);

/**
 * @param {string} game
 * @param {(order: Order) => void} create
 * @returns {{dialog: HTMLDialogElement, showError(error: Extract<Reply, {t: "error"}>): void}} The form stays open
 * until a table is made.
 */
export function openNewTable(game, create) {
  const presets = catalog.presets.filter((preset) => preset.game === game);
  presets.sort((a, b) => a.name.length - b.name.length);
  const presetPicker = h(
    "select",
    { name: "base", onchange: drawRules },
    presets.map(({ name }) =>
      h("option", { value: name }, say(PRESET_NAMES[name.replace(game, "")] ?? { zh: name, en: name })),
    ),
  );
  const cellScore = h("input", {
    name: "cell_score",
    type: "number",
    value: 10,
    min: 1,
    max: MOST_STAKE,
    required: true,
  });
  const listed = h("input", { name: "listed", type: "checkbox", checked: true });
  const [own, common] = [h("div"), h("div")];
  const problem = h("p", { class: "shell-loss", role: "alert" });
  /** @type {() => Record<string, Json>} */
  let readRules;

  function drawRules() {
    const base = { ...startingRules(game), ...presets[presetPicker.selectedIndex]?.rules };
    const controls = ruleFields(game).map((field) => {
      const value = base[field.key] ?? field.initial;
      const { input, read } = control(field, value);
      return { field, value, read, element: row(field.label, input, field.hint) };
    });
    /** @param {boolean} isCommon */
    const rows = (isCommon) => controls.flatMap(({ field, element }) => (field.isCommon === isCommon ? element : []));
    fill(own, rows(false));
    fill(common, rows(true));
    /** @param {typeof controls} some */
    const rulesOf = (some) => ({ ...base, ...Object.fromEntries(some.map(({ field, read }) => [field.key, read()])) });
    own.onchange = common.onchange = hideIdleRules;
    function hideIdleRules() {
      const idle = idleRules(game, rulesOf(controls.filter(({ element }) => !element.querySelector(":invalid"))));
      for (const { field, element } of controls) {
        element.hidden = idle.includes(field.key);
        element.querySelector("[name]")?.toggleAttribute("disabled", element.hidden);
      }
    }
    hideIdleRules();
    readRules = () => {
      const [idle, shown] = [true, false].map((isHidden) => controls.filter((it) => it.element.hidden === isHidden));
      const rules = rulesOf(shown.filter(({ read, value }) => JSON.stringify(read()) !== JSON.stringify(value)));
      for (const { field } of idle) delete rules[field.key];
      return rules;
    };
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    problem.textContent = "";
    create({ rules: readRules(), cell_score: cellScore.valueAsNumber, listed: listed.checked });
  }

  drawRules();
  /** @type {(title: Words, rows: HTMLElement) => HTMLElement | false} */
  const section = (title, rows) => rows.hasChildNodes() && h("details", null, h("summary", null, say(title)), rows);
  const form = h(
    "form",
    { class: "lobby-form", onsubmit },
    presets.length > 1 && row(say({ zh: "玩法", en: "Preset" }), presetPicker),
    row(say({ zh: "底分", en: "Base stake" }), cellScore),
    row(say({ zh: "在大厅公开", en: "Show in the lobby" }), listed),
    section({ zh: "游戏规则", en: "Game rules" }, own),
    section({ zh: "时限与托管", en: "Clock and autoplay" }, common),
    h("footer", null, problem, h("button", { class: "primary" }, say({ zh: "创建", en: "Create" }))),
  );
  // The browser cannot point at a wrong value in a folded section.
  form.addEventListener(
    "invalid",
    (event) => /** @type {Element} */ (event.target).closest("details")?.setAttribute("open", ""),
    true,
  );
  return {
    dialog: openDialog(say({ zh: `开一桌${titleOf(game)}`, en: `New table: ${titleOf(game)}` }), form),
    showError(error) {
      const field = ruleFields(game).find(({ key }) => key === error.rule?.key);
      problem.textContent = field && error.rule ? wordBadRule(error.rule, field.label) : wordError(error);
    },
  };
}
