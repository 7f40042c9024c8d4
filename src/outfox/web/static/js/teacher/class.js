// A class: the progress of its marking, its notices and grid, and what can be downloaded.

import { count, html, onClick } from "../dom.js";
import { Refused, Stopped } from "../errors.js";
import { download } from "../files.js";
import * as classes from "../marking/classes.js";
import { all, textOf } from "./assignments.js";
import { drawGrid } from "./grid.js";
import * as kept from "./kept.js";
import { address, button, confirmed, part, say, sayRefusal, showScreen } from "./page.js";
import * as student from "./student.js";
import * as typed from "./typed.js";

/** @typedef {import("./grid.js").View} View */
/** @typedef {import("./grid.js").Notice} Notice */

const FILES = {
  "gradebook.csv": "Gradebook to upload",
  "feedback.zip": "Feedback to upload",
  "grades.csv": "Spreadsheet of marks",
};
const IN_THE_GRID = ["WAITING", "WAITING_FOR_POINTS", "ADJUSTED", "PROTECTION"];
/** @type {Record<string, [question: string, consequence: string, label: string]>} */
const OFFERS = {
  dropAbsent: ["Drop the rows of those students?", "Their marks and pages will be taken out of this class.", "Drop their rows"],
  replaceMarks: ["Replace the marks given on the course site?", "The gradebook to upload will have outfox's marks in their place.", "Replace them all"],
};

const bar = /** @type {HTMLProgressElement} */ (part("progress-bar"));
let open = { id: "", name: "", signal: AbortSignal.abort() };
/** @type {AbortController | null} while programs are being marked */
let marking = null;
let lastOpened = ""; // a label, to give the focus back to

/**
 * @param {AbortSignal} signal
 * @param {string} id
 * @param {boolean} atStudent
 */
export async function show(signal, id, atStudent) {
  const entry = (await classes.list()).find((each) => each.id === id);
  if (signal.aborted) return;
  if (!entry) {
    location.replace(address());
    throw new Refused("That class is not in this browser. If you downloaded its marks, choose “Open saved marks”.");
  }
  open = { id, name: entry.name, signal };
  const heading = entry.name === entry.title ? entry.name : `${entry.name}: ${entry.title}`;
  part("class-title").textContent = part("student-title").textContent = heading;
  part("add").setAttribute("href", address("add", id));
  part("student-back").setAttribute("href", address("class", id));
  showScreen("class");
  const view = await mark();
  // The name is kept out of the address, which a shared browser's history would show.
  const label = atStudent && history.state?.label;
  if (view?.rows.some((row) => row.label === label)) return student.show(signal, view, label);
  if (!signal.aborted) history.replaceState(null, "", address("class", id));
}

/**
 * Mark whatever has no mark yet, and draw the class.
 * @param {boolean} again
 */
async function mark(again = false) {
  const { id, signal } = open;
  marking?.abort();
  const stopper = (marking = new AbortController());
  signal.addEventListener("abort", () => stopper.abort());
  part("results").hidden = part("tools").hidden = true;
  part("progress").hidden = bar.hidden = false;
  part("notices").replaceChildren();
  part("downloads").replaceChildren();
  part("progress-says").textContent = "Opening the class…";
  part("stop").textContent = "Stop";
  bar.removeAttribute("value");
  say("class-says", "");
  /** @param {import("../marking/classes.js").Progress} progress */
  const onProgress = ({ done, total, notices }) => {
    if (stopper.signal.aborted) return;
    Object.assign(bar, { max: total, value: done });
    part("progress-says").textContent = `Marked ${done} of ${count(total, "student")}…`;
    part("notices").replaceChildren(...notices.map(({ text }) => html("li", {}, text)));
  };
  try {
    const options = { signal: stopper.signal, again, onProgress };
    /** @type {View} */
    let view = await classes.mark(id, options);
    const stored = await typed.store(id);
    if (stored.view) view = await classes.mark(id, options);
    if (signal.aborted) return null;
    draw(view, stored.refusals);
    return view;
  } catch (error) {
    if (signal.aborted || marking !== stopper) return null;
    part("progress-says").textContent = bar.position < 0 ? "Stopped." : `Stopped, with ${bar.value} of ${count(bar.max, "student")} marked.`;
    part("stop").textContent = "Go on marking";
    bar.hidden = bar.position < 0;
    part("tools").hidden = false;
    if (!(error instanceof Stopped)) sayRefusal("class-says", error);
    return null;
  } finally {
    if (marking === stopper) marking = null;
  }
}

/**
 * @param {View} view
 * @param {Map<string, string>} refusals
 */
function draw(view, refusals) {
  const hadFocus = part("progress").contains(document.activeElement);
  part("progress").hidden = true;
  part("results").hidden = part("tools").hidden = false;
  const openStudent = (/** @type {string} */ label) => {
    history.pushState({ label }, "", address("class", view.id, "student"));
    return student.show(open.signal, view, label);
  };
  drawGrid(view, openStudent);
  drawFilesAndNotices(view);
  sayUnstored(view, refusals);
  if (hadFocus) part("class-title").focus();
  [...part("grid").querySelectorAll("button")].find(({ value }) => value === lastOpened)?.focus();
  lastOpened = "";
}

/**
 * Gives whether there is any such student.
 * @param {View} view
 * @param {Map<string, string>} refusals
 */
function sayUnstored({ rows }, refusals) {
  const names = rows.filter(({ label }) => refusals.has(label)).map(({ name }) => name);
  const sentence = `What you typed for these students is not saved. Open each and mend it, before you download: ${names.join("; ")}`;
  say("class-says", names.length ? sentence : "", "bad");
  return names.length > 0;
}

/** @param {View} view */
function drawFilesAndNotices(view) {
  const files = Object.entries(FILES).filter(([name]) => view.files.includes(name));
  part("downloads").replaceChildren(...files.map(([name, label]) => button(label, () => save(name), { title: name })));
  const items = view.notices.filter(({ kind }) => !IN_THE_GRID.includes(kind)).map(noticeItem);
  if (view.can_retry) {
    items.push(html("li", {}, "Some programs were stopped before they ended.", button("Try those again", () => mark(true))));
  }
  const { key, version } = kept.read(`class/${view.id}`) ?? {};
  const corrected = all().find((each) => each.key === key && each.version !== version);
  if (corrected) {
    const markAgain = async () => {
      const request = { assignment: await textOf(corrected) };
      await change(request, () => kept.write(`class/${view.id}`, { key, version: corrected.version }));
    };
    items.unshift(html("li", {}, "The assignment has been corrected since this class was marked.", button("Mark with the correction", markAgain)));
  }
  part("notices").replaceChildren(...items);
}

/** @param {Notice} notice */
function noticeItem({ text, rows, offers }) {
  const item = html("li", {}, text);
  if (offers === "gradebook") item.append(html("a", { class: "button", href: address("add", open.id) }, "Add a gradebook"));
  else if (offers) {
    const accept = async () => (await confirmed(...OFFERS[offers])) && change({ [offers]: true });
    item.append(button(OFFERS[offers][2], accept));
  }
  if (rows.length) item.append(html("ul", {}, ...rows.map((row) => html("li", {}, row))));
  return item;
}

/**
 * @param {import("../marking/classes.js").Request} request
 * @param {() => void} onAccepted
 */
async function change(request, onAccepted = () => {}) {
  const { id, signal } = open;
  say("class-says", "Changing the class…", "busy");
  try {
    await classes.add({ ...request, id });
  } catch (error) {
    return sayRefusal("class-says", error);
  }
  onAccepted();
  if (signal.aborted) return;
  part("class-title").focus();
  await mark();
}

/** @param {string} [name] of one file, in place of the whole folder */
async function save(name) {
  const { id, signal } = open;
  say("class-says", "Writing the files…", "busy");
  try {
    const { refusals } = await typed.store(id);
    const isFinished = !part("results").hidden;
    if (isFinished && refusals.size && sayUnstored(await classes.mark(id), refusals)) return;
    const file = await classes.download(id, name);
    download(file.name, file);
    const inside = name || !isFinished ? "" : " It has report.html for you, and a page of feedback for each student. Keep it, to open these marks again.";
    if (!signal.aborted) say("class-says", `Downloaded “${file.name}”.${inside}`);
  } catch (error) {
    sayRefusal("class-says", error);
  }
}

/**
 * Asks first.
 * @param {string} id
 * @param {string} name
 */
export async function removeClass(id, name) {
  const consequence = "Its programs, marks and comments will be gone from this browser, so download them first. Files in your Downloads folder are not touched.";
  if (!(await confirmed(`Remove “${name}” from this computer?`, consequence, "Remove it"))) return;
  await classes.remove(id);
  typed.forget(id);
  kept.remove(`class/${id}`);
  history.replaceState(null, "", address());
  location.reload(); // the page and its Python still hold the students' work
}

export function leave() {
  lastOpened = student.leave();
}

onClick("teacher-stop", () => (marking ? marking.abort() : mark()));
onClick("teacher-download", save);
onClick("teacher-remove", () => removeClass(open.id, open.name));
