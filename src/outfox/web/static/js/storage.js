// What survives a reload. `Saved` is for settings and progress, and `Work` for what a learner makes.

import * as records from "./records.js";
import { historyOf, leaving, same } from "./versions.js";

const PAUSE_MS = 2000; // typing after a pause this long is another step for Undo
const MUCH_TEXT = 40; // an edit that removes this many characters is a step of its own

const sameKind = (one, other) => one?.constructor === other.constructor;

/** A field that is missing, or is not the same kind of value as its default, reads as that. */
const withDefaults = (fields, defaults) =>
  Object.fromEntries(
    Object.entries(defaults).map(([name, usual]) => [
      name,
      sameKind(fields[name], usual) ? fields[name] : usual,
    ]),
  );

/** The share of a text that an edit removes, or 0 if that is only a few characters. */
function shareRemoved(before, after) {
  if (typeof before !== "string") return 0;
  const shorter = Math.min(before.length, after.length);
  let kept = 0;
  while (kept < shorter && before[kept] === after[kept]) kept++;
  for (let end = -1; kept < shorter && before.at(end) === after.at(end); end--) kept++;
  const isMuch = before.length - kept >= MUCH_TEXT || (kept === 0 && before.length > 1);
  return isMuch ? 1 - kept / before.length : 0;
}

export class Saved {
  #topic;
  #defaults;

  constructor(topic, defaults) {
    this.#topic = topic;
    this.#defaults = defaults;
  }

  get(field) {
    return withDefaults(records.read(this.#topic), this.#defaults)[field];
  }

  /** Change some fields. The rest are read afresh, since another tab may have changed them. */
  set(changes) {
    records.write(this.#topic, { ...records.read(this.#topic), ...changes });
  }

  /** Also called when work is restored from a file. */
  onChangeInAnotherTab(handler) {
    records.watch(this.#topic, () => handler());
  }
}

/** A program, drawing, level or game. Every tab shows the same one, and shares its history. */
export class Work {
  #topic;
  #defaults;
  #value;
  #written = null; // the revision that this tab wrote, until another tab builds on it
  #lastEdit = -Infinity;
  #wasTyped = false;
  #handlers = [];
  #observers = [];

  constructor(topic, defaults) {
    this.#topic = topic;
    this.#defaults = defaults;
    this.#value = this.#stored().value;
    records.watch(topic, (cause, record) => this.#follow(cause, record));
  }

  get value() {
    return this.#value;
  }

  get(field) {
    return this.#value[field];
  }

  /** Every other version: those that Undo reaches, nearest first, and then those of Redo. */
  get otherValues() {
    const { past, future } = this.#stored().history;
    return [...future, ...past].reverse().map(({ value }) => withDefaults(value, this.#defaults));
  }

  get canUndo() {
    return this.#stored().history.past.some(({ value }) => this.#differs(value));
  }

  get canRedo() {
    return this.#stored().history.future.some(({ value }) => this.#differs(value));
  }

  /** Put something else in its place: Open, Reset, Random, New game. One step for Undo. */
  replace(changes) {
    this.#change(changes, { step: true, replaced: true });
  }

  /** Type or paint. Edits with no pause between them are one step, unless `join` says otherwise. */
  edit(changes, { join } = {}) {
    const typed = join === undefined;
    const shares = Object.entries(changes).map(([field, after]) => shareRemoved(this.#value[field], after));
    const removed = typed ? Math.max(...shares) : 0;
    const pause = performance.now() - this.#lastEdit;
    const joined = pause < Infinity && (join ?? (this.#wasTyped && pause < PAUSE_MS));
    this.#wasTyped = typed;
    if (this.#change(changes, { step: removed > 0 || !joined, replaced: removed > 0.5 })) {
      this.#lastEdit = performance.now();
    } else if (join === false) this.#lastEdit = -Infinity;
  }

  /** Play on: a change that is no step of its own for Undo, such as a guess. */
  update(changes) {
    this.#change(changes, { step: false });
  }

  undo() {
    return this.#travel("past", "future", "undo");
  }

  redo() {
    return this.#travel("future", "past", "redo");
  }

  /** `handler(value, cause)` must show the value. The cause is "undo", "redo", "tab" or "restore". */
  onChange(handler) {
    this.#handlers.push(handler);
  }

  /** `observer()` is called after every change, this tab's own too. Returns a way to end that. */
  observe(observer) {
    this.#observers.push(observer);
    return () => (this.#observers = this.#observers.filter((other) => other !== observer));
  }

  #differs(value) {
    return !same(withDefaults(value, this.#defaults), this.#value);
  }

  #stored() {
    const record = records.read(this.#topic);
    return {
      exists: "format" in record,
      value: withDefaults(record, this.#defaults),
      history: historyOf(record),
      revision: Number(record.revision) || 0,
    };
  }

  #write(value, history, revision) {
    this.#value = value;
    this.#written = revision + 1;
    this.#lastEdit = -Infinity;
    const others = records.read(this.#topic); // a `Saved` may share the topic
    records.write(this.#topic, { ...others, ...value, history, revision: this.#written });
  }

  #change(changes, { step, replaced = false }) {
    const value = withDefaults({ ...this.#value, ...changes }, this.#defaults);
    if (same(value, this.#value)) return false;
    const stored = this.#stored();
    let { history } = stored;
    const unseen = stored.exists && this.#differs(stored.value);
    if (unseen) history = leaving(history, stored.value, true);
    if (step) history = leaving(history, this.#value, replaced);
    this.#write(value, history, stored.revision);
    this.#tell();
    return true;
  }

  #travel(from, to, cause) {
    const { value, history, revision } = this.#stored();
    const index = history[from].findLastIndex((version) => this.#differs(version.value));
    if (index < 0) return false;
    const [version] = history[from].splice(index);
    history[to].push(version.replaced ? { value, replaced: true } : { value });
    this.#write(withDefaults(version.value, this.#defaults), history, revision);
    this.#tell(cause);
    return true;
  }

  #follow(cause, record) {
    const { value, history, revision } = this.#stored();
    if (!this.#differs(value)) return this.#tell();
    // Two tabs wrote at the same moment, so the other one never saw what this one had.
    if (this.#written && !(record.revision > this.#written)) {
      this.#write(value, leaving(history, this.#value, true), revision);
    }
    this.#value = value;
    this.#written = null;
    this.#lastEdit = -Infinity;
    this.#tell(cause);
  }

  #tell(cause) {
    if (cause) for (const handler of this.#handlers) handler(this.#value, cause);
    for (const observer of this.#observers) observer();
  }
}
