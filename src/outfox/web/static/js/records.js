// The open pupil's space, as one JSON record for each topic. A record that cannot be written is held
// in memory, so the page works on, and "Save my work" still has it.

import { notify } from "./notices.js";
import { ifAllowed, isRemoved, keyOf, open, placeOf, places } from "./pupils/spaces.js";
import { checked, leaving, withoutOlderHalf } from "./versions.js";

export const FORMAT = 1;
const DAMAGED = ".damaged";
const NEWER =
  "A newer outfox saved work in this browser. It is left alone, so nothing you do here is saved. Reload the page to get the newer one.";
const NOT_SAVING =
  "This browser is not saving your work: its storage is full or turned off. Before you close this tab, press “My work” and save it to a file.";
const NEARLY_FULL =
  "This browser's storage is nearly full. Your work is saved, but Undo cannot go as far back.";

const unsaved = new Map();
const changes = new EventTarget();
let hasAskedToKeep = false;

function parsed(text) {
  try {
    const record = JSON.parse(text);
    return Number.isInteger(record.format) ? record : null;
  } catch {
    return null;
  }
}

const storedText = (key) => ifAllowed(() => localStorage.getItem(key));

const storedPlaces = () => places().filter(({ topic }) => !topic.endsWith(DAMAGED));

function storedRecord(key) {
  const record = parsed(storedText(key));
  return record?.format === FORMAT ? record : null;
}

function put(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** Work comes before any pupil's history: shorten the longest until the record fits, if it can. */
function putAtTheCostOfHistory(key, record) {
  const keys = storedPlaces().map(({ id, topic }) => keyOf(id, topic));
  const records = new Map(keys.map((name) => [name, storedRecord(name)]));
  const before = new Map();
  records.set(key, record);
  const weight = ([, candidate]) => JSON.stringify(candidate.history).length;
  for (;;) {
    const [longest] = [...records]
      .filter(([, candidate]) => candidate?.history)
      .sort((one, other) => weight(other) - weight(one));
    if (!longest) break;
    const [name, { history, ...rest }] = longest;
    records.set(name, { ...rest, history: withoutOlderHalf(history) });
    if (name !== key) {
      if (!before.has(name)) before.set(name, storedText(name));
      put(name, JSON.stringify(records.get(name)));
    }
    if (put(key, JSON.stringify(records.get(key)))) return true;
  }
  for (const [name, text] of before) put(name, text);
  return false;
}

/** What went wrong, if anything did. */
function store(key, record) {
  const text = storedText(key);
  const old = parsed(text);
  if (old?.format > FORMAT) return NEWER;
  if (text && !old && !put(key + DAMAGED, text)) return NOT_SAVING;
  if (put(key, JSON.stringify(record))) return null;
  return putAtTheCostOfHistory(key, record) ? NEARLY_FULL : NOT_SAVING;
}

/** Another pupil's `id` may be given to `topics` and `read`, but never to `write`. */
export function topics(id = open.id) {
  const stored = storedPlaces().flatMap((place) => (place.id === id ? place.topic : []));
  return [...new Set([...stored, ...(id === open.id ? unsaved.keys() : [])])].sort();
}

/** A record without its book-keeping. */
export const fieldsOf = ({ format, history, revision, ...fields }) => fields;

export const read = (topic, id = open.id) =>
  (id === open.id && unsaved.get(topic)) || (storedRecord(keyOf(id, topic)) ?? {});

/** Whether everything that is still wanted would outlast this tab. */
export const allSaved = () => unsaved.size === 0 || isRemoved(open);

export function write(topic, fields) {
  if (isRemoved(open)) return; // the page is about to reload
  const record = { ...fields, format: FORMAT };
  const trouble = store(keyOf(open.id, topic), record);
  if (trouble === NEWER || trouble === NOT_SAVING) unsaved.set(topic, record);
  else unsaved.delete(topic);
  if (trouble) notify(trouble);
}

/** There may be room by now. */
export function saveAgain() {
  for (const [topic, record] of [...unsaved]) write(topic, record);
}

/** Firefox asks its user, so this waits until they have done some work that they would miss. */
export function askToKeep() {
  hasAskedToKeep ||= Boolean(navigator.storage?.persist?.().catch(() => {}));
}

/** `handler(cause, record)` hears of what another tab ("tab") or a file ("restore") has written. */
export function watch(topic, handler) {
  changes.addEventListener(topic, ({ detail }) => handler(...detail));
}

export function announce(topic, cause, record = read(topic)) {
  changes.dispatchEvent(new CustomEvent(topic, { detail: [cause, record] }));
}

window.addEventListener("storage", ({ key, newValue }) => {
  const { id, topic } = placeOf(key) ?? {};
  const record = parsed(newValue);
  if (id !== open.id || record?.format !== FORMAT) return;
  // What could not be saved exists only here, so it stays on show, and Undo reaches the other tab's.
  const ours = unsaved.get(topic);
  if (ours) ours.history = leaving(checked(ours.history), fieldsOf(record), true);
  announce(topic, "tab", ours ?? record);
});

// A page that comes back by the Back button has slept through other tabs' changes.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const topic of topics()) announce(topic, "tab");
});
