// Writes a file of saved work. exercises/saved_work.py reads it too.

import { download } from "../files.js";
import * as records from "../records.js";
import { isWork } from "./contents.js";
import { nameOf } from "./names.js";
import * as spaces from "./spaces.js";

export const FORMAT = 1;
export const MARK = "saved work";
const LONGEST_PART = 30; // characters of up to four bytes, in a name of at most 255

/** What every system allows in a file's name, in any alphabet. */
const plain = (/** @type {string} */ text) =>
  [...(text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-")].slice(0, LONGEST_PART).join("");

/**
 * @param {string[]} parts of the file's name
 * @param {object} content
 * @returns {string} the file's name
 */
export function downloadWork(parts, content) {
  const name = `${parts.map(plain).filter(Boolean).join("-")}.json`;
  download(name, JSON.stringify({ outfox: MARK, format: FORMAT, ...content }, null, 1));
  return name;
}

/** @returns {["good" | "bad", string]} what to say */
export function saveAll(space = spaces.open) {
  const topics = records
    .topics(space.id)
    .filter(isWork)
    .map((topic) => [topic, records.read(topic, space.id)])
    .filter(([, record]) => "format" in record);
  if (!topics.length) return ["bad", "There is no work to save yet."];
  const day = new Date().toLocaleDateString("sv"); // Swedish dates are ISO
  const name = nameOf(space);
  const file = downloadWork(["my-work", name, day], { name: name || undefined, topics: Object.fromEntries(topics) });
  return ["good", `Look for ${file} in your downloads, and keep it somewhere safe.`];
}
