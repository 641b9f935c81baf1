// Since when each button and link has stood where it is, saying what it says.

/** @typedef {{x: number, y: number, since: number}} Place */

export const CONTROLS = "button, a";
/** A shift of less leaves a control under the finger that was aimed at it. */
const SHIFT_PX = 12;

/** @type {Map<string, Place[]>} By what they say, since a redraw may replace the elements. */
let places = new Map();
/** @type {WeakMap<Element, number>} */
const arrivals = new WeakMap();
let frame = 0;

/**
 * Its centre in the layout, which neither scrolling nor an animation changes.
 * @param {HTMLElement} control
 */
function centreOf(control) {
  let [x, y] = [control.offsetWidth / 2, control.offsetHeight / 2];
  for (let at = /** @type {Element | null} */ (control); at instanceof HTMLElement; at = at.offsetParent) {
    [x, y] = [x + at.offsetLeft, y + at.offsetTop];
  }
  return { x, y };
}

function survey() {
  cancelAnimationFrame(frame);
  frame = 0;
  const [before, now] = [places, performance.now()];
  places = new Map();
  for (const control of document.querySelectorAll(CONTROLS)) {
    if (!(control instanceof HTMLElement)) continue;
    const label = `${control.dataset.key} ${control.getAttribute("aria-label") ?? control.textContent}`;
    const { x, y } = centreOf(control);
    const place = before.get(label)?.find((it) => Math.hypot(it.x - x, it.y - y) < SHIFT_PX) ?? { x, y, since: now };
    places.set(label, [...(places.get(label) ?? []), place]);
    arrivals.set(control, place.since);
  }
}

function surveySoon() {
  frame ||= requestAnimationFrame(survey);
}

/** @param {Element} control */
export function arrivalOf(control) {
  if (frame) survey();
  return arrivals.get(control) ?? performance.now();
}

new MutationObserver(surveySoon).observe(document.body, { subtree: true, childList: true, attributes: true });
new ResizeObserver(surveySoon).observe(document.body);
