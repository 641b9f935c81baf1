// A game's rules as labelled fields, from its schema or else from its default rules.
/** @import { Json, Words } from "../contract.d.ts" */
import { gameNamed, tableOf } from "./catalog.js";
import { LEVELS, language, say, spellOut } from "./language.js";

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} hint
 * @property {Json} initial
 * @property {{value: Json, label: string}[] | null} choices
 * @property {boolean} isCommon Every game has it.
 * @property {Json} schema
 */

/** They concern a frame or a gold room, and nobody who plays here. */
const UNSHOWN = [
  "$schema",
  "game",
  "wire",
  "language",
  "robot_level",
  "lookon_hands",
  "cap_wins",
  "play_out_leaves",
  "draw_opener",
  "max_stake_antes",
];

/** @type {Record<string, Record<string, Words>>} */
const COMMON_CHOICES = { autoplay_level: LEVELS };

/**
 * A description is English, but a form in Chinese must still say what 0 means.
 * @param {Json} schema
 */
function hintFrom({ description = "", "x-zero": zero }) {
  return say({ zh: zero ? `0 表示${zero}` : "", en: description.replaceAll("`", "") });
}

/**
 * @param {string} name
 * @returns {Field[]}
 */
export function ruleFields(name) {
  const game = gameNamed(name);
  const defaults = game?.default_rules ?? {};
  const properties = game?.schema?.properties ?? {};
  const names = { ...COMMON_CHOICES, ...tableOf(name).choices };
  const fields = Object.keys({ ...defaults, ...properties })
    .filter((key) => !UNSHOWN.includes(key))
    .map((key) => {
      const schema = properties[key] ?? {};
      /** @type {Json[] | undefined} */
      const values = schema.enum ?? schema.oneOf?.map((/** @type {Json} */ option) => option.const);
      /** @param {Json} value */
      const choice = (value) => ({ value, label: names[key]?.[value]?.[language] ?? spellOut(String(value)) });
      return {
        key,
        label: say({ zh: schema.title ?? key, en: spellOut(key) }),
        hint: hintFrom(schema),
        initial: defaults[key] ?? schema.default ?? null,
        choices: values && !values.includes(undefined) ? values.map(choice) : null,
        isCommon: schema["x-common"] === true,
        schema,
      };
    });
  return fields.sort((a, b) => (a.schema["x-order"] ?? 0) - (b.schema["x-order"] ?? 0));
}

/**
 * @param {Field} field
 * @param {Json} value
 */
export function wordValue(field, value) {
  if (typeof value === "boolean") return say(value ? { zh: "是", en: "Yes" } : { zh: "否", en: "No" });
  if (value === "" || value === null) return "—";
  const choice = field.choices?.find((option) => option.value === value);
  return choice?.label ?? (typeof value === "object" ? JSON.stringify(value) : String(value));
}
