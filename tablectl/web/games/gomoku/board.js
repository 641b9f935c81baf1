// The wooden board: 225 buttons over a drawn grid, with one tab stop and the arrow keys.

/** @import { Context } from "../../contract.d.ts" */
/** @import { Point } from "./view.d.ts" */
import { h, svg } from "../../ui/dom.js";
import { COLUMNS, colourOfStone, pointName, SIZE } from "./points.js";
import { COLOURS } from "./words.js";

/**
 * Points are given by name.
 * @typedef {object} Position
 * @property {Point[]} stones
 * @property {boolean} canPlace
 * @property {Set<string>} forbidden
 * @property {string[]} winning
 * @property {Point | null} aimed
 * @property {boolean} isNumbered
 */

const LINES = Array.from({ length: SIZE }, (_, index) => index);
const LAST = SIZE - 1;
/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  Home: [-SIZE, 0],
  End: [SIZE, 0],
  PageUp: [0, SIZE],
  PageDown: [0, -SIZE],
};

function drawGrid() {
  const stars = [3, 11].flatMap((cx) => [3, 11].map((cy) => ({ cx, cy })));
  return svg(
    "svg",
    { viewBox: `-1 -1 ${SIZE + 1} ${SIZE + 1}`, "aria-hidden": "true" },
    svg("path", { d: LINES.map((at) => `M0 ${at}H${LAST}M${at} 0V${LAST}`).join("") }),
    svg("rect", { width: LAST, height: LAST }),
    ...[...stars, { cx: 7, cy: 7 }].map((star) => svg("circle", { ...star, r: 0.11 })),
    ...LINES.map((x) => svg("text", { x, y: LAST + 0.84 }, COLUMNS.charAt(x))),
    ...LINES.map((y) => svg("text", { x: -0.7, y: LAST - y + 0.13 }, String(y + 1))),
  );
}

/**
 * @param {Context} context
 * @param {(point: Point, isByFinger: boolean) => void} onPick
 */
export function makeBoard(context, onPick) {
  const { say } = context;
  let isByFinger = false;
  const rows = LINES.map((y) =>
    LINES.map((x) => {
      const point = { x, y };
      const button = h("button", {
        type: "button",
        role: "gridcell",
        tabindex: x === 7 && y === 7 ? "0" : "-1",
        dataset: { point: pointName(point) },
        // Safari calls every click a mouse's, so the kind of pointer is read when it goes down.
        onpointerdown: (/** @type {PointerEvent} */ event) => {
          isByFinger = event.pointerType !== "mouse";
        },
        onclick: (/** @type {MouseEvent} */ event) => onPick(point, isByFinger && event.detail > 0),
        onfocus: () => moveTabStop(point),
        onkeydown: (/** @type {KeyboardEvent} */ event) => step(point, event),
      });
      return { point, button };
    }),
  );
  const cells = rows.flat();
  const grid = h(
    "div",
    { class: "gomoku-points", role: "grid", "aria-label": say({ zh: "棋盘", en: "Board" }) },
    ...rows.map((row) => h("div", { role: "row" }, ...row.map((cell) => cell.button))).reverse(),
  );
  const element = h("div", { class: "gomoku-board" }, drawGrid(), grid);

  /** @param {Point} to */
  function moveTabStop(to) {
    for (const { point, button } of cells) button.tabIndex = point.x === to.x && point.y === to.y ? 0 : -1;
  }

  /** @param {Point} [point] By default, where the focus last was. */
  function focus(point) {
    const cell = point ? rows[point.y]?.[point.x] : cells.find(({ button }) => button.tabIndex === 0);
    cell?.button.focus({ preventScroll: true });
  }

  /** @type {(from: Point, event: KeyboardEvent) => void} */
  function step({ x, y }, event) {
    const by = STEPS[event.key];
    if (!by || event.altKey) return;
    event.preventDefault();
    const within = (/** @type {number} */ at) => Math.max(0, Math.min(LAST, at));
    focus({ x: within(x + by[0]), y: within(y + by[1]) });
  }

  /** @param {Position} position */
  function show({ stones, canPlace, forbidden, winning, aimed, isNumbered }) {
    const order = new Map(stones.map((point, index) => [pointName(point), index]));
    grid.dataset.next = canPlace ? colourOfStone(stones.length) : "";
    for (const { point, button } of cells) {
      const name = pointName(point);
      const index = order.get(name);
      const colour = index === undefined ? null : colourOfStone(index);
      const marks = {
        last: index === stones.length - 1,
        winning: winning.includes(name),
        forbidden: forbidden.has(name),
        aimed: aimed?.x === point.x && aimed.y === point.y,
        "in-column": aimed?.x === point.x,
        "in-row": aimed?.y === point.y,
      };
      button.className = colour ?? "empty";
      for (const [mark, isOn] of Object.entries(marks)) button.classList.toggle(mark, isOn);
      button.textContent = isNumbered && index !== undefined ? String(index + 1) : "";
      const holds = colour ? say(COLOURS[colour]) : marks.forbidden ? say({ zh: "禁手", en: "forbidden" }) : "";
      button.ariaLabel = `${name} ${holds}`.trim();
    }
  }

  return { element, show, focus };
}
