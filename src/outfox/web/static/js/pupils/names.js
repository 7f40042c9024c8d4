// What each pupil is called. A name is a label on their work, and no password.

import { Refused } from "../errors.js";
import * as records from "../records.js";
import * as spaces from "./spaces.js";

/** @typedef {import("./spaces.js").Space} Space */

export const LONGEST_NAME = 80;
const NAMELESS = "No name yet";

/**
 * Without what would break a line, or turn the text round it.
 * @param {unknown} name
 */
export function tidy(name) {
  if (typeof name !== "string") return "";
  const shown = name.replace(/[\p{Cs}\u200b\u202a-\u202e\u2066-\u2069]/gu, "").replace(/[\s\p{Cc}]+/gu, " ");
  return [...shown.normalize().trim()].slice(0, LONGEST_NAME).join("").trim();
}

export const nameOf = (space = spaces.open) => tidy(records.read("pupil", space.id).name);

const folded = (/** @type {string} */ name) => name.toUpperCase().toLowerCase();

export const others = () => spaces.all().filter(({ id }) => id !== spaces.open.id);

/** @param {string} name */
export const pupilCalled = (name) =>
  name ? [spaces.open, ...others()].find((space) => folded(nameOf(space)) === folded(name)) : undefined;

/** The name, with a number where two would look alike. */
export function labelOf(space = spaces.open) {
  const alike = spaces.all().filter((each) => folded(nameOf(each)) === folded(nameOf(space)));
  const name = nameOf(space) || NAMELESS;
  return alike.length > 1 ? `${name} (${alike.findIndex(({ id }) => id === space.id) + 1})` : name;
}

/**
 * @param {string} typed
 * @param {Space} [owner] who may have that name already
 */
export function checkedName(typed, owner) {
  const name = tidy(typed);
  if (!/[\p{L}\p{N}]/u.test(name)) throw new Refused("Type a name, as your teacher knows it.");
  const holder = pupilCalled(name);
  if (holder && holder.id !== owner?.id) {
    throw new Refused(
      `“${nameOf(holder)}” already has work here. If that is you, switch to it under “My work”. If not, add a surname or an initial.`,
    );
  }
  return name;
}

/** @param {string} name */
export function setName(name) {
  records.write("pupil", { name });
  records.announce("pupil", "restore");
}

if (spaces.carried.name) setName(spaces.carried.name);
