/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * Makes an element. Strings become text, never markup. A true attribute is set empty and a false or
 * null one is left out, except that `aria-*` spells its booleans.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any> | null} [props]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, props, ...children) {
  const element = document.createElement(tag);
  assign(element, props ?? {});
  fill(element, ...children);
  return element;
}

/**
 * The same for SVG.
 * @param {string} tag
 * @param {Record<string, any> | null} [props]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, props, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  assign(element, props ?? {});
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child != null && child !== false);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Like `fill`, but a child that would look the same stays untouched, with its focus, open list,
 * selected text and animation. It keeps its listeners too, so equal markup must mean the same.
 * @param {Element} element
 * @param {...(Element | null | false | (Element | null | false)[])} children
 */
export function refresh(element, ...children) {
  const stale = new Set(element.childNodes);
  const wanted = children
    .flat()
    .filter((child) => child instanceof Element)
    .map((child) => {
      const twin = [...stale].find((old) => old.isEqualNode(child));
      if (twin) stale.delete(twin);
      return twin ?? child;
    });
  for (const old of stale) old.remove();
  for (const [index, child] of wanted.entries()) {
    const there = element.childNodes.item(index);
    if (there !== child) element.insertBefore(child, there);
  }
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Record<string, any>} props
 */
function assign(element, props) {
  for (const [name, value] of Object.entries(props)) {
    if (value == null) continue;
    if (name === "dataset") Object.assign(element.dataset, value);
    else if (name === "style") setStyle(element, value);
    else if (name.startsWith("on")) value && element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Record<string, string | number>} style
 */
function setStyle(element, style) {
  for (const [name, value] of Object.entries(style)) {
    if (name.includes("-")) element.style.setProperty(name, String(value));
    else Object.assign(element.style, { [name]: value });
  }
}

/**
 * Redraws, then gives the focus back to the element with the same `data-key`.
 * @param {Element} root
 * @param {() => void} redraw
 */
export function keepFocus(root, redraw) {
  const focused = document.activeElement;
  const key = focused && root.contains(focused) ? focused.getAttribute("data-key") : null;
  redraw();
  if (key === null || document.activeElement === focused) return;
  const heir = root.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus({ preventScroll: true });
}
