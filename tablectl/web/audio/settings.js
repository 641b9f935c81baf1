// The switches for sounds and music.
/** @import { Sound, Words } from "../contract.d.ts" */
import { openDialog } from "../shell/dialog.js";
import { say } from "../shell/language.js";
import { recall, remember } from "../shell/storage.js";
import { h } from "../ui/dom.js";
import { fileButton } from "../ui/file-button.js";
import { chooseMusic, ownMusic, playMusic } from "./music.js";
import { keepMusic, keptMusic } from "./music-store.js";
import { makeSound } from "./sounds.js";

/** It is decoded whole, to many times this size. */
const MOST_MUSIC_MIB = 30;

const switches = { sounds: recall("sounds") ?? true, music: recall("music") ?? false };
let wasTouched = false;
/** The kept music can be decoded only once audio is unlocked, and until then the choice is not known. */
let restored = Promise.resolve();

export function startAudioOnFirstTouch() {
  const start = () => {
    // Escape or Alt does not unlock the audio, and notes would pile up until something did.
    if (wasTouched || navigator.userActivation?.hasBeenActive === false) return;
    wasTouched = true;
    restored = keptMusic()
      .then(chooseMusic)
      // Storage may be off, and then the built-in tune plays.
      .catch(() => {})
      .then(() => playMusic(switches.music));
  };
  for (const type of ["click", "keydown"]) addEventListener(type, start, true);
}

/** @param {Sound} name */
export function sound(name) {
  if (switches.sounds && wasTouched) makeSound(name);
}

/**
 * @param {keyof typeof switches} name
 * @param {boolean} on
 */
function turn(name, on) {
  switches[name] = on;
  remember(name, on);
  if (name === "music") playMusic(on);
  else sound("turn");
}

/** @param {keyof typeof switches} name */
function switchFor(name) {
  const onchange = () => turn(name, input.checked);
  const input = h("input", { type: "checkbox", role: "switch", checked: switches[name], onchange });
  return input;
}

export function openSoundSettings() {
  const music = switchFor("music");
  const status = h("p", { role: "status" });
  const builtIn = h("button", { onclick: () => choose(null) }, say({ zh: "用内置音乐", en: "Use the built-in tune" }));

  function showChoice() {
    const name = ownMusic?.name ?? say({ zh: "内置音乐", en: "the built-in tune" });
    status.textContent = say({ zh: `曲目：${name}`, en: `Track: ${name}` });
    builtIn.disabled = !ownMusic;
  }

  /** @param {File | null} file */
  async function choose(file) {
    if (file && file.size > MOST_MUSIC_MIB * 2 ** 20) {
      status.textContent = say({
        zh: `文件超过 ${MOST_MUSIC_MIB} MiB。`,
        en: `That file is over ${MOST_MUSIC_MIB} MiB.`,
      });
      return;
    }
    try {
      await restored;
      await chooseMusic(file);
      music.checked = true;
      turn("music", true);
    } catch {
      status.textContent = say({ zh: "浏览器无法播放这个文件。", en: "This browser cannot play that file." });
      return;
    }
    const unkept = { zh: "（浏览器无法保存，刷新后需重选）", en: " (this browser cannot keep it past a reload)" };
    const note = await keepMusic(file).then(
      () => "",
      () => say(unkept),
    );
    showChoice();
    status.append(note);
  }

  /** @type {(label: Words, input: HTMLElement) => HTMLElement} */
  const field = (label, input) => h("label", { class: "shell-field" }, say(label), input);
  restored.then(showChoice);
  openDialog(
    say({ zh: "声音", en: "Sound" }),
    field({ zh: "音效", en: "Sound effects" }, switchFor("sounds")),
    field({ zh: "背景音乐", en: "Background music" }, music),
    status,
    h(
      "div",
      { class: "actions" },
      fileButton(say({ zh: "选择本机音乐…", en: "Choose a file…" }), "audio/*", choose),
      builtIn,
    ),
  );
}
