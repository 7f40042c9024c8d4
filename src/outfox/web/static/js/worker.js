// Runs Pyodide, and answers each request with a function of outfox.web.bridge.

import createPyodideModule from "../vendor/pyodide.asm.js";
import { loadPyodide } from "../vendor/pyodide.js";

const LIBRARY = "/outfox";
const WASM_PAGE_BYTES = 65536;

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

async function start() {
  const indexURL = new URL("../vendor/", import.meta.url).href;
  const [pyodide, archive] = await Promise.all([
    Promise.race([loadPyodide({ indexURL, createPyodideModule }), wasmFailure]),
    fetch(new URL("../outfox.zip", import.meta.url)).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(archive, "zip", { extractDir: LIBRARY });
  pyodide.runPython(`import sys; sys.path.insert(0, "${LIBRARY}"); sys.dont_write_bytecode = True`);
  return {
    pyodide,
    bridge: pyodide.pyimport("outfox.web.bridge"),
    limits: pyodide.pyimport("outfox.limits"),
  };
}

/** A file that has gone since it was chosen is left out, and Python says that it is missing. */
async function copyIn(disk, path, blob) {
  if (disk.analyzePath(path).exists) return;
  const bytes = await blob.arrayBuffer().catch(() => null);
  disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  if (bytes) disk.writeFile(path, new Uint8Array(bytes));
}

async function answer({ id, name, parameters, files }) {
  try {
    const { pyodide, bridge, limits } = await started;
    mostMemory = name.startsWith("robot.") ? limits.PROGRAM_MEMORY_BYTES : Infinity;
    for (const [path, file] of files) {
      // One byte past the largest limit is enough for Python to refuse a file.
      await copyIn(pyodide.FS, path, file.slice(0, limits.WORD_LIST_BYTES + 1));
    }
    const report = (progress) => postMessage({ id, progress });
    postMessage({ id, ...JSON.parse(bridge.answer(name, parameters, report)) });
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
