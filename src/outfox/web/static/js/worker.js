// Runs Pyodide, and answers each request with a function of outfox.web.bridge.

import createPyodideModule from "../vendor/pyodide.asm.js";
import { loadPyodide } from "../vendor/pyodide.js";

const LIBRARY = "/outfox";
const WASM_PAGE_BYTES = 65536;
const MOST_BYTES_KEPT = 200e6; // memory never shrinks, so a worker that has taken more is replaced

// Pyodide waits for ever if its WebAssembly fails to load, as it does from any host
// that labels the file wrongly. So label it here, and report what still goes wrong.
const instantiateStreaming = WebAssembly.instantiateStreaming;
const wasmFailure = new Promise((_, reject) => {
  WebAssembly.instantiateStreaming = async (response, imports) => {
    try {
      const headers = { "Content-Type": "application/wasm" };
      const answer = await response;
      if (!answer.ok) throw new Error(`error ${answer.status} from the site`);
      const labelled = answer.headers.get("Content-Type") === headers["Content-Type"];
      return await instantiateStreaming(
        labelled ? answer : new Response(answer.body, { headers }),
        imports,
      );
    } catch (error) {
      reject(error);
      throw error;
    }
  };
});

// A page has no other way to hold a learner's program to its memory limit.
// Python takes a refusal to grow as a MemoryError.
let mostMemory = Infinity;
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > mostMemory) {
    throw new RangeError("over the limit");
  }
  return grow.call(this, pages);
};

async function download(name) {
  const response = await fetch(new URL(`../${name}`, import.meta.url));
  if (!response.ok) throw new Error(`error ${response.status} from the site`);
  return response.arrayBuffer();
}

async function start() {
  const indexURL = new URL("../vendor/", import.meta.url).href;
  const env = { PYTHONHASHSEED: "0" }; // so that every worker goes through a set in one order
  const [pyodide, archive] = await Promise.all([
    Promise.race([loadPyodide({ indexURL, createPyodideModule, env }), wasmFailure]),
    download("outfox.zip"),
  ]);
  pyodide.unpackArchive(archive, "zip", { extractDir: LIBRARY });
  pyodide.runPython(`import sys; sys.path.insert(0, "${LIBRARY}"); sys.dont_write_bytecode = True`);
  const bridge = pyodide.pyimport("outfox.web.bridge");
  return {
    pyodide,
    ask: bridge.answer.copy(),
    loaded: bridge.loaded.copy(),
    load: bridge.load.copy(),
    limits: pyodide.pyimport("outfox.limits"),
  };
}

let before = new Uint8Array();

/**
 * Do something, and then put back every byte of Python's memory. That is what a child process is
 * to the command line: a slip such as `random.randint = 6` cannot reach the next run.
 * `action` must return plain data, since no Python object that it makes is left afterwards.
 */
async function thenRollBack({ _module: wasm, FS: disk }, action) {
  if (before.length !== wasm.HEAPU8.length) before = new Uint8Array(wasm.HEAPU8.length);
  before.set(wasm.HEAPU8);
  const [folder, streams] = [disk.cwd(), new Set(disk.streams)];
  const result = await action();
  wasm.HEAPU8.set(before);
  disk.chdir(folder);
  for (const stream of disk.streams) if (stream && !streams.has(stream)) disk.close(stream);
  return result;
}

// Where the browser has them, such a call gets a stack of its own, twice the size of a worker's.
const hasLargeStacks = "promising" in WebAssembly;
const ENDLESS_RECURSION = `
import functools, sys
sys.setrecursionlimit(10_000)
dive = functools.cache(lambda: dive())
try: dive()
except RecursionError: pass`;
const SAFE_SHARE = 0.8; // of the stack, since frames differ in size
let stackIsLimited = false;

/**
 * Python raises RecursionError when its own stack runs low. The browser's runs out far sooner,
 * and that ends Python. So find out when it does, and tell Python that it has less than that.
 */
async function limitStack(pyodide) {
  const wasm = pyodide._module;
  const top = wasm.stackSave();
  const size = await thenRollBack(pyodide, async () => {
    const run = wasm._PyRun_SimpleString;
    try {
      await (hasLargeStacks ? WebAssembly.promising(run) : run)(
        wasm.stringToNewUTF8(ENDLESS_RECURSION),
      );
      return 0;
    } catch {
      return Math.round((top - wasm.stackSave()) * SAFE_SHARE);
    } finally {
      wasm.stackRestore(top);
    }
  });
  const thread = wasm._PyThreadState_Get();
  if (size) wasm._PyUnstable_ThreadState_SetStackProtection(thread, top - size, size);
  stackIsLimited = true;
}

/** A file that has gone since it was chosen is left out, and Python says that it is missing. */
async function copyIn(disk, path, blob) {
  if (disk.analyzePath(path).exists) return;
  const bytes = await blob.arrayBuffer().catch(() => null);
  disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  if (bytes) disk.writeFile(path, new Uint8Array(bytes));
}

/** A module of the bridge that the first archive lacks is in the second, with all that it needs. */
async function fetchModule(pyodide, name) {
  const path = `${LIBRARY}/outfox/web/bridge/${name.split(".")[0]}`;
  if ([path, `${path}.py`].some((each) => pyodide.FS.analyzePath(each).exists)) return;
  pyodide.unpackArchive(await download("on-demand.zip"), "zip", { extractDir: LIBRARY });
  pyodide.pyimport("importlib").invalidate_caches();
}

async function answer({ id, name, parameters, files, apart }) {
  try {
    const { pyodide, ask, loaded, load, limits } = await started;
    await fetchModule(pyodide, name);
    mostMemory = apart ? limits.PROGRAM_MEMORY_BYTES : Infinity;
    for (const [path, file] of files) {
      // One byte past the largest limit is enough for Python to refuse a file.
      await copyIn(pyodide.FS, path, file.slice(0, limits.WORD_LIST_BYTES + 1));
    }
    const report = (progress) => postMessage({ id, progress });
    if (!apart) return postMessage({ id, ...JSON.parse(ask(name, parameters, report)) });
    if (!stackIsLimited) await limitStack(pyodide);
    const asking = hasLargeStacks ? ask.callPromising.bind(ask) : ask;
    const [reply, modules] = await thenRollBack(pyodide, async () => [
      JSON.parse(await asking(name, parameters, report)),
      loaded(),
    ]);
    const spent = pyodide._module.HEAPU8.length > MOST_BYTES_KEPT;
    postMessage({ id, spent, ...reply });
    // Our own modules are worth having back: each takes a while to compile.
    if (!spent) load(modules);
  } catch (error) {
    postMessage({
      id,
      broken: String(error?.message ?? error)
        .trim()
        .split("\n")
        .at(-1),
    });
  }
}

const started = start();
started.catch(() => {}); // each request reports the failure
let queue = Promise.resolve();
self.addEventListener("message", ({ data }) => {
  queue = queue.then(() => answer(data));
});
