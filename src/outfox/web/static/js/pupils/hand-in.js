// Hand in: a file of saved work with the pupil's name, cut down to one assignment or exercise.

import * as records from "../records.js";
import { askName } from "./asking.js";
import { nameOf } from "./names.js";
import { downloadWork } from "./work-file.js";

/**
 * @typedef {object} Exercise as a room has it
 * @property {string} id
 * @property {string} title
 * @property {string} room
 * @property {string} topic
 * @property {string} [prefix] an assignment's
 * @property {{id: string}} [summary] an assignment's
 */

/** @param {Exercise} exercise */
function topicsOf({ prefix, room, topic }) {
  if (prefix) return records.topics().filter((each) => each.startsWith(prefix));
  if (room === "course") return records.topics().filter((each) => each === "course" || each.startsWith("lesson."));
  return records.topics().filter((each) => [topic, `${topic}.files`].includes(each));
}

/**
 * @param {import("../fox.js").Fox} fox
 * @param {Exercise} exercise
 * @param {string} [source] what is in the editor, which may be a starter that was never saved
 */
export async function handIn(fox, exercise, source) {
  if (!nameOf() && !(await askName("Hand in"))) return;
  const { id, title, summary } = exercise;
  const format = records.FORMAT;
  const topics = Object.fromEntries(topicsOf(exercise).map((topic) => [topic, { ...records.fieldsOf(records.read(topic)), format }]));
  if (source !== undefined) topics[exercise.topic] = { source, format };
  const name = nameOf();
  const file = downloadWork([summary?.id ?? id, name], { name, for: { exercise: id, id: summary?.id ?? "", title }, topics });
  fox.say(
    "good",
    `Look for ${file} in your downloads.`,
    `It holds the work of “${name}” on “${title}”. Nothing has been sent: give that file to your teacher.`,
  );
  fox.bringIntoView();
  records.askToKeep();
}
