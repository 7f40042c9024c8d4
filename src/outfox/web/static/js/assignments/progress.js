// How far each assignment has got, for the list.

import { count } from "../dom.js";
import * as records from "../records.js";
import { about, digestOf, topicsUnder } from "./work.js";

/**
 * @param {{prefix: string}} exercise a built-in one has no prefix, and is in no list
 * @param {{total: string}} result
 */
export function recordCheck({ prefix }, { total }) {
  if (prefix) about(prefix).set({ checked: total });
}

/** @param {import("./known.js").Assignment} assignment */
export function progressOf({ prefix, lessons }) {
  const done = lessons.map((id) => records.read(`${prefix}lesson.${id}`)).filter(({ won, spoilt }) => won && !spoilt);
  if (done.length) return `${done.length} of ${count(lessons.length, "lesson")} done`;
  const [checked, given] = ["checked", "given"].map((field) => about(prefix).get(field));
  if (checked) return `At your last Check: ${checked}`;
  return ["", given].includes(digestOf(topicsUnder(prefix))) ? "Not started" : "Started, and not yet checked";
}
