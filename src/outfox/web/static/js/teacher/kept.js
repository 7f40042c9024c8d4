// What the teacher has set, drafted or just typed. None of it is in any pupil's records.

import { notify } from "../notices.js";

const PREFIX = `outfox-teacher ${new URL(".", location.href).pathname} `; // sites may share a host
const NOT_SAVING =
  "This browser's storage is full or turned off, so your drafts and your list of assignments will go when this tab closes. Keep each link somewhere else.";

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @returns {Record<string, string>} */
function stored() {
  try {
    return localStorage;
  } catch {
    return {}; // it is turned off
  }
}

/**
 * @param {string} key
 * @returns {any} null if there is none
 */
export function read(key) {
  try {
    return JSON.parse(unsaved.get(PREFIX + key) ?? stored()[PREFIX + key]);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function write(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(PREFIX + key);
  } catch {
    if (!unsaved.size) notify(NOT_SAVING);
    unsaved.set(PREFIX + key, JSON.stringify(value));
  }
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(PREFIX + key);
  delete stored()[PREFIX + key];
}

/**
 * The rest of each key that starts so.
 * @param {string} start
 */
export function under(start) {
  const keys = [...new Set([...Object.keys(stored()), ...unsaved.keys()])];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice((PREFIX + start).length));
}
