// An assignment's material: fetched from the site, or made by Python from its link.

import { Refused } from "../errors.js";
import { readLink } from "../links.js";
import * as python from "../python.js";
import { fetched } from "../workbench/material.js";
import { MOST_LINK_CHARACTERS } from "./known.js";

/** @typedef {import("./known.js").Assignment} Assignment */
/**
 * @typedef {object} Material as web/material.py writes it, with more for the rooms
 * @property {string} exercise its name to Python
 * @property {string} starter
 * @property {import("./known.js").Summary} summary
 */
/** @typedef {Material & {prefix: string, address: string, topic: string}} Loaded */

const TOO_LONG = "This link is too long for a browser to keep. Ask your teacher for one with a smaller list or house.";

/** @type {Map<string, Material>} */
const read = new Map();
/** @type {Map<string, Loaded>} */
const loaded = new Map();

/**
 * Only the link is ever stored, so what comes in a file of saved work is checked as a link is.
 * @param {string} data
 * @returns {Promise<Material>}
 */
export async function materialIn(data) {
  if (data.length > MOST_LINK_CHARACTERS) throw new Refused(TOO_LONG);
  const material = read.get(data) ?? (await python.call("linked.read", { text: await readLink(data) }));
  read.set(data, material);
  return material;
}

/**
 * The same object each time, until the assignment is corrected.
 * @param {Assignment} assignment
 * @returns {Promise<Loaded>}
 */
export async function load({ prefix, address, version, data }) {
  const material = loaded.get(prefix + version) ?? {
    ...(await (data ? materialIn(data) : fetched(version))),
    prefix,
    address,
    topic: `${prefix}program`,
  };
  loaded.set(prefix + version, material);
  return material;
}
