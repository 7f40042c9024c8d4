// Download and Open of course.py, which holds all the lessons.

import { Refused } from "../errors.js";
import { errand } from "../workbench/errands.js";
import * as course from "./lessons.js";
import { settleTicks } from "./marking.js";

/** @typedef {import("../fox.js").Fox} Fox */

const MOVED_ON = "You moved on to other lessons before it was done. Try again.";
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
 * @param {Fox} fox
 * @returns {Promise<string>}
 */
export async function textToDownload(fox) {
  const asked = course.course;
  await totalOnceSettled(fox);
  if (asked !== course.course) throw new Refused(MOVED_ON);
  return errand(fox, "lessons.join", { exercise: asked.exercise, author: course.author(), ...course.work() });
}

/**
 * A lesson that the file has not started keeps what it has here.
 * @param {Fox} fox
 * @param {string | Promise<string>} text
 * @returns {Promise<(string | null)[]>} sentences for the fox
 */
export async function open(fox, text) {
  const [asked, source] = [course.course, await text];
  const codes = await errand(fox, "lessons.split", { exercise: asked.exercise, source });
  const author = await errand(fox, "lessons.author_of", { source });
  if (asked !== course.course) throw new Refused(MOVED_ON);
  const opened = course.putInPlace(codes, author);
  return [
    `It has code for ${opened} of the lessons here. The others are as you left them.`,
    "In each lesson, Undo brings back what was there before.",
    await totalOnceSettled(fox),
  ];
}
