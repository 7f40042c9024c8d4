// "My work": everything that the open pupil has in this browser, saved to one file and restored from it.

import { byId, onClick } from "./dom.js";
import { Refused } from "./errors.js";
import { chooseFile } from "./files.js";
import { described, isWork } from "./pupils/contents.js";
import { setUpPupils } from "./pupils/header.js";
import { nameOf, pupilCalled, tidy } from "./pupils/names.js";
import { carried } from "./pupils/spaces.js";
import { FORMAT, MARK, saveAll } from "./pupils/work-file.js";
import * as records from "./records.js";
import { bounded, checked, historyOf, joined, leaving, same } from "./versions.js";

const MOST_BYTES = 32 * 1024 * 1024; // several times what a browser stores
const MOST_TOPICS = 2000;
const WRONG =
  "This is not a file of saved work, so nothing was changed. Choose the one whose name starts with “my-work”, or one that you handed in. To open a program or a house, use the Open button beside it.";
const DAMAGED = "This file of saved work is damaged or cut short, so nothing was changed.";
const UNREADABLE = "This file cannot be read. Copy it to this computer, and try again.";
const NEWER =
  "A newer version of this site saved this file, so nothing was changed. Restore it on the site that saved it.";

const isObject = (value) => value?.constructor === Object;
const { fieldsOf } = records;

/** What the last restore replaced, by topic. It is kept as history, which gives way to work. */
function keepReplaced(value, undone) {
  records.write("restore", { undone, history: { past: [{ value, replaced: true }] } });
}

const lastReplaced = () => checked(records.read("restore").history).past[0]?.value;
const isUndone = () => records.read("restore").undone === true;

function say(tone, text) {
  byId("work-result").dataset.tone = tone;
  byId("work-result").textContent = text;
  const button = byId("work-undo");
  button.hidden = !lastReplaced();
  button.lastChild.textContent = isUndone() ? "Redo the restore" : "Undo the restore";
}

async function workIn(file) {
  if (file.size > MOST_BYTES) throw new Refused(WRONG);
  const text = await file.text().catch(() => Promise.reject(new Refused(UNREADABLE)));
  let content;
  try {
    content = JSON.parse(text);
  } catch {
    throw new Refused(text.slice(0, 100).includes(`"${MARK}"`) ? DAMAGED : WRONG);
  }
  if (content?.outfox !== MARK) throw new Refused(WRONG);
  const topics = isObject(content.topics) ? Object.entries(content.topics) : null;
  const isNewer = ([, record]) => record?.format > records.FORMAT;
  if (content.format > FORMAT || topics?.some(isNewer)) throw new Refused(NEWER);
  const isSound = ([, record]) => record?.format === records.FORMAT;
  if (content.format !== FORMAT || !topics?.every(isSound) || topics.length > MOST_TOPICS) {
    throw new Refused(DAMAGED);
  }
  return { name: tidy(content.name), topics: topics.filter(([topic]) => isWork(topic)) };
}

/** Each topic's own Undo also brings back what it held. Returns what was replaced. */
function putInPlace(topics) {
  const replaced = [];
  for (const [topic, record] of topics) {
    const old = records.read(topic);
    const both = joined(historyOf(old), historyOf(record));
    let history = record.history;
    if (same(fieldsOf(old), fieldsOf(record))) {
      history = bounded(both);
      if (same(history, historyOf(old))) continue;
    } else if ("format" in old) history = leaving(both, fieldsOf(old), true);
    const revision = (Number(old.revision) || 0) + 1;
    records.write(topic, { ...fieldsOf(record), history, revision });
    replaced.push([topic, fieldsOf(old)]);
  }
  for (const [topic] of replaced) records.announce(topic, "restore");
  return Object.fromEntries(replaced);
}

/** Work that has no name yet takes the file's, until the restore is undone. */
function restore({ name, topics }) {
  const naming = name && !nameOf() && !pupilCalled(name) ? [["pupil", { name }]] : [];
  const replaced = putInPlace([...naming, ...topics]);
  if (!Object.keys(replaced).length) return say("good", "All the work in that file is here already.");
  keepReplaced(replaced, false);
  say("good", "Your work is restored.");
}

function replacedBy(topics, space) {
  const differing = topics.filter(([topic, record]) => !same(fieldsOf(records.read(topic, space.id)), fieldsOf(record)));
  return described(differing.map(([topic]) => topic), space);
}

async function restoreFrom(file) {
  try {
    say("", "");
    const [work, { belongsHere }] = await Promise.all([workIn(file), import("./pupils/whose.js")]);
    const replaces = (space) => replacedBy(work.topics, space);
    if (await belongsHere({ file: file.name, name: work.name, replaces, along: { work } })) restore(work);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    say("bad", `${file.name}: ${error.message}`);
  }
}

function undoOrRedo() {
  const undone = !isUndone();
  keepReplaced(putInPlace(Object.entries(lastReplaced() ?? {})), undone);
  say("good", undone ? "Your work is as it was before the restore." : "Your work is restored.");
}

function showDialog() {
  say("", "");
  byId("work").showModal();
  if (records.topics().length) records.askToKeep();
}

export function setUpBackup() {
  setUpPupils();
  if (carried.work) {
    showDialog();
    restore(carried.work);
  }
  onClick("work-open", showDialog);
  onClick("work-save", () => say(...saveAll()));
  onClick("work-restore", () => chooseFile(restoreFrom));
  onClick("work-undo", undoOrRedo);
  window.addEventListener("beforeunload", (event) => records.allSaved() || event.preventDefault());
}
