// Check of the whole course.py, which sets the ticks.

import { Stopped } from "../errors.js";
import { check } from "../workbench/check.js";
import { Jobs } from "../workbench/jobs.js";
import * as course from "./lessons.js";

const unattended = new Jobs("course-checking"); // no lesson owns it, so leaving one does not end it
/** @type {Promise<string> | null} */
let settling = null;

/**
 * The command line's result for the file that Download gives.
 * @param {Jobs} jobs
 */
export async function marked(jobs) {
  const [about, opened] = [course.course, course.filesOpened()];
  const asked = { ...course.work(), earlier: course.versionsBehindTicks() };
  const result = await check(jobs, { exercise: about.exercise, ...asked });
  if (about !== course.course) throw new Stopped(); // another assignment is open now
  course.recordCheck({ ...asked, opened }, result);
  return result;
}

/** @returns {Promise<string>} the total */
async function markedUntilSettled() {
  for (;;) {
    try {
      const { total, undecided } = await marked(unattended);
      if (undecided || course.areTicksSettled()) return total;
    } catch (error) {
      // Stop in a lesson ends the one Python, and with it whatever else that was doing.
      if (!(error instanceof Stopped)) throw error;
    }
  }
}

/** Bring the ticks up to date with work that was opened, or saved by an earlier release. */
export function settleTicks() {
  if (course.areTicksSettled()) return settling;
  return (settling ??= markedUntilSettled().finally(() => (settling = null)));
}
