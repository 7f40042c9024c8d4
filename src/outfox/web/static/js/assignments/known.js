// The assignments that this browser knows: the site's own, and those whose links it has opened.

import * as records from "../records.js";

/**
 * @typedef {object} Summary as web/material.py writes it
 * @property {string} id
 * @property {string} kind the id of its exercise
 * @property {string} title
 * @property {string} room
 * @property {string} continues an id, or ""
 * @property {string} version
 * @property {string[]} lessons
 */
/**
 * @typedef {object} Place
 * @property {string} prefix starts each topic of its saved work
 * @property {string} origin the site's path, or "link-" and the version that was first opened
 * @property {string} address
 * @property {string} [data] what follows "#set/" in its link
 */
/** @typedef {Summary & Place} Assignment */

/** A link is kept in storage, where it must leave room for the work. */
export const MOST_LINK_CHARACTERS = 200_000;

const ROOMS = ["workbench", "robot", "course"];
const SITE = encodeURIComponent(new URL(".", location.href).pathname); // sites may share a host
const PREFIX = /^set\/([^/]+)\/([^/]+)\/([^/]+)\//; // exercises/saved_work.py reads these too

/**
 * @param {Summary} summary
 * @param {string} origin
 * @returns {Assignment}
 */
export function placed(summary, origin) {
  const [kind, id] = [summary.kind, summary.id].map(encodeURIComponent);
  const address = origin === SITE ? `#assignment/${id}` : `#assignment/${id}/${origin}`;
  return { ...summary, origin, address, prefix: `set/${kind}/${id}/${origin}/` };
}

/** @type {Summary[]} */
const summaries = JSON.parse(document.documentElement.dataset.assignments ?? "[]");
export const ofSite = summaries.map((summary) => placed(summary, SITE));

/** Every place that has held an assignment's work, for any site of this host. `id` is encoded. */
export function places() {
  const matches = records.topics().flatMap((topic) => PREFIX.exec(topic)?.[0] ?? []);
  return [...new Set(matches)].map((prefix) => {
    const [, kind, id, origin] = prefix.split("/");
    return { prefix, kind, id, origin };
  });
}

/** @param {any} summary from storage, which may hold anything */
const isSound = (summary) =>
  ["id", "kind", "title", "continues", "version"].every((name) => typeof summary?.[name] === "string") &&
  !/\p{Surrogate}/u.test(summary.id + summary.kind) &&
  ROOMS.includes(summary.room) &&
  Array.isArray(summary.lessons);

/** Oldest first, with those that have been taken off the list. */
export function ofLinks() {
  return places()
    .map(({ prefix, origin }) => ({ origin, link: records.read(`${prefix}link`) }))
    .filter(({ origin, link }) => /^link-\w+$/.test(origin) && isSound(link.summary) && typeof link.data === "string")
    .sort((one, other) => one.link.opened - other.link.opened)
    .map(({ origin, link }) => ({ ...placed(link.summary, origin), data: link.data, hidden: link.hidden === true }));
}

/** @returns {Assignment[]} */
export const known = () => [...ofSite, ...ofLinks().filter(({ hidden }) => !hidden)];

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text).normalize();
  } catch {
    return text;
  }
}

/**
 * @param {string[]} path the parts of an address after "#assignment/"
 * @returns {{assignment?: Assignment, rest: string[]}}
 */
export function find([id = "", ...rest]) {
  const all = known();
  if (!id) return { assignment: all.length === 1 && !all[0].data ? all[0] : undefined, rest: [] };
  const named = all.filter((each) => each.id === decoded(id));
  if (!rest[0]?.startsWith("link-")) return { assignment: named.length === 1 || !named[0]?.data ? named[0] : undefined, rest };
  return { assignment: named.find(({ origin }) => origin === rest[0]), rest: rest.slice(1) };
}
