// An assignment's saved work, and the other work in this browser from which it could start.

import * as python from "../python.js";
import * as records from "../records.js";
import { Saved } from "../storage.js";
import { historyOf, leaving, same } from "../versions.js";
import { places } from "./known.js";

/** @typedef {import("./known.js").Assignment} Assignment */
/**
 * @typedef {object} Source
 * @property {"earlier" | "namesake" | "old" | "practice"} type "old" is from outfox 0.2.0
 * @property {string} key
 * @property {string} title
 * @property {Record<string, string>} topics by the names that they have under a prefix
 */

/**
 * It started `from` a source's key, and as that was `given` has this digest. `seen` has the digest
 * of each source when it was last taken or declined.
 * @param {string} prefix
 */
export const about = (prefix) =>
  new Saved(`${prefix}about`, { title: "", version: "", starter: "", from: "", given: "", seen: {}, checked: "" });

/**
 * To notice a change. `crypto.subtle` is missing on a classroom's network.
 * @param {string} text
 */
export const digest = (text) =>
  `${text.length}.${[...text].reduce((sum, character) => Math.imul(sum ^ (character.codePointAt(0) ?? 0), 16777619), 1)}`;

/**
 * @param {string} prefix
 * @returns {Source["topics"]}
 */
export function topicsUnder(prefix) {
  const names = records.topics().flatMap((topic) => (topic.startsWith(prefix) ? topic.slice(prefix.length) : []));
  const isWork = (/** @type {string} */ name) => /^(program|program\.files|robot|course|lesson\..*)$/.test(name);
  return Object.fromEntries(names.filter(isWork).map((name) => [name, prefix + name]));
}

/**
 * Empty if nothing has been written.
 * @param {Source["topics"]} topics
 */
export function digestOf(topics) {
  const written = Object.entries(topics)
    .map(([name, topic]) => ({ ...records.read(topic), name }))
    .filter(({ source, won, files }) => source || (won && typeof won === "string") || Object.keys(files ?? {}).length)
    .map(({ name, source, won, files }) => [name, source, won, files]);
  return written.length ? digest(JSON.stringify(written)) : "";
}

/**
 * Those that hold some work.
 * @param {Assignment} assignment
 * @returns {Source[]}
 */
export function sourcesFor({ id, kind, room, continues, lessons, prefix, origin }) {
  const others = places().filter((place) => place.kind === encodeURIComponent(kind) && place.prefix !== prefix);
  const named = (/** @type {string} */ name) => others.filter((place) => place.id === encodeURIComponent(name));
  const ofSameSite = named(continues).filter((place) => place.origin === origin);
  /** @type {(type: Source["type"]) => (place: {prefix: string}) => Source} */
  const asSource = (type) => (place) => ({
    type,
    key: place.prefix,
    title: about(place.prefix).get("title") || "an earlier assignment",
    topics: topicsUnder(place.prefix),
  });
  /** @type {(type: Source["type"], topics: Source["topics"]) => Source} */
  const unnamed = (type, topics) => ({ type, key: type, title: "", topics });
  /** @type {(topic: string, robot: string) => Source["topics"]} */
  const program = (topic, robot) => ({ program: topic, ...(room === "robot" ? { robot } : { "program.files": `${topic}.files` }) });
  // In 0.2.0 a course's assignment shared its lessons with the built-in course.
  const ofLessons = Object.fromEntries(["course", ...lessons.map((name) => `lesson.${name}`)].map((name) => [name, name]));
  return [
    ...(ofSameSite.length ? ofSameSite : named(continues)).map(asSource("earlier")),
    ...named(id).map(asSource("namesake")),
    ...(room === "course"
      ? [unnamed("old", ofLessons)]
      : [
          unnamed("old", program(`assignment.${kind}`, "assignment.levels")),
          unnamed("practice", program(room === "robot" ? "program" : `code.${kind}`, "robot")),
        ]),
  ].filter(({ topics }) => digestOf(topics));
}

/**
 * Undo brings back what was there.
 * @param {string} topic
 * @param {Record<string, unknown>} fields
 * @param {unknown} [history] for a topic that has none yet
 */
export function put(topic, fields, history) {
  const old = records.read(topic);
  const kept = records.fieldsOf(old);
  if (same(kept, { ...kept, ...fields })) return;
  if ("format" in old) history = leaving(historyOf(old), kept, true);
  records.write(topic, { ...kept, ...fields, history, revision: (Number(old.revision) || 0) + 1 });
  records.announce(topic, "restore");
}

/**
 * @param {import("./loading.js").Loaded} loaded
 * @param {string} earlier
 * @returns {Promise<string>}
 */
export const withNewStubs = ({ exercise, starter }, earlier) => python.call("exercises.continued", { exercise, earlier, starter });

/**
 * Copy a source's work into the assignment. The source is only read.
 * @param {import("./loading.js").Loaded} loaded
 * @param {Source} source
 */
export async function take(loaded, { type, key, topics }) {
  const { prefix, summary } = loaded;
  const seen = digestOf(topics);
  const copies = Object.entries(topics).map(([name, topic]) => ({ name, record: { ...records.read(topic) } }));
  const program = copies.find(({ name }) => name === "program")?.record;
  if (summary.continues && typeof program?.source === "string") program.source = await withNewStubs(loaded, program.source);
  for (const { name, record } of copies.filter((copy) => "format" in copy.record)) {
    const ours = records.read(prefix + name);
    const fields = records.fieldsOf(record);
    if (name === "robot" && type === "earlier") continue; // its levels were other ones
    if (name === "program.files") fields.files = { ...ours.files, ...fields.files };
    put(prefix + name, fields, type === "earlier" ? undefined : record.history);
  }
  // Two teachers' lessons can have one id, so the ticks are checked again, as for an opened file.
  const hasTicks = summary.room === "course" && copies.some(({ record }) => record.won);
  if (hasTicks) new Saved(`${prefix}course`, {}).set({ opened: Date.now(), checked: 0 });
  const notes = about(prefix);
  notes.set({ from: key, given: digestOf(topicsUnder(prefix)), seen: { ...notes.get("seen"), [key]: seen } });
}
