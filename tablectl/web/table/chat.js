/** @import { ChatLine } from "../contract.d.ts" */
import { send } from "../shell/connection.js";
import { say } from "../shell/language.js";
import { fill, h } from "../ui/dom.js";

const LONGEST_LINE = 200;
const MOST_LINES = 200;

export class Chat {
  element = h("section", { class: "shell-panel table-chat" });
  #log = h("div", { class: "table-log", role: "log", tabindex: 0 });
  #input = h("input", { name: "chat", maxlength: LONGEST_LINE, autocomplete: "off", enterkeyhint: "send" });
  /** @type {ChatLine[]} */
  #lines = [];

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
    fill(this.#log, lines.map(lineElement));
    requestAnimationFrame(() => this.#log.scrollTo(0, this.#log.scrollHeight));
  }

  /** @param {ChatLine} line */
  add(line) {
    const log = this.#log;
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    log.append(lineElement(line));
    if (this.#lines.push(line) > MOST_LINES) {
      this.#lines.shift();
      log.firstElementChild?.remove();
    }
    if (isAtEnd) log.scrollTop = log.scrollHeight;
  }

  /** On a phone the chat lies below the table. */
  isInSight() {
    return this.#log.getBoundingClientRect().bottom < innerHeight;
  }

  open() {
    this.element.scrollIntoView({ block: "end" });
    this.#input.focus();
  }
}

/** @param {ChatLine} line */
function lineElement({ name, chair, text }) {
  if (name === null) return h("p", { class: "shell-muted" }, text);
  const watcher = chair === null && h("small", { class: "shell-muted" }, say({ zh: "（旁观）", en: " (watching)" }));
  return h("p", null, h("bdi", { class: "table-speaker" }, name), watcher, " ", h("bdi", null, text));
}
