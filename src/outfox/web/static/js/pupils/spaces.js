// Each pupil has a space of their own in localStorage. A page belongs to one space for as long as
// it is loaded, and writes to no other, so nothing that it still holds can reach another pupil.

import { Refused } from "../errors.js";

/**
 * @typedef {object} Space
 * @property {string} id "" for the first, whose keys are those of every earlier release
 * @property {string} removal marks when it was last emptied, which ends every older hold on it
 */

const KEY = /^outfox(?:@(\w+))?\.(.+)$/s;
const SHARED = "page"; // the one topic that is the computer's
const CHOSEN = "outfox-pupil"; // this tab's in sessionStorage, and the latest in localStorage
const CARRIED = "outfox-carried";
const CANNOT_SWITCH = "This browser's storage is full or turned off, so it cannot open another pupil's work.";

/**
 * Even to name a storage is an error where it is turned off.
 * @template T
 * @param {() => T} use
 */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @type {(id: string, topic: string) => string} */
export const keyOf = (id, topic) => (id && topic !== SHARED ? `outfox@${id}.${topic}` : `outfox.${topic}`);

/** @param {string | null} key */
export function placeOf(key) {
  const [, id = "", topic] = KEY.exec(key ?? "") ?? [];
  return topic && topic !== SHARED ? { id, topic } : null;
}

/** Of every pupil's records. */
export const places = () => (ifAllowed(() => Object.keys(localStorage)) ?? []).flatMap((key) => placeOf(key) ?? []);

const removalKey = (/** @type {string} */ id) => `outfox-removed@${id}`;
const unique = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

/** @type {(id: string) => Space} */
const spaceOf = (id) => ({ id, removal: ifAllowed(() => localStorage.getItem(removalKey(id))) ?? "" });

export const isRemoved = (/** @type {Space} */ { id, removal }) => spaceOf(id).removal !== removal;
export const newSpace = () => spaceOf(unique());

/**
 * @param {() => Storage} storage
 * @returns {Space | null}
 */
function chosenIn(storage) {
  const space = ifAllowed(() => JSON.parse(storage().getItem(CHOSEN) ?? ""));
  return typeof space?.id === "string" && /^\w*$/.test(space.id) && !isRemoved(space) ? space : null;
}

/** After a removal, nobody else's work opens unasked. */
function unchosen() {
  const hasBeenShared = ifAllowed(() => localStorage.getItem(CHOSEN));
  if (!hasBeenShared || places().every(({ id }) => id)) return spaceOf("");
  const space = newSpace();
  ifAllowed(() => localStorage.setItem(CHOSEN, JSON.stringify(space)));
  return space;
}

const ofThisTab = chosenIn(() => sessionStorage);
export const open = ofThisTab ?? chosenIn(() => localStorage) ?? unchosen();
export const isNewTab = !ofThisTab;
ifAllowed(() => sessionStorage.setItem(CHOSEN, JSON.stringify(open)));

/** @type {Record<string, any>} what the page before this one brought along, as it switched */
export const carried = ifAllowed(() => JSON.parse(sessionStorage.getItem(CARRIED) ?? "")) ?? {};
ifAllowed(() => sessionStorage.removeItem(CARRIED));

/** Those that hold something, and the open one. */
export const all = () => [...new Set([...places().map(({ id }) => id), open.id])].sort().map(spaceOf);

/**
 * It takes effect as the page is loaded again.
 * @param {Space} space
 * @param {object} along is then `carried`
 */
export function choose(space, along) {
  try {
    sessionStorage.setItem(CARRIED, JSON.stringify(along));
    sessionStorage.setItem(CHOSEN, JSON.stringify(space));
  } catch {
    ifAllowed(() => sessionStorage.removeItem(CARRIED));
    throw new Refused(CANNOT_SWITCH);
  }
  ifAllowed(() => localStorage.setItem(CHOSEN, JSON.stringify(space)));
}

/** @param {Space} space */
export function remove(space) {
  if (isRemoved(space)) return;
  for (const { id, topic } of places()) if (id === space.id) localStorage.removeItem(keyOf(id, topic));
  localStorage.setItem(removalKey(space.id), unique());
}
