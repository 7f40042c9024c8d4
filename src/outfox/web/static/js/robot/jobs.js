// Runs the learner's program in Python, under a watchdog and the Stop button.

import { byId } from "../dom.js";
import { Broken, Refused, Stopped } from "../errors.js";
import * as python from "../python.js";

// Python counts loops and calls itself. This is for what it cannot count: sum(range(10**14)).
const WATCHDOG_MS = 8000;

const bar = byId("robot-progress");
let job = null;

export const isWorking = () => job !== null;

export function stopWork() {
  if (job?.started) python.stop();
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
  const mine = (job = { started: false, stuck: false, watchdog: null });
  try {
    await python.call("robot"); // the time that Python takes to load is not the program's
    if (job !== mine) throw new Stopped();
    mine.started = true;
    rewindWatchdog(mine);
    const result = await python.call(`robot.${name}`, parameters, (fraction) => {
      Object.assign(bar, { value: fraction, hidden: false });
      rewindWatchdog(mine);
    });
    mine.started = false;
    return result;
  } catch (error) {
    if (error instanceof Refused) mine.started = false;
    if (mine.stuck) throw new Refused(bar.dataset.stuck);
    throw error instanceof Broken && mine.started ? new Refused(bar.dataset.died) : error;
  } finally {
    // After any other failure the worker is ended too: the program may have damaged outfox itself.
    if (job === mine) stopWork();
  }
}
