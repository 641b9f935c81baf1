import { h } from "./dom.js";

/**
 * A file chooser with the page's own words on it; the browser's would be in the system's language.
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => void} take
 */
export function fileButton(label, accept, take) {
  const onchange = () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) take(file);
  };
  const input = h("input", { type: "file", class: "visually-hidden", accept, onchange });
  return h("label", { class: "button shell-file" }, label, input);
}
