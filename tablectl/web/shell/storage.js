/** @import { Json } from "../contract.d.ts" */

/** What the browser would not store, because storage is off or full. It lasts until a reload. */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {Json} null if there is none
 */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`tablesink.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {Json} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`tablesink.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}
