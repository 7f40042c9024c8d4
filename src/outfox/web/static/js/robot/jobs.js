// Runs the learner's program in Python, under a watchdog and the Stop button.

import { byId } from "../dom.js";
import { Broken, Refused, Stopped } from "../errors.js";
import * as python from "../python.js";

// Python counts loops and calls itself. This is for what it cannot count: sum(range(10**14)).
const WATCHDOG_MS = 8000;
const STUCK =
  "The program was taking too long, so it was stopped. Look for an endless loop, " +
  "a calculation with huge numbers, or a wait for something that never comes.";

const bar = byId("robot-progress");
let job = null;

export const isWorking = () => job !== null;

export function stopWork() {
  if (job) python.stop();
  job = null;
  bar.hidden = true;
}

/** Call a function of the bridge that runs the program, in place of any that is running. */
export async function work(name, parameters) {
  stopWork();
  const ticket = (job = {});
  let watchdog;
  const rewind = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      ticket.stuck = true;
      stopWork();
    }, WATCHDOG_MS);
  };
  const onProgress = (fraction) => {
    Object.assign(bar, { value: fraction, hidden: false });
    rewind();
  };
  try {
    await python.call("robot"); // the time that Python takes to load is not the program's
    rewind();
    return await python.call(`robot.${name}`, parameters, onProgress);
  } catch (error) {
    if (error instanceof Stopped && ticket.stuck) throw new Refused(STUCK);
    if (error instanceof Broken && watchdog) throw new Refused("The program made Python itself shut down or crash.");
    throw error;
  } finally {
    clearTimeout(watchdog);
    if (job === ticket) [job, bar.hidden] = [null, true];
  }
}
