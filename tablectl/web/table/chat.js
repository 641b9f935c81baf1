/** @import { ChatLine, Seat } from "../contract.d.ts" */
import { send } from "../shell/connection.js";
import { chairMark, say } from "../shell/language.js";
import { fill, h } from "../ui/dom.js";

/** @typedef {Pick<ChatLine, "name" | "user">} Speaker */

const LONGEST_LINE = 200;
const MOST_LINES = 200;
const FIRST_STAND_IN = 0xffff_ff00;

export class Chat {
  element = h("section", { class: "shell-panel table-chat" });
  #log = h("div", { class: "table-log", role: "log", tabindex: 0 });
  #input = h("input", { name: "chat", maxlength: LONGEST_LINE, autocomplete: "off", enterkeyhint: "send" });
  /** @type {ChatLine[]} */
  #lines = [];
  /** @type {Map<string, Speaker["user"]>} Who was first seen here under each name. */
  #firstUsers = new Map();
  /** @type {Set<string>} */
  #namesakes = new Set();

  draw() {
    const title = say({ zh: "聊天", en: "Chat" });
    this.#log.ariaLabel = title;
    this.#input.ariaLabel = this.#input.placeholder = say({ zh: "说点什么", en: "Say something" });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      if (text && send({ t: "chat", text })) this.#input.value = "";
    };
    const form = h(
      "form",
      { class: "shell-line", onsubmit },
      this.#input,
      h("button", null, say({ zh: "发送", en: "Send" })),
    );
    fill(this.element, h("h2", null, title), this.#log, form);
    this.reset(this.#lines);
  }

  /** @param {ChatLine[]} lines */
  reset(lines) {
    this.#lines = [...lines];
    this.#findNamesakes(lines);
    this.#drawLines();
    requestAnimationFrame(() => this.#log.scrollTo(0, this.#log.scrollHeight));
  }

  /** @param {ChatLine} line */
  add(line) {
    const log = this.#log;
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    this.#findNamesakes([line]);
    log.append(this.#lineElement(line));
    if (this.#lines.push(line) > MOST_LINES) {
      this.#lines.shift();
      log.firstElementChild?.remove();
    }
    if (isAtEnd) log.scrollTop = log.scrollHeight;
  }

  /** @param {(Seat | null)[]} seats */
  meet(seats) {
    // The second side of a shared screen has a user of its own, and is the same person.
    this.#findNamesakes(seats.flatMap((seat) => (seat && !seat.bot && seat.user < FIRST_STAND_IN ? seat : [])));
  }

  /** @param {ChatLine} line */
  inWords(line) {
    if (line.name !== null) return `${this.#speaker(line)}: ${line.text}`;
    return line.words ? say(line.words) : line.text;
  }

  /** On a phone the chat lies below the table. */
  isInSight() {
    return this.#log.getBoundingClientRect().bottom < innerHeight;
  }

  open() {
    this.element.scrollIntoView({ block: "end" });
    this.#input.focus();
  }

  /** @param {Speaker[]} people */
  #findNamesakes(people) {
    const before = this.#namesakes.size;
    for (const { name, user } of people) {
      if (name === null) continue;
      if (!this.#firstUsers.has(name)) this.#firstUsers.set(name, user);
      if (this.#firstUsers.get(name) !== user) this.#namesakes.add(name);
    }
    if (this.#namesakes.size > before) this.#drawLines();
  }

  #drawLines() {
    fill(
      this.#log,
      this.#lines.map((line) => this.#lineElement(line)),
    );
  }

  /**
   * A namesake has their chair's mark, as on their badge, and their own number, which outlasts a chair.
   * @param {ChatLine} line
   */
  #speaker({ name, user, chair }) {
    if (name === null || !this.#namesakes.has(name)) return name;
    return `${chair === null ? "" : `${chairMark(chair)} `}${name} #${user}`;
  }

  /** @param {ChatLine} line */
  #lineElement(line) {
    if (line.name === null) return h("p", { class: "shell-muted" }, this.inWords(line));
    const watcher =
      line.chair === null && h("small", { class: "shell-muted" }, say({ zh: "（旁观）", en: " (watching)" }));
    const speaker = h("bdi", { class: "table-speaker" }, this.#speaker(line));
    return h("p", null, speaker, watcher, " ", h("bdi", null, line.text));
  }
}
