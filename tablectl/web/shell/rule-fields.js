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
  "entry_cells",
  "ready_seconds",
  "house_loss_limit",
  "robot_loss_limit",
];

/** @type {Record<string, Record<string, Words>>} */
const COMMON_CHOICES = { autoplay_level: LEVELS };

/** @type {Record<string, string>} English names for keys that games share. */
const NAMES = {
  turn_seconds: "Time for a move (s)",
  bot_delay_ms: "Bots' pause (ms)",
  autoplay_after_timeouts: "Timeouts before autoplay",
  reveal_seed: "Show the seed after a round",
  min_bet_cells: "Lowest bet",
  max_bet_cells: "Highest bet",
};

/** @type {Record<string, string>} What 0 means, which a schema says in Chinese. */
const ZEROS = { 不限: "No limit", 不限时: "No clock", 从不: "Never", 同每步时限: "As for any move" };

/** A description is written for an operator. Its sentences on these are no concern of a player's. */
const OPERATORS = /gold room|private room|record|refuses/;

/** @type {(schema: Json, nameOf: (key: string) => string) => string} */
function hintFrom({ description = "", "x-zero": zero }, nameOf) {
  const sentences = String(description).split(/(?<=\.) /);
  const en = sentences
    .filter((sentence) => !OPERATORS.test(sentence))
    .join(" ")
    .replace(/`(\w+)`/g, (_, key) => `“${nameOf(key)}”`)
    .replaceAll("cell score", "base stake")
    .replaceAll(" or a robot", "");
  return say({ zh: zero ? `0 表示${zero}` : "", en });
}

/**
 * The keys that do nothing under these rules.
 * @param {string} name
 * @param {Record<string, Json>} rules
 */
export function idleRules(name, rules) {
  const isOfClocks = (/** @type {string} */ key) => /(?<!^turn)_seconds$|^autoplay_after_timeouts$/.test(key);
  const clocks = rules.turn_seconds === 0 ? Object.keys(rules).filter(isOfClocks) : [];
  return [...clocks, ...(tableOf(name).idleRules?.(rules) ?? [])];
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
  /** @type {(word: string) => string} A key or a choice. */
  const englishName = (word) =>
    tableOf(name).ruleNames?.[word] ??
    NAMES[word] ??
    Object.values(names).find((it) => it[word])?.[word].en ??
    spellOut(word);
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
        label: say({ zh: schema.title ?? key, en: englishName(key) }),
        hint: hintFrom(schema, englishName),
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
  const zero = field.schema["x-zero"];
  if (value === 0 && zero) return say({ zh: zero, en: ZEROS[zero] ?? "0" });
  const choice = field.choices?.find((option) => option.value === value);
  return choice?.label ?? (typeof value === "object" ? JSON.stringify(value) : String(value));
}
