// Runs the learner's program in Python, under a watchdog and the Stop button.

import { byId } from "../dom.js";
import { Broken, Refused, Stopped } from "../errors.js";
import * as python from "../python.js";
import { askToKeep } from "../records.js";

// Python counts loops and calls itself. This is for what it cannot count: sum(range(10**14)).
const WATCHDOG_MS = 8000;

/** The program got "stuck", or Python "died" of it. */
export class Killed extends Refused {
  constructor(death, message) {
    super(message);
    this.death = death;
  }
}

/** One job at a time. `id` is that of the bar that `progress` in workbench-parts.html makes. */
export class Jobs {
  #bar;
  #job = null; // while its `holdsWorker` is set, ending the job ends the worker

  constructor(id) {
    this.#bar = byId(id);
  }

  get isWorking() {
    return this.#job !== null;
  }

  /** The job's promise rejects with Stopped. */
  stop() {
    if (this.#job?.holdsWorker) python.stop(this.#job.game);
    clearTimeout(this.#job?.watchdog);
    this.#job = null;
    this.#bar.hidden = true;
  }

  /**
   * Call "GAME.FUNCTION" of the bridge, in place of any job that is running. Each report rewinds
   * the watchdog, and one that is a number moves the bar. `first()` may load more than the game.
   */
  async work(name, parameters, { onReport = () => {}, patience = WATCHDOG_MS, first } = {}) {
    this.stop();
    const job = (this.#job = { game: name.split(".")[0], patience, holdsWorker: false });
    try {
      await (first?.() ?? python.call(job.game)); // loading must not count as the program's time
      if (this.#job !== job) throw new Stopped();
      job.holdsWorker = true;
      this.#rewindWatchdog(job);
      const result = await python.callApart(name, parameters, (report) => {
        if (typeof report === "number") Object.assign(this.#bar, { value: report, hidden: false });
        this.#rewindWatchdog(job);
        onReport(report);
      });
      job.holdsWorker = false;
      askToKeep();
      return result;
    } catch (error) {
      const died = error instanceof Broken && job.holdsWorker;
      job.holdsWorker = false;
      if (job.stuck) throw new Killed("stuck", this.#bar.dataset.stuck);
      throw died ? new Killed("died", this.#bar.dataset.died) : error;
    } finally {
      if (this.#job === job) this.stop();
    }
  }

  #rewindWatchdog(job) {
    clearTimeout(job.watchdog);
    job.watchdog = setTimeout(() => {
      job.stuck = true;
      this.stop();
    }, job.patience);
  }
}
