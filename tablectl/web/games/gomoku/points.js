// Points and stones, as the page names them.

/** @import { Colour, Point } from "./view.d.ts" */

export const SIZE = 15;
export const COLUMNS = "ABCDEFGHIJKLMNO";

/** In a list of moves, a pass is a point off the board. */
export const isPass = (/** @type {Point} */ { x }) => x === 255;

export const endsInPass = (/** @type {Point[]} */ moves) => moves.slice(-1).some(isPass);

/** @param {Point} point */
export const pointName = (point) => (isPass(point) ? "pass" : `${COLUMNS[point.x]}${point.y + 1}`);

/**
 * @param {number} index The stone's place in the game, from 0.
 * @returns {Colour}
 */
export const colourOfStone = (index) => (index % 2 === 0 ? "black" : "white");

/**
 * The names of the stones to light up, once the game says that the last one won.
 * @param {Point[]} stones
 * @returns {string[]}
 */
export function winningRow(stones) {
  const last = stones.at(-1);
  if (!last) return [];
  const colour = colourOfStone(stones.length - 1);
  const own = new Set(stones.filter((_, index) => colourOfStone(index) === colour).map(pointName));
  /** @type {(point: Point, dx: number, dy: number) => string[]} */
  const beyond = ({ x, y }, dx, dy) => {
    const next = { x: x + dx, y: y + dy };
    return own.has(pointName(next)) ? [pointName(next), ...beyond(next, dx, dy)] : [];
  };
  /** @type {(dx: number, dy: number) => string[]} */
  const row = (dx, dy) => [pointName(last), ...beyond(last, dx, dy), ...beyond(last, -dx, -dy)];
  const rows = [row(1, 0), row(0, 1), row(1, 1), row(1, -1)];
  return rows.find((it) => it.length === 5) ?? rows.find((it) => it.length > 5) ?? [];
}
