// The assignments that a teacher can continue or mark: those set here, the site's, and opened links.

import { known } from "../assignments/known.js";
import { load } from "../assignments/loading.js";
import { readLink } from "../links.js";
import * as kept from "./kept.js";
import { formPart } from "./page.js";

/**
 * @typedef {object} Kind a built-in exercise, as bridge/setting.py gives it
 * @property {string} id
 * @property {string} title
 * @property {string} blurb
 * @property {[number, string][]} parts
 * @property {[string, string][]} ideas
 * @property {"" | "house" | "words" | "levels"} data
 * @property {Record<string, string>} options
 */
/** @typedef {import("../assignments/known.js").Summary} Summary */
/** @typedef {Summary & {data: string, maximum: number, made: number}} Own `data` follows "#set/" */
/** @typedef {(Own | import("../assignments/known.js").Assignment) & {key: string}} Listed */

/** @type {Kind[]} */
export const kinds = JSON.parse(formPart("form").dataset.kinds ?? "");

/** @param {string} id */
export const kindOf = (id) => kinds.find((kind) => kind.id === id);

/**
 * Newest first.
 * @returns {(Own & {key: string})[]}
 */
export const own = () =>
  kept
    .under("set/")
    .map((key) => ({ ...kept.read(`set/${key}`), key }))
    .filter(({ data }) => typeof data === "string")
    .sort((one, other) => other.made - one.made);

/**
 * A link that the teacher has tried is theirs already, and may since have been corrected.
 * @returns {Listed[]}
 */
export function all() {
  const ours = own();
  const others = known().filter(({ id, data }) => !(data && ours.some((each) => each.id === id)));
  return [...ours, ...others.map((each) => ({ ...each, key: each.prefix }))];
}

/**
 * @param {{summary: Summary, maximum: number}} described
 * @param {string} data
 */
export function remember({ summary, maximum }, data) {
  const made = kept.read(`set/${summary.id}`)?.made ?? Date.now();
  kept.write(`set/${summary.id}`, { ...summary, maximum, data, made });
  navigator.storage?.persist?.().catch(() => {});
}

/** @param {string} id */
export function forget(id) {
  for (const key of ["set", "draft/correct", "draft/continue"]) kept.remove(`${key}/${id}`);
}

/**
 * Its name to Python.
 * @param {Listed} assignment
 * @returns {Promise<string>}
 */
export const textOf = async (assignment) =>
  "prefix" in assignment ? (await load(assignment)).exercise : readLink(assignment.data);

/**
 * Other teachers' links reach the same pupils, and they have a "Week 1" too.
 * @param {string} title
 */
export function newId(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  const start = [...words.slice(0, 4).join("-")].slice(0, 24).join("");
  const letters = "0123456789bcdfghjkmnpqrstvwxz"; // no vowels, so never a word
  const end = [...crypto.getRandomValues(new Uint32Array(6))].map((n) => letters[n % letters.length]);
  return `${start || "set"}-${end.join("")}`.normalize();
}
