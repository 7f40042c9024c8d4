// The teacher's Python, which reads downloads and judges. It runs no program, and no pupil's Run
// shares it. Each call works on a class's files as they are stored, and stores what it changes.

import { Broken, Refused } from "../errors.js";
import { Patience } from "./patience.js";
import * as shelf from "./shelf.js";

/** @typedef {[string, Blob][]} Incoming  each with its path */

const ROOT = "/class";
const GONE = "This class is no longer in this browser. It may have been removed in another tab.";

/** @type {Worker | null} */
let worker = null;
/** @type {{id: string, revision?: number} | null} whose files the worker has */
let laidOut = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {string} name  of a function in outfox.web.bridge.marking
 * @param {object} parameters
 * @param {Incoming} files
 * @param {number} seconds
 * @returns {Promise<{value: any, returned: shelf.Files}>}
 */
function callPython(name, parameters, files = [], seconds = Infinity) {
  const python = (worker ??= new Worker(new URL("../worker.js", import.meta.url), {
    type: "module",
  }));
  return new Promise((resolve, reject) => {
    /** @param {Error} error */
    const fail = (error) => {
      patience.cancel();
      python.terminate();
      worker = laidOut = null;
      reject(error);
    };
    const patience = new Patience(seconds, () => fail(new Broken("it took too long")));
    python.onerror = ({ message }) => fail(new Broken(message ?? "it did not load"));
    python.onmessage = ({ data }) => {
      if (!("value" in data)) return fail(new Broken(data.broken ?? data.fault ?? data.refused));
      patience.cancel();
      resolve(data);
    };
    const json = JSON.stringify(parameters);
    python.postMessage({ name: `marking.${name}`, parameters: json, files, isMarker: true });
  });
}

/**
 * @template T
 * @param {() => Promise<T>} action
 */
function inTurn(action) {
  const result = queue.then(action);
  queue = result.catch(() => {});
  return result;
}

export const sandboxFiles = () =>
  inTurn(async () => (await callPython("sandbox_files", {})).returned);

/**
 * If another tab changes the class meanwhile, the call is made again on what that has left.
 * @param {string} id
 * @param {string} name
 * @param {object} parameters
 * @param {{incoming?: Incoming, isNew?: boolean, seconds?: number}} options
 * @returns {Promise<{value: any, returned: shelf.Files}>} with the files from outside the class
 */
export function call(id, name, parameters, { incoming = [], isNew = false, seconds } = {}) {
  return inTurn(async () => {
    for (;;) {
      const from = await layOut(id, isNew);
      laidOut = null; // until what Python does is known to be stored
      const reply = await callPython(name, { root: ROOT, ...parameters }, incoming, seconds);
      const { value, refusal, summary, removed } = reply.value;
      const written = reply.returned.filter(([path]) => path.startsWith(`${ROOT}/`));
      const isChanged = written.length || removed.length;
      if (refusal) {
        if (!isChanged) laidOut = { id, revision: from };
        throw Object.assign(new Refused(refusal.message), { choice: refusal.choice });
      }
      const revision = isChanged ? await shelf.change(id, from, { summary, written, removed }) : from;
      if (revision === null) continue;
      laidOut = { id, revision };
      return { value, returned: reply.returned.filter((file) => !written.includes(file)) };
    }
  });
}

/**
 * Give the worker the class's files, unless it has them. Returns their revision.
 * @param {string} id
 * @param {boolean} isNew
 */
async function layOut(id, isNew) {
  const { revision, files } = await shelf.read(id, laidOut?.id === id ? laidOut.revision : 0);
  if (!revision && !isNew) throw new Refused(GONE);
  if (files) {
    laidOut = null;
    await callPython("forget", { root: ROOT });
    /** @type {Incoming} */
    const blobs = files.map(([path, bytes]) => [path, new Blob([/** @type {BlobPart} */ (bytes)])]);
    await callPython("", {}, blobs);
  }
  return revision;
}
