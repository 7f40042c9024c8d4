// Runs the learner's program in Python, under a watchdog and the Stop button.

import { byId } from "../dom.js";
import { Broken, Refused, Stopped } from "../errors.js";
import * as python from "../python.js";

// Python counts loops and calls itself. This is for what it cannot count: sum(range(10**14)).
const WATCHDOG_MS = 8000;

const bar = byId("robot-progress");
let job = null; // while its `holdsWorker` is set, ending the job ends the worker

export const isWorking = () => job !== null;

export function stopWork() {
  if (job?.holdsWorker) python.stop();
  clearTimeout(job?.watchdog);
  job = null;
  bar.hidden = true;
}

function rewindWatchdog(watched) {
  clearTimeout(watched.watchdog);
  watched.watchdog = setTimeout(() => {
    watched.stuck = true;
    stopWork();
  }, WATCHDOG_MS);
}

/** Call a function of the bridge that runs the program, in place of any that is running. */
export async function work(name, parameters) {
  stopWork();
  const mine = (job = { holdsWorker: false, stuck: false, watchdog: null });
  try {
    // This also waits for Python to load, which must not count as the program's time.
    const spoilsWorker = await python.call("robot.may_change_modules", {
      source: parameters.source,
    });
    if (job !== mine) throw new Stopped();
    mine.holdsWorker = true;
    rewindWatchdog(mine);
    const result = await python.call(`robot.${name}`, parameters, (fraction) => {
      Object.assign(bar, { value: fraction, hidden: false });
      rewindWatchdog(mine);
    });
    mine.holdsWorker = spoilsWorker;
    return result;
  } catch (error) {
    if (error instanceof Refused) mine.holdsWorker = false;
    if (mine.stuck) throw new Refused(bar.dataset.stuck);
    throw error instanceof Broken && mine.holdsWorker ? new Refused(bar.dataset.died) : error;
  } finally {
    if (job === mine) stopWork();
  }
}
