// Checks a program. One that hangs or crashes Python keeps the points that it had earned by then.

import * as python from "../python.js";
import { Killed } from "./jobs.js";

// Four times the command line's watchdog, since Python is slower here.
const PATIENCE_MS = 16_000;
const MOST_KILLS = 3;

/**
 * The work is a `source` and its `own` files, or the `codes` of the course's lessons, and their wins.
 * A `task` is another function of the bridge that checks programs, such as "exercises.find".
 * `onKill(error)` hears that the check has to start again. The result is for `resultView`.
 */
export async function check(jobs, { exercise, task = "", ...work }, onKill = () => {}) {
  const lost = [];
  for (;;) {
    let latest = null;
    const onReport = (news) => {
      if (typeof news === "number") return;
      const { job, message } = JSON.parse(news);
      if (latest?.job !== job) latest = { job, messages: [] };
      if (message) latest.messages.push(message);
    };
    try {
      return await jobs.work(
        task || (work.codes ? "course_check.check" : "exercises.check"),
        { exercise, ...work, lost, report: true },
        { onReport, patience: PATIENCE_MS, first: () => prepare(exercise) },
      );
    } catch (error) {
      if (!(error instanceof Killed && latest) || lost.length === MOST_KILLS) throw error;
      lost.push({ ...latest, death: error.death });
      onKill(error);
    }
  }
}

export const prepare = (exercise) => python.call("exercises.prepare", { exercise });
