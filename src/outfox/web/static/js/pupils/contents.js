// What some topics hold, in a pupil's words.

import { count } from "../dom.js";
import * as records from "../records.js";
import * as spaces from "./spaces.js";

const NOT_WORK = ["page", "pupil", "restore"];
/** @type {[RegExp, string][]} a topic, and what it is called; nothing for what is only book-keeping */
const NAMES = [
  [/^(set\/.*\/(about|link)|hangman-sitting)$/, ""],
  [/^(?:code|assignment)\.(?!levels$)(.+)\.files$/, "the files for the $1 exercise"],
  [/^(?:code|assignment)\.(?!levels$)(.+)$/, "the program for the $1 exercise"],
  [/^program$/, "the robot's program"],
  [/^(robot|assignment\.levels)$/, "the robot's levels won"],
  [/^course$/, "the progress in the course"],
  [/^own-level$/, "the level that was drawn"],
  [/^own-house$/, "the house that was drawn"],
  [/^house$/, "the game in the house"],
  [/^(hangman|guess)$/, "the game of hangman"],
  [/^(hangman|guess)-list$/, "the word list"],
];
const MOST_NAMED = 12;

/** Whether it goes in a file of saved work. */
export const isWork = (/** @type {string} */ topic) => !NOT_WORK.includes(topic);

/**
 * @param {string} topic
 * @param {string} id
 */
function nameOfTopic(topic, id) {
  const [pattern, name] = NAMES.find(([each]) => each.test(topic)) ?? [];
  if (pattern) return topic.replace(pattern, name ?? "");
  const [prefix, assignment] = /^set\/[^/]+\/([^/]+)\/[^/]+\//.exec(topic) ?? [];
  return prefix ? `the work on “${records.read(`${prefix}about`, id).title || assignment}”` : "other work";
}

/**
 * Such as "the word list and 3 lessons". Empty if none of these topics holds any work.
 * @param {string[]} topics
 */
export function described(topics, { id } = spaces.open) {
  const held = topics.filter((topic) => isWork(topic) && Object.keys(records.fieldsOf(records.read(topic, id))).length);
  const lessons = held.filter((topic) => topic.startsWith("lesson."));
  const rest = held.filter((topic) => !lessons.includes(topic)).map((topic) => nameOfTopic(topic, id));
  const names = [...new Set([lessons.length ? count(lessons.length, "lesson") : "", ...rest])].filter(Boolean);
  const more = names.splice(MOST_NAMED).length;
  return new Intl.ListFormat("en-GB").format(more ? [...names, `${more} more`] : names);
}

export const allWorkOf = (space = spaces.open) => described(records.topics(space.id), space);
