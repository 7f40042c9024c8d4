// Notes which programs are running, so that one which brings the whole tab down cannot do so for
// ever. A tab that is closed or reloaded takes its notes back; one that has crashed cannot.
// Without localStorage, marking only loses this protection.

import { ifAllowed } from "../pupils/spaces.js";

const PREFIX = "outfox-marking running ";

/** @type {Set<string>} */
const running = new Set();

/** @param {string} key  of a program */
export const seenBy = (key) => Number(ifAllowed(() => localStorage.getItem(PREFIX + key)));

/** @param {string} key */
export function start(key) {
  running.add(key);
  ifAllowed(() => localStorage.setItem(PREFIX + key, String(seenBy(key) + 1)));
}

/** @param {string} key */
export function end(key) {
  running.delete(key);
  ifAllowed(() => localStorage.removeItem(PREFIX + key));
}

addEventListener("pagehide", () => [...running].forEach(end));
