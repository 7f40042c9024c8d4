// "Mark a class", for the teacher's screens. The rules are in outfox.web.bridge.marking.

import { Broken, Stopped } from "../errors.js";
import * as crashes from "./crashes.js";
import { placedIn } from "./dropping.js";
import * as marker from "./marker.js";
import { makeKit, Sandbox } from "./sandbox.js";
import * as shelf from "./shelf.js";

export { dropped } from "./dropping.js";
export { remove } from "./shelf.js";

/**
 * @typedef {Iterable<import("./dropping.js").Dropped>} Files
 *
 * @typedef {object} Request
 * @property {string} [id]  of a class that is kept
 * @property {string} [name]
 * @property {unknown} [assignment]  as Python knows it
 * @property {Files} [assignmentFiles]
 * @property {string} [assignmentFile]  which of those it is
 * @property {Files} [work]
 * @property {Files} [marks]
 * @property {File | null} [gradebook]
 * @property {string} [layout]
 * @property {string} [column]
 * @property {boolean} [replaceMarks]
 * @property {boolean} [dropAbsent]
 *
 * @typedef {{done: number, total: number, notices: any[]}} Progress
 */

const INCOMING = "/incoming";
const OUTGOING = "/outgoing";
const RUN_SECONDS = 20; // counts end nearly every endless run in a fraction of this
const JUDGE_SECONDS = 300;
const CRASH = /** @type {const} */ ({ stop: "crash" });
const AT_ONCE = Math.min(navigator.hardwareConcurrency || 2, 2); // each may take 512 MB

/** The classes that this browser keeps, the latest first. */
export async function list() {
  return (await shelf.entries()).sort((one, other) => other.changed - one.changed);
}

/**
 * Start a class or add to one, and give its id. Runs no program. A refusal changes nothing, and
 * may have a `choice` for the teacher.
 * @param {Request} request
 */
export async function add(request) {
  const id = request.id ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
  const incoming = await Promise.all([
    placedIn(`${INCOMING}/assignment`, request.assignmentFiles ?? []),
    placedIn(`${INCOMING}/work`, request.work ?? []),
    placedIn(`${INCOMING}/marks`, request.marks ?? []),
    placedIn(`${INCOMING}/gradebook`, request.gradebook ? [request.gradebook] : []),
  ]);
  const choices = {
    name: request.name || undefined,
    assignment_file: request.assignmentFile,
    layout: request.layout,
    column: request.column,
    replace_marks: request.replaceMarks,
    drop_absent: request.dropAbsent,
  };
  const parameters = { incoming: INCOMING, assignment: request.assignment ?? null, choices };
  await marker.call(id, "add", parameters, { incoming: incoming.flat(), isNew: !request.id });
  navigator.storage?.persist?.().catch(() => {});
  return id;
}

/**
 * Run the programs that have no mark yet, and give the view of the class.
 * @param {string} id
 * @param {object} options
 * @param {(progress: Progress) => void} [options.onProgress]
 * @param {AbortSignal} [options.signal]
 * @param {boolean} [options.again]  also run those that the clock or a crash has stopped
 * @param {number} [options.seconds]  that one run of a program may take
 */
export async function mark(id, { onProgress, signal, again = false, seconds = RUN_SECONDS } = {}) {
  const ending = new AbortController();
  const stopped = new Promise((_, reject) => {
    if (signal?.aborted) reject(new Stopped());
    signal?.addEventListener("abort", () => reject(new Stopped()), { signal: ending.signal });
  });
  const marking = new Marking(id, seconds, ending.signal, onProgress);
  try {
    return { id, ...(await Promise.race([stopped, marking.finish(again)])) };
  } finally {
    ending.abort();
  }
}

class Marking {
  #id;
  #seconds;
  #signal;
  #onProgress;
  /** @type {Promise<import("./sandbox.js").Kit> | undefined} */
  #kit;

  /**
   * @param {string} id
   * @param {number} seconds
   * @param {AbortSignal} signal
   * @param {(progress: Progress) => void} onProgress
   */
  constructor(id, seconds, signal, onProgress = () => {}) {
    this.#id = id;
    this.#seconds = seconds;
    this.#signal = signal;
    this.#onProgress = onProgress;
  }

  /** @param {boolean} again */
  async finish(again) {
    let step = await this.#call("advance", { again });
    while (!step.view) {
      const { unmarked, total, notices } = step;
      let done = total - unmarked.length;
      const takeTurns = async (/** @type {string[]} */ keys) => {
        for (let key; (key = keys.shift()); ) {
          await this.#markOne(key);
          if (!this.#signal.aborted) this.#onProgress({ done: ++done, total, notices });
        }
      };
      this.#onProgress({ done, total, notices });
      // Those that were running when the tab crashed go one by one, to show which did it.
      const suspects = unmarked.filter(crashes.seenBy);
      const others = unmarked.filter((/** @type {string} */ key) => !suspects.includes(key));
      await Promise.all(Array.from({ length: AT_ONCE }, () => takeTurns(others)));
      await takeTurns(suspects);
      step = await this.#call("advance", {});
    }
    return step.view;
  }

  /** @param {string} key */
  async #markOne(key) {
    /** @type {Sandbox | undefined} */
    let sandbox;
    const isCulprit = crashes.seenBy(key) >= 2;
    crashes.start(key);
    try {
      for (let job = await this.#judge(key, isCulprit ? CRASH : undefined); job; ) {
        const { name } = job;
        this.#kit ??= marker.sandboxFiles().then((files) => makeKit(files, name, this.#signal));
        sandbox ??= new Sandbox(await this.#kit, this.#signal);
        const ending = await sandbox.run(job, this.#seconds);
        if ("stop" in ending) sandbox.close();
        job = await this.#judge(key, ending);
      }
    } finally {
      sandbox?.close();
      crashes.end(key);
    }
  }

  /**
   * The next job to run, if any. A program whose reports bring the judges down costs only itself.
   * @param {string} key
   * @param {import("./sandbox.js").Ending} [ending]
   */
  async #judge(key, ending) {
    try {
      return (await this.#call("judge", { key, ending }, JUDGE_SECONDS)).job;
    } catch (error) {
      if (!(error instanceof Broken)) throw error;
      return (await this.#call("judge", { key, ending: CRASH })).job;
    }
  }

  /**
   * @param {string} name
   * @param {object} parameters
   * @param {number} [seconds]
   */
  async #call(name, parameters, seconds) {
    if (this.#signal.aborted) throw new Stopped();
    return (await marker.call(this.#id, name, parameters, { seconds })).value;
  }
}

/**
 * @param {string} id
 * @param {string} label
 */
export async function student(id, label) {
  return (await marker.call(id, "student", { label })).value;
}

/**
 * Gives the new view, once the change is stored.
 * @param {string} id
 * @param {string} label
 * @param {Record<string, string>} cells  as typed, by their column of adjustments.csv
 */
export async function adjust(id, label, cells) {
  return { id, ...(await marker.call(id, "adjust", { label, cells })).value };
}

/**
 * The folder of marks as a zip, or one of the view's `files`.
 * @param {string} id
 * @param {string} [name]
 */
export async function download(id, name) {
  const { value, returned } = await marker.call(id, "download", { target: OUTGOING, name });
  return new File([/** @type {BlobPart} */ (returned[0][1])], value.name);
}
