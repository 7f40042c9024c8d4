// Hand in, and Download and Open of course.py. Each is of all the lessons.

import { Refused } from "../errors.js";
import { described } from "../pupils/contents.js";
import { handIn } from "../pupils/hand-in.js";
import { nameOf, pupilCalled, setName, tidy } from "../pupils/names.js";
import { carried } from "../pupils/spaces.js";
import { belongsHere } from "../pupils/whose.js";
import * as records from "../records.js";
import { errand } from "../workbench/errands.js";
import * as course from "./lessons.js";
import { settleTicks } from "./marking.js";

/** @typedef {import("../fox.js").Fox} Fox */

const MOVED_ON = "You moved on to other lessons before it was done. Try again.";
const CANCELLED = "You cancelled, so your lessons are as they were.";
const CHECKING = "Checking all your lessons…";

/**
 * The total, or why there is none. A check that cannot finish must not hold up a file.
 * @param {Fox} fox
 * @returns {Promise<string | null>}
 */
async function totalOnceSettled(fox) {
  try {
    return await fox.meanwhile(CHECKING, Promise.resolve(settleTicks()));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return error.message;
  }
}

/**
 * The course that is open, once each tick has its winning answer.
 * @param {Fox} fox
 */
async function settled(fox) {
  const asked = course.course;
  await totalOnceSettled(fox);
  if (asked !== course.course) throw new Refused(MOVED_ON);
  return asked;
}

/**
 * @param {Fox} fox
 * @returns {Promise<string>}
 */
export async function textToDownload(fox) {
  const { exercise } = await settled(fox);
  return errand(fox, "lessons.join", { exercise, author: nameOf(), ...course.work() });
}

/** @param {Fox} fox */
export const handInLessons = async (fox) => handIn(fox, await settled(fox));

/**
 * @param {Record<string, string>} codes
 * @param {import("../pupils/spaces.js").Space} space
 */
function replacedBy(codes, space) {
  const differing = Object.entries(codes)
    .map(([id, code]) => [course.topicOf({ id }), code])
    .filter(([topic, code]) => records.read(topic, space.id).source !== code);
  return described(differing.map(([topic]) => topic), space);
}

/** A file that was another pupil's is opened now that the page is theirs. */
export function finishOpening() {
  if (!carried.lessons || carried.lessons.version !== course.course.summary?.version) return;
  course.putInPlace(carried.lessons.codes);
  delete carried.lessons;
}

/**
 * A lesson that the file has not started keeps what it has here.
 * @param {Fox} fox
 * @param {string | Promise<string>} text
 * @param {string} file its name
 * @returns {Promise<(string | null)[]>} sentences for the fox
 */
export async function open(fox, text, file) {
  const [asked, source] = [course.course, await text];
  const codes = await errand(fox, "lessons.split", { exercise: asked.exercise, source });
  const name = tidy(await errand(fox, "lessons.author_of", { source }));
  if (asked !== course.course) throw new Refused(MOVED_ON);
  const along = { lessons: { codes, version: asked.summary?.version } };
  if (!(await belongsHere({ file, name, replaces: (space) => replacedBy(codes, space), along }))) throw new Refused(CANCELLED);
  if (asked !== course.course) throw new Refused(MOVED_ON);
  if (name && !nameOf() && !pupilCalled(name)) setName(name);
  const opened = course.putInPlace(codes);
  return [
    `It has code for ${opened} of the lessons here. The others are as you left them.`,
    "In each lesson, Undo brings back what was there before.",
    await totalOnceSettled(fox),
  ];
}
