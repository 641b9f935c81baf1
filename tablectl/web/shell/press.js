// A redraw between press and release would replace the button, and lose the click.

/** A finger's click comes a little after its release. */
const CLICK_MS = 100;

/**
 * Passes items on in order, but keeps them back while a button is pressed.
 * @template T
 * @param {(item: T) => void} take
 * @returns {(item: T) => void}
 */
export function betweenPresses(take) {
  /** @type {T[] | null} */
  let kept = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  function release() {
    const items = kept ?? [];
    kept = null;
    for (const item of items) take(item);
  }
  /** @param {PointerEvent} event */
  function press({ button, target }) {
    if (button !== 0 || !(target instanceof Element && target.closest("button, a"))) return;
    clearTimeout(timer);
    kept ??= [];
  }
  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", () => (timer = setTimeout(release, CLICK_MS)), true);
  for (const type of ["click", "pointercancel", "contextmenu", "blur"]) addEventListener(type, release);
  return (item) => (kept ? void kept.push(item) : take(item));
}
