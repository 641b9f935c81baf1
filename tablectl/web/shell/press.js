// A redraw between press and release could replace or move the button, and lose the click.

/** A finger's click comes a little after its release. */
const CLICK_MS = 100;
/** A longer press is no click, and the turn must not run out behind it. */
const LONGEST_HOLD_MS = 1000;

/** @type {(() => void)[] | null} */
let kept = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let limit;

/**
 * Acts at once, or in order once the button that a pointer or Space holds down is let go.
 * @param {() => void} act
 */
export function afterPress(act) {
  if (!kept) act();
  else if (kept.push(act) === 1) limit = setTimeout(release, LONGEST_HOLD_MS);
}

/** @type {(event: Event, pressable: string) => void} */
function hold({ target }, pressable) {
  if (!(target instanceof Element && target.closest(pressable))) return;
  clearTimeout(timer);
  kept ??= [];
}

function release() {
  clearTimeout(limit);
  const acts = kept ?? [];
  kept = null;
  for (const act of acts) act();
}

function releaseSoon() {
  clearTimeout(timer);
  timer = setTimeout(release, CLICK_MS);
}

addEventListener("pointerdown", (event) => event.button === 0 && hold(event, "button, a"), true);
addEventListener("keydown", (event) => event.key === " " && !event.repeat && hold(event, "button"), true);
addEventListener("pointerup", releaseSoon, true);
addEventListener("keyup", (event) => event.key === " " && releaseSoon(), true);
for (const type of ["click", "pointercancel", "contextmenu", "blur"]) addEventListener(type, release);
