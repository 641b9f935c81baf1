// A redraw between press and release could replace or move the button, and lose the click.

/** A finger's click comes a little after its release. */
const CLICK_MS = 100;

/** @type {(() => void)[] | null} */
let kept = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * Acts at once, or in order once the button that a pointer or Space holds down is let go.
 * @param {() => void} act
 */
export function afterPress(act) {
  if (kept) kept.push(act);
  else act();
}

/** @type {(event: Event, pressable: string) => void} */
function hold({ target }, pressable) {
  if (!(target instanceof Element && target.closest(pressable))) return;
  clearTimeout(timer);
  kept ??= [];
}

function release() {
  const acts = kept ?? [];
  kept = null;
  for (const act of acts) act();
}

function releaseSoon() {
  clearTimeout(timer);
  timer = setTimeout(release, CLICK_MS);
}

addEventListener("pointerdown", (event) => event.button === 0 && hold(event, "button, a"), true);
addEventListener("keydown", (event) => event.key === " " && hold(event, "button"), true);
addEventListener("pointerup", releaseSoon, true);
addEventListener("keyup", (event) => event.key === " " && releaseSoon(), true);
for (const type of ["click", "pointercancel", "contextmenu", "blur"]) addEventListener(type, release);
