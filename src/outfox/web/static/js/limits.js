// Holds a program in Pyodide to limits that the command line gets from a child process.

/** @typedef {any} Pyodide  which has no types here, and whose private parts these need */

const WASM_PAGE_BYTES = 65536;
const MOST_BYTES_KEPT = 200e6;
const SAFE_SHARE = 0.8; // of the stack, since frames differ in size
const ENDLESS_RECURSION = `
import functools, sys
sys.setrecursionlimit(10_000)
dive = functools.cache(lambda: dive())
try: dive()
except RecursionError: pass`;

// Where the browser has them, such a call gets a stack of its own, twice the size of a worker's.
const promising = /** @type {any} */ (WebAssembly).promising;

/** `ranOut` says that the computer, and not the limit, has refused some memory. */
export const memory = { most: Infinity, ranOut: false };

// A page has no other way to limit memory. Python takes a refusal to grow as a MemoryError.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > memory.most) {
    throw new RangeError("over the limit");
  }
  try {
    return grow.call(this, pages);
  } catch (error) {
    memory.ranOut = true;
    throw error;
  }
};

/**
 * Memory never shrinks, so a worker that has taken much is replaced.
 * @param {Pyodide} pyodide
 */
export const isSpent = (pyodide) => pyodide._module.HEAPU8.length > MOST_BYTES_KEPT;

let before = new Uint8Array();

/**
 * Do something, and then put back every byte of Python's memory. That is what a child process is
 * to the command line: a slip such as `random.randint = 6` cannot reach the next run.
 * @template T
 * @param {Pyodide} pyodide
 * @param {() => Promise<T>} action  must return plain data, since no Python object of its is left
 */
export async function thenRollBack({ _module: wasm, FS: disk }, action) {
  if (before.length !== wasm.HEAPU8.length) before = new Uint8Array(wasm.HEAPU8.length);
  before.set(wasm.HEAPU8);
  const [folder, streams] = [disk.cwd(), new Set(disk.streams)];
  const result = await action();
  wasm.HEAPU8.set(before);
  disk.chdir(folder);
  for (const stream of disk.streams) if (stream && !streams.has(stream)) disk.close(stream);
  return result;
}

/**
 * Call a function of Python's on the stack that `limitStack` has measured.
 * @param {any} callable
 * @param {unknown[]} values
 */
export const callDeeply = (callable, ...values) =>
  promising ? callable.callPromising(...values) : callable(...values);

let stackIsLimited = false;

/**
 * Python raises RecursionError when its own stack runs low. The browser's runs out far sooner,
 * and that ends Python. So find out when it does, and tell Python that it has less than that.
 * @param {Pyodide} pyodide
 */
export async function limitStack(pyodide) {
  if (stackIsLimited) return;
  const wasm = pyodide._module;
  const top = wasm.stackSave();
  const size = await thenRollBack(pyodide, async () => {
    const run = wasm._PyRun_SimpleString;
    try {
      await (promising ? promising(run) : run)(wasm.stringToNewUTF8(ENDLESS_RECURSION));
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
