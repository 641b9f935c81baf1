// Hosts a game's table, live or in a replay.
/** @import { Json, Screen, TableInfo, TableState } from "../contract.d.ts" */
import { sound } from "../audio/settings.js";
import { faceOf, stylesheetOf, tableOf } from "../shell/catalog.js";
import { ask } from "../shell/connection.js";
import { toast } from "../shell/frame.js";
import { language, say, seatName } from "../shell/language.js";
import { act } from "../shell/pending.js";
import { isTooSoon } from "../shell/taps.js";
import { fill, h, keepFocus } from "../ui/dom.js";
import { Badges } from "./badges.js";

export class Felt {
  element = h("div", { class: "table-rim" });
  #info;
  #isReplay;
  #badges;
  #stylesheet;
  /** @type {Screen | null} */
  #screen = null;
  /** @type {TableState | null} */
  #state = null;
  #isSeated = false;
  /** When this person's turn last changed. */
  #turnShownAt = 0;

  /**
   * @param {TableInfo} info
   * @param {boolean} isReplay
   */
  constructor(info, isReplay) {
    this.#info = info;
    this.#isReplay = isReplay;
    this.#badges = new Badges(isReplay, info.rules.turn_seconds === 0);
    this.element.classList.add("table-unstyled");
    const reveal = () => this.element.classList.remove("table-unstyled");
    this.#stylesheet = h("link", { rel: "stylesheet", href: stylesheetOf(info.game), onload: reveal, onerror: reveal });
    document.head.append(this.#stylesheet);
  }

  /** Mounts the game afresh, in the page's language. */
  remount() {
    this.#screen?.destroy?.();
    this.#screen = null;
    if (this.#state) this.show({ ...this.#state, events: [] }, this.#isSeated);
  }

  /**
   * @param {TableState} state
   * @param {boolean} isSeated
   */
  show(state, isSeated) {
    if (String(state.turns) !== String(this.#state?.turns)) this.#turnShownAt = performance.now();
    [this.#state, this.#isSeated] = [state, isSeated];
    keepFocus(this.element, () => {
      this.#badges.show(state, isSeated);
      this.#screen ??= this.#mount();
      this.#screen.render(state);
    });
  }

  /** Puts the keyboard just before the game's own controls. */
  focus() {
    this.element.querySelector("section")?.focus({ preventScroll: true });
  }

  destroy() {
    this.#screen?.destroy?.();
    this.#badges.destroy();
    this.#stylesheet.remove();
  }

  /** @type {(move: Json, chair?: number) => void} */
  #send(move, chair = this.#state?.chair ?? undefined) {
    if (this.#isReplay || isTooSoon(this.#turnShownAt)) return;
    const turns = this.#state?.turns ?? [];
    act({ t: "move", move, chair, turn: turns[chair ?? -1] ?? undefined }, `${this.#info.id} ${turns}`);
  }

  #mount() {
    const root = h("section", { class: "table-felt", tabindex: -1, "aria-label": say({ zh: "桌面", en: "Table" }) });
    fill(this.element, root);
    const isReplay = this.#isReplay;
    const refuse = () => Promise.reject(new Error("this is a replay"));
    return tableOf(this.#info.game).mount(root, {
      info: this.#info,
      language,
      say,
      face: (byte) => faceOf(this.#info.game, byte),
      isReplay,
      send: (move, chair) => this.#send(move, chair),
      hint: isReplay ? refuse : () => ask({ t: "hint" }),
      ask: isReplay ? refuse : (question) => ask({ t: "ask", question }),
      sound,
      toast,
      seatBadge: (chair) => this.#badges.at(chair),
      nameOf: (chair) => seatName(this.#state?.seats ?? [], chair),
    });
  }
}
