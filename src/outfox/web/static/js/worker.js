// Runs Pyodide, and answers each request with a function of outfox.web.bridge.

import createPyodideModule from "../vendor/pyodide.asm.js";
import { loadPyodide } from "../vendor/pyodide.js";
import { callDeeply, isSpent, limitStack, memory, thenRollBack } from "./limits.js";

const LIBRARY = "/outfox";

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

/** Marking parses students' programs, however deep, and names files to send with its reply. */
async function answerWithFiles(pyodide, ask, name, parameters) {
  await limitStack(pyodide);
  const reply = JSON.parse(await callDeeply(ask, name, parameters, null));
  const returned = (reply.value?.returns ?? []).map((path) => [path, pyodide.FS.readFile(path)]);
  return { ...reply, returned };
}

async function answer({ id, name, parameters, files, apart, isMarker }) {
  try {
    const { pyodide, ask, loaded, load, limits } = await started;
    await fetchModule(pyodide, name);
    memory.most = apart ? limits.PROGRAM_MEMORY_BYTES : Infinity;
    for (const [path, file] of files) {
      // One byte past the largest limit is enough for Python to refuse a file.
      await copyIn(pyodide.FS, path, isMarker ? file : file.slice(0, limits.WORD_LIST_BYTES + 1));
    }
    const report = (progress) => postMessage({ id, progress });
    if (isMarker) return postMessage(await answerWithFiles(pyodide, ask, name, parameters));
    if (!apart) return postMessage({ id, ...JSON.parse(ask(name, parameters, report)) });
    await limitStack(pyodide);
    const [reply, modules] = await thenRollBack(pyodide, async () => [
      JSON.parse(await callDeeply(ask, name, parameters, report)),
      loaded(),
    ]);
    const spent = isSpent(pyodide);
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
