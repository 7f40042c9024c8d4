// What the teacher types for a student. Python takes a moment to store it, so until then it is kept
// here, where a reload cannot lose it.

import { Refused } from "../errors.js";
import * as classes from "../marking/classes.js";
import * as kept from "./kept.js";

/** @typedef {Record<string, string>} Cells */
/** @typedef {{view?: import("./grid.js").View, refusals: Map<string, string>}} Outcome refusals are by label */

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {string} id of the class
 * @param {string} label
 * @returns {Cells}
 */
export const unstored = (id, label) => kept.read(`typed/${id}/${label}`) ?? {};

/**
 * @param {string} id
 * @param {string} label
 * @param {Cells} cells
 */
export function hold(id, label, cells) {
  if (Object.keys(cells).length) kept.write(`typed/${id}/${label}`, cells);
  else kept.remove(`typed/${id}/${label}`);
}

/** @param {string} id */
export function forget(id) {
  for (const label of kept.under(`typed/${id}/`)) hold(id, label, {});
}

/**
 * Hand Python all that is held for a class. What it refuses is still held.
 * @param {string} id
 * @returns {Promise<Outcome>}
 */
export function store(id) {
  const outcome = queue.then(() => storeAll(id));
  queue = outcome.catch(() => {});
  return outcome;
}

/** @param {string} id */
async function storeAll(id) {
  /** @type {Outcome} */
  const outcome = { refusals: new Map() };
  for (const label of kept.under(`typed/${id}/`)) {
    // The comment goes by itself, so that a bad number does not hold it back.
    const { comment, ...numbers } = unstored(id, label);
    for (const cells of /** @type {Cells[]} */ ([comment === undefined ? {} : { comment }, numbers])) {
      if (!Object.keys(cells).length) continue;
      try {
        outcome.view = await classes.adjust(id, label, cells);
        const newer = Object.entries(unstored(id, label)).filter(([name, text]) => cells[name] !== text);
        hold(id, label, Object.fromEntries(newer));
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        outcome.refusals.set(label, error.message);
      }
    }
  }
  return outcome;
}
