// The files that a teacher has dropped or chosen, each with its path.

import { Refused } from "../errors.js";

/** @typedef {File | {path: string, file: File}} Dropped */

// As for a class's zip in limits.py. Python must hold them all in memory.
const MOST_FILES = 20_000;
const MOST_MEGABYTES = 256;
const TOO_MANY = `These are too many files. The limit is ${MOST_FILES.toLocaleString("en")}.`;

/**
 * Call this at once in the `drop` event, since the browser then takes the files away.
 * @param {DataTransfer} transfer
 * @returns {Promise<Dropped[]>}
 */
export async function dropped(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((each) => each?.isDirectory)) return [...transfer.files];
  const files = [];
  for (const entry of entries) {
    if (entry?.isFile) {
      /** @type {File} */
      const file = await new Promise((...ends) =>
        /** @type {FileSystemFileEntry} */ (entry).file(...ends),
      );
      files.push({ path: entry.fullPath, file });
    } else if (entry) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const readSome = () => new Promise((...ends) => reader.readEntries(...ends));
      for (let some; (some = await readSome()).length; ) entries.push(...some);
    }
    if (files.length > MOST_FILES) throw new Refused(TOO_MANY);
  }
  return files;
}

/**
 * Two files of one name are both kept, the second as a browser would save it: "house(1).py".
 * @param {string} folder
 * @param {Iterable<Dropped>} given
 * @returns {Promise<[string, Blob][]>}
 */
export async function placedIn(folder, given) {
  const files = [...given].map((each) =>
    each instanceof File ? { path: each.webkitRelativePath || each.name, file: each } : each,
  );
  if (files.length > MOST_FILES) throw new Refused(TOO_MANY);
  if (files.reduce((sum, { file }) => sum + file.size, 0) > MOST_MEGABYTES * 2 ** 20) {
    throw new Refused(`This is too large. The limit in the browser is ${MOST_MEGABYTES} MB.`);
  }
  /** @type {Map<string, Blob>} */
  const placed = new Map();
  for (const { path, file } of files) {
    const wanted = [folder, ...path.split("/").filter((part) => !/^\.{0,2}$/.test(part))].join("/");
    let free = wanted;
    for (let n = 1; placed.has(free); n++) free = wanted.replace(/(\.[^./]*)?$/, `(${n})$1`);
    // Read now: a file that has gone must not pass for a student who handed nothing in.
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Refused(`${file.name}: This cannot be read. Choose it again.`);
    });
    placed.set(free, new Blob([bytes]));
  }
  return [...placed];
}
