// Inside the sandbox: a Python that runs one job. It can fetch nothing, so sandbox.js
// joins this file and those that it needs into one script, and sends all else by message.

import { callDeeply, limitStack, memory } from "../limits.js";

/** @typedef {import("../limits.js").Pyodide} Pyodide */
/** @typedef {import("./sandbox.js").Kit & {compiled: WebAssembly.Module}} Kit */

const MOST_FILE_BYTES = 128e6;
const MOST_REPORTED = 64e6; // characters from one job
const PULSE_MS = 500;
const SET_UP = `
import sys
sys.path[:] = ["/outfox", *filter(None, sys.path)]
sys.dont_write_bytecode = True
from outfox import limits
from outfox.marking.sandbox import inside`;

/**
 * @param {Kit} kit
 * @param {(options: object) => Promise<Pyodide>} loadPyodide
 */
async function startPython({ compiled, library, lockFile, files, snapshot }, loadPyodide) {
  const real = { fetch };
  // Pyodide asks for two files, and gets its WebAssembly from the second of these.
  globalThis.fetch = async () => new Response(library);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: compiled,
    instance: await WebAssembly.instantiate(compiled, imports),
  });
  const pyodide = await loadPyodide({
    indexURL: "file:///",
    lockFileContents: lockFile,
    env: { PYTHONHASHSEED: "0" },
    stdout: () => {},
    stderr: () => {},
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
  });
  Object.assign(globalThis, real);
  for (const [path, bytes] of files) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes, { canOwn: true });
  }
  pyodide.FS.mkdir("/work");
  return pyodide;
}

/**
 * Files lie outside Python's memory, so they need a limit of their own.
 * @param {Pyodide} pyodide
 */
function limitFiles({ FS, ERRNO_CODES }) {
  const { MEMFS } = FS.filesystems;
  /** @type {Set<{contents: Uint8Array}>} */
  const written = new Set();
  let used = 0;
  for (const name of ["expandFileStorage", "resizeFileStorage"]) {
    const resize = MEMFS[name];
    MEMFS[name] = (/** @type {{contents: Uint8Array}} */ file, /** @type {number} */ size) => {
      const old = written.has(file) ? file.contents.length : 0;
      if (used - old + size > MOST_FILE_BYTES) {
        memory.ranOut = true;
        throw new FS.ErrnoError(ERRNO_CODES.ENOSPC);
      }
      resize(file, size);
      written.add(file);
      used += file.contents.length - old;
    };
  }
}

/**
 * @param {Pyodide} pyodide
 * @param {string} task
 * @param {() => void} pulse  says that another run of the program is starting
 */
async function runJob(pyodide, task, pulse) {
  /** @type {string[]} */
  const messages = [];
  let [room, lastPulse] = [MOST_REPORTED, -Infinity];
  const host = {
    seal() {},
    send(/** @type {string} */ message) {
      if ((room -= message.length + 100) > 0) messages.push(message);
    },
    refuel() {
      if (performance.now() - lastPulse < PULSE_MS) return;
      lastPulse = performance.now();
      pulse();
    },
  };
  memory.most = pyodide.globals.get("limits").PROGRAM_MEMORY_BYTES;
  limitFiles(pyodide);
  const returned = await callDeeply(pyodide.globals.get("inside").run, host, task);
  if (memory.ranOut || room <= 0) throw new Error("there was no room");
  return { messages, returned };
}

/**
 * @param {Pyodide} pyodide
 * @param {string[]} jobs
 */
async function makeSnapshot(pyodide, jobs) {
  pyodide.runPython(`${SET_UP}\nfor job in ${JSON.stringify(jobs)}: inside.load(None, job)`);
  await limitStack(pyodide);
  return { snapshot: pyodide.makeMemorySnapshot() };
}

/**
 * Says that Python has started, and then obeys one order: a task, or the jobs for a snapshot.
 * @param {Kit} kit
 * @param {MessagePort} port
 * @param {(options: object) => Promise<Pyodide>} loadPyodide
 */
export async function serve(kit, port, loadPyodide) {
  try {
    const pyodide = await startPython(kit, loadPyodide);
    port.postMessage({});
    const { data } = await new Promise((resolve) => (port.onmessage = resolve));
    const pulse = () => port.postMessage("pulse");
    port.postMessage(
      await (kit.snapshot ? runJob(pyodide, data, pulse) : makeSnapshot(pyodide, data)),
    );
  } catch (error) {
    port.postMessage({ broken: String(error) });
  }
}
