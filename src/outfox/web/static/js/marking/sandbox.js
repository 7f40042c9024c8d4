// Runs one student's program where it can reach nothing: in a worker of a sandboxed frame.
// The frame's origin is its own, so it shares no storage or channel with the page or with another
// student. Its policy, which the worker inherits, allows no connection and no other script.

import { Broken, Stopped } from "../errors.js";
import { Patience } from "./patience.js";

/**
 * @typedef {object} Kit  all that a sandbox is given
 * @property {string} frame
 * @property {string} script
 * @property {ArrayBuffer} wasm
 * @property {ArrayBuffer} library  Python's standard library
 * @property {string} lockFile
 * @property {[string, Uint8Array][]} files  outfox's own Python
 * @property {Uint8Array} [snapshot]  of a Python that has done its imports, and met no program
 *
 * @typedef {{id: string, name: string, task: string}} Job
 * @typedef {{id: string, messages: string[], returned: string} | {stop: "clock" | "crash"}} Ending
 */

// The frame has the page's policy too, which narrows its inline scripts to frame.js.
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
const REPLAY_JOB = "outfox.exercises.finding.replay_job:run";
const START_SECONDS = 300;
const RUNS_IN_A_JOB = 20; // how many slow ones it may last, as in `grade`
const MOST_PULSES = 10_000; // a program that has found the port must not flood the page

/** @param {string} path */
async function fetched(path) {
  const response = await fetch(new URL(path, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Broken(`${path.split("/").at(-1)} did not load`);
  return response;
}

/** @param {string} path */
const textOf = async (path) => (await fetched(path)).text();

/** One classic script, since not every browser starts a module in a worker with no origin. */
async function workerScript() {
  const paths = ["../../vendor/pyodide.asm.js", "../../vendor/pyodide.js", "../limits.js", "guest.js"];
  const [runtime, loader, ...ours] = await Promise.all(paths.map(textOf));
  return `"use strict";
    onmessage = async ({ data: kit, ports: [port] }) => {
      const createPyodideModule = (() => {
        ${runtime.replaceAll("import.meta.url", '"file:///"').replace("export default", "return ")}
      })();
      const load = await (async () => {
        ${loader.replace(/export\{(\w+) as loadPyodide.*/, "return $1;")}
      })();
      ${ours.join("\n").replace(/^import \{.*|^export /gm, "")}
      serve(kit, port, (options) => load({ ...options, createPyodideModule }));
    };`;
}

/**
 * @param {[string, Uint8Array][]} files
 * @param {string} job  the name of the exercise's probe
 * @param {AbortSignal} signal
 * @returns {Promise<Kit>}
 */
export async function makeKit(files, job, signal) {
  const [frame, script, lockFile, wasm, library] = await Promise.all([
    textOf("frame.js"),
    workerScript(),
    textOf("../../vendor/pyodide-lock.json"),
    fetched("../../vendor/pyodide.asm.wasm").then((each) => each.arrayBuffer()),
    fetched("../../vendor/python_stdlib.zip").then((each) => each.arrayBuffer()),
  ]);
  const kit = { frame, script, lockFile, wasm, library, files };
  const sandbox = new Sandbox(kit, signal);
  try {
    return { ...kit, snapshot: await sandbox.snapshot([job, REPLAY_JOB]) };
  } finally {
    sandbox.close();
  }
}

/** One student's frame. Each job has a fresh worker in it. */
export class Sandbox {
  #kit;
  #signal;
  #frame = document.createElement("iframe");
  #loaded;
  #hasKit = false;

  /**
   * @param {Kit} kit
   * @param {AbortSignal} signal
   */
  constructor(kit, signal) {
    this.#kit = kit;
    this.#signal = signal;
    this.#frame.setAttribute("sandbox", "allow-scripts");
    this.#frame.hidden = true;
    const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
    this.#frame.srcdoc = `<!doctype html>${policy}<script>${kit.frame}</script>`;
    this.#loaded = new Promise((resolve) => (this.#frame.onload = resolve));
    document.body.append(this.#frame);
  }

  /**
   * @param {string[]} jobs
   * @returns {Promise<Uint8Array>}
   */
  async snapshot(jobs) {
    const port = await this.#freshWorker();
    port.postMessage(jobs);
    return (await this.#startedOrBroken(port)).snapshot;
  }

  /**
   * @param {Job} job
   * @param {number} seconds  for each run of the program
   * @returns {Promise<Ending>}
   */
  async run({ id, task }, seconds) {
    const port = await this.#freshWorker();
    port.postMessage(task);
    const reply = await this.#reply(port, seconds).finally(() => port.close());
    if (!reply) return { stop: "clock" };
    // The program shares the worker, so the reply may be anything.
    const { messages, returned } = reply;
    const texts = Array.isArray(messages) ? [returned, ...messages] : [null];
    if (texts.some((each) => typeof each !== "string")) return { stop: "crash" };
    return { id, messages, returned: returned.slice(0, 1000) };
  }

  close() {
    this.#frame.remove();
  }

  async #freshWorker() {
    await this.#loaded;
    const { port1, port2 } = new MessageChannel();
    this.#frame.contentWindow?.postMessage(this.#hasKit ? null : this.#kit, "*", [port2]);
    this.#hasKit = true;
    await this.#startedOrBroken(port1);
    return port1;
  }

  /**
   * This worker has met no program, so a failure is the browser's, and stops the marking.
   * @param {MessagePort} port
   */
  async #startedOrBroken(port) {
    const reply = await this.#reply(port, START_SECONDS);
    if (!reply || reply.broken) throw new Broken(reply?.broken ?? "the sandbox did not start");
    return reply;
  }

  /**
   * @param {MessagePort} port
   * @param {number} seconds
   * @returns {Promise<any>} null if the time ran out
   */
  #reply(port, seconds) {
    const ended = new AbortController();
    return new Promise((resolve, reject) => {
      const stop = () => reject(new Stopped());
      if (this.#signal.aborted) stop();
      this.#signal.addEventListener("abort", stop, { signal: ended.signal });
      const run = new Patience(seconds, () => resolve(null));
      const whole = new Patience(seconds * RUNS_IN_A_JOB, () => resolve(null));
      ended.signal.onabort = () => [run, whole].forEach((each) => each.cancel());
      let pulses = 0;
      port.onmessage = ({ data }) =>
        data === "pulse" && pulses++ < MOST_PULSES ? run.renew() : resolve(data || {});
    }).finally(() => ended.abort());
  }
}
