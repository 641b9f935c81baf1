// The module's games, and the table that shows each.
/** @import { Catalog, GameTable, Json } from "../contract.d.ts" */
import generic from "../games/generic.js";
import { SHOWCASE } from "../games/showcase.js";
import { cardElement, isCard } from "../ui/card.js";
import { isTile, tileElement } from "../ui/tile.js";
import { language, say } from "./language.js";

/** The games that have `games/NAME.js` and `games/NAME.css`, in the lobby's order. */
const OWN_TABLES = Object.keys(SHOWCASE);

/** @type {Catalog} */
export let catalog;
/** @type {Map<string, GameTable>} */
const tables = new Map();

export async function loadCatalog() {
  catalog = await (await fetch("api/module")).json();
  catalog.games.sort((a, b) => OWN_TABLES.indexOf(a.name) - OWN_TABLES.indexOf(b.name));
  // `?generic` shows any game as its bare view and moves.
  if (new URLSearchParams(location.search).has("generic")) return;
  const names = catalog.games.map((game) => game.name).filter((name) => OWN_TABLES.includes(name));
  await Promise.all(names.map(loadTable));
}

/** @param {string} name */
async function loadTable(name) {
  try {
    tables.set(name, (await import(`../games/${name}.js`)).default);
  } catch (error) {
    console.error(`games/${name}.js did not load, so the generic table stands in`, error);
  }
}

/** @param {string} name */
export function gameNamed(name) {
  return catalog.games.find((game) => game.name === name);
}

/**
 * A byte of a game's deck as a card or a tile, or null if it is neither.
 * @param {string} name
 * @param {number} byte
 */
export function faceOf(name, byte) {
  const [isKnown, draw] = gameNamed(name)?.faces === "tiles" ? [isTile, tileElement] : [isCard, cardElement];
  return byte === 0 || isKnown(byte) ? draw(byte, { language }) : null;
}

/**
 * The rules that a new table starts from, under its preset.
 * @param {string} name
 * @returns {Record<string, Json>}
 */
export function startingRules(name) {
  const speaks = "language" in (gameNamed(name)?.default_rules ?? {});
  return { game: name, ...(speaks && { language }), ...tableOf(name).startingRules };
}

/** @param {string} name */
export function tableOf(name) {
  return tables.get(name) ?? generic;
}

/** @param {string} name */
export function stylesheetOf(name) {
  return `games/${tables.has(name) ? name : "generic"}.css`;
}

/** @param {string} name */
export function titleOf(name) {
  const table = tables.get(name);
  return table ? say(table.title) : (gameNamed(name)?.title ?? name);
}
