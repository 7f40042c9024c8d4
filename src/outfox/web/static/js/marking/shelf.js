// Keeps the teacher's classes in IndexedDB, apart from every pupil's work.
// A change is stored whole or not at all, and only onto the revision that it was made from.

import { Refused } from "../errors.js";

/**
 * @typedef {object} Summary
 * @property {string} name
 * @property {string} title
 * @property {number} students
 * @property {number} waiting
 * @property {boolean} finished
 *
 * @typedef {Summary & {id: string, revision: number, changed: number}} Entry
 * @typedef {[string, Uint8Array][]} Files  each with its path
 */

const NO_STORAGE =
  "This browser would not keep the marks: its storage is full or switched off. " +
  "Make room, or use a window that is not private. The marks that it had are kept.";

// Several sites can share a host, each under its own path.
const NAME = `outfox marks ${location.pathname.replace(/index\.html$/, "")}`;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Resolves once the transaction is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(classes: IDBObjectStore, files: IDBObjectStore) => Promise<T>} action
 */
async function transact(mode, action) {
  /** @type {IDBDatabase | undefined} */
  let database;
  /** @type {IDBTransaction | undefined} */
  let transaction;
  try {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("classes", { keyPath: "id" });
      opening.result.createObjectStore("files"); // by [id, path]
    };
    database = await resultOf(opening);
    const open = database.transaction(["classes", "files"], mode, { durability: "strict" });
    transaction = open;
    const [result] = await Promise.all([
      action(open.objectStore("classes"), open.objectStore("files")),
      new Promise((resolve, reject) => Object.assign(open, { oncomplete: resolve, onabort: reject })),
    ]);
    return result;
  } catch (cause) {
    try {
      transaction?.abort();
    } catch {
      // It has aborted by itself.
    }
    throw new Refused(NO_STORAGE, { cause });
  } finally {
    database?.close();
  }
}

/** @param {string} id */
const filesOf = (id) => IDBKeyRange.bound([id], [id, []]);

/** @returns {Promise<Entry[]>} */
export const entries = () => transact("readonly", (classes) => resultOf(classes.getAll()));

/**
 * A class, with its files unless the caller has that revision already.
 * @param {string} id
 * @param {number | undefined} known
 * @returns {Promise<{revision?: number, files: Files | null}>}
 */
export const read = (id, known) =>
  transact("readonly", async (classes, files) => {
    const revision = (await resultOf(classes.get(id)))?.revision;
    if (revision && revision === known) return { revision, files: null };
    const keys = /** @type {string[][]} */ (await resultOf(files.getAllKeys(filesOf(id))));
    const contents = await resultOf(files.getAll(filesOf(id)));
    return { revision, files: keys.map(([, path], n) => [path, contents[n]]) };
  });

/**
 * Gives the new revision, or null if another tab has changed or removed the class meanwhile.
 * @param {string} id
 * @param {number | undefined} from  a revision, unless the class is new
 * @param {{summary: Summary, written: Files, removed: string[]}} changes
 */
export const change = (id, from, { summary, written, removed }) =>
  transact("readwrite", async (classes, files) => {
    if ((await resultOf(classes.get(id)))?.revision !== from) return null;
    const revision = (from ?? 0) + 1;
    for (const path of removed) files.delete([id, path]);
    for (const [path, bytes] of written) files.put(bytes, [id, path]);
    classes.put({ ...summary, id, revision, changed: Date.now() });
    return revision;
  });

/** @param {string} id */
export const remove = (id) =>
  transact("readwrite", async (classes, files) => {
    files.delete(filesOf(id));
    classes.delete(id);
  });
