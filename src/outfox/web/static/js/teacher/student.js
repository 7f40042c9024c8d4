// One student: their program and its checks, and the teacher's points and comment.

import { count, html, onClick } from "../dom.js";
import * as classes from "../marking/classes.js";
import { drawEvidence } from "../workbench/evidence.js";
import { resultView } from "../workbench/result.js";
import { control, formPart, part, showScreen } from "./page.js";
import * as typed from "./typed.js";

/** @typedef {import("./grid.js").View} View */
/** @typedef {{file: string, lines: string[], marked: number[], lines_left_out: number}} Listing */

const PAUSE_MS = 400; // in typing, before Python is given it

const form = formPart("cells");
/**
 * Whose fields these are. The rows keep their order, although a score moves one in the grid.
 * @type {{signal: AbortSignal, view: View, label: string} | null}
 */
let shown = null;
let requests = 0;
let isMoving = false;
let timer = 0;

/**
 * @param {AbortSignal} signal
 * @param {View} view
 * @param {string} label
 */
export async function show(signal, view, label) {
  const request = ++requests;
  const { refusals } = await typed.store(view.id);
  const student = await classes.student(view.id, label);
  if (signal.aborted || request !== requests) return;
  shown = { signal, view, label };
  history.replaceState({ label }, "");
  const place = view.rows.findIndex((row) => row.label === label);
  part("position").textContent = `${place + 1} of ${view.rows.length}`;
  part("previous").ariaDisabled = String(place === 0);
  part("next").ariaDisabled = String(place === view.rows.length - 1);
  part("name").textContent = student.name;
  drawFields(view, { ...student.cells, ...typed.unstored(view.id, label) });
  drawStanding(view, student, refusals.get(label));
  const listings = student.listings.flatMap(listing);
  part("code").replaceChildren(...(listings.length ? listings : [html("p", {}, "There is no program to show.")]));
  part("result").replaceChildren(resultView(student.result, /** @type {any} */ ({ onLine: showLine, evidence: drawEvidence })));
  showScreen("student");
  part("code").scrollTop = part("checks").scrollTop = 0;
  const marked = part("code").querySelector(".marked");
  if (marked instanceof HTMLElement) part("code").scrollTop = marked.offsetTop - part("code").clientHeight / 3;
}

/**
 * @param {View} view
 * @param {Record<string, string>} cells
 */
function drawFields({ teacher_checks, maximum }, cells) {
  const focused = form.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  const labels = [
    ...teacher_checks.map(({ id, name, points }) => [id, `${name}, out of ${points}`]),
    ["extra", "Extra points, such as 1 or -2"],
    ["score", `Or your own mark, of ${maximum}`],
  ];
  const fields = labels.map(([name, label]) => {
    const input = html("input", { name, value: cells[name] ?? "", class: "number", "aria-describedby": "teacher-cells-mistake" });
    return html("label", { class: "field inline" }, label, input);
  });
  part("numbers").replaceChildren(...fields);
  control(form, "comment").value = cells.comment;
  if (focused) control(form, focused)?.focus();
}

/**
 * @param {View} view
 * @param {any} student as bridge/marking/views.py gives it
 * @param {string} [refusal]
 */
function drawStanding({ id, rows }, student, refusal) {
  const { label, score, maximum, proved, why, explanation, late, near_copy, similar_to, notes } = student;
  const others = rows.filter((row) => similar_to.includes(row.label)).map(({ name }) => name);
  const remarks = [
    why,
    explanation,
    late && "Handed in late.",
    near_copy && "A near-copy of the model answer.",
    others.length && `Much like the program of: ${others.join("; ")}`,
    ...notes,
  ];
  part("score").textContent = score === null ? `Waits: ${proved} of ${maximum} so far` : `${score} of ${maximum}`;
  part("remarks").replaceChildren(...remarks.filter(Boolean).map((remark) => html("li", {}, remark)));
  const unstored = typed.unstored(id, label);
  part("cells-mistake").textContent = refusal ?? "";
  part("saved").textContent = refusal ? "Not saved yet." : Object.keys(unstored).length ? "Saving…" : "Saved.";
  for (const input of form.querySelectorAll("input")) input.ariaInvalid = String(Boolean(refusal) && Object.hasOwn(unstored, input.name));
}

/** @param {Listing} listed */
function listing({ file, lines, marked, lines_left_out }) {
  const items = lines.map((line, n) => html("li", { class: marked.includes(n + 1) ? "marked" : undefined }, line));
  return [
    html("h2", {}, file),
    html("ol", { class: "listing", dir: "ltr", "data-file": file }, ...items),
    ...(lines_left_out ? [html("p", { class: "aside" }, `It has ${count(lines_left_out, "more line")}.`)] : []),
  ];
}

/**
 * @param {number} number
 * @param {{file?: string}} place
 */
function showLine(number, { file }) {
  const listings = [...part("code").querySelectorAll("ol")];
  const line = (listings.find(({ dataset }) => dataset.file === file) ?? listings[0])?.children[number - 1];
  if (!(line instanceof HTMLElement)) return;
  line.tabIndex = -1;
  line.focus({ preventScroll: true });
  line.scrollIntoView({ block: "center" });
}

async function store() {
  clearTimeout(timer);
  const before = shown;
  if (!before) return;
  const { refusals } = await typed.store(before.view.id);
  const student = await classes.student(before.view.id, before.label);
  if (shown === before) drawStanding(before.view, student, refusals.get(before.label));
}

/**
 * A number that is refused keeps the teacher here, since they would not see why.
 * @param {number} step
 */
async function move(step) {
  const before = shown;
  if (!before || isMoving) return;
  const { signal, view, label } = before;
  const row = view.rows[view.rows.findIndex((each) => each.label === label) + step];
  isMoving = true;
  try {
    const { refusals } = await typed.store(view.id);
    if (shown !== before) return;
    if (row && !refusals.has(label)) return await show(signal, view, row.label);
    // There is nobody further, so what is typed next must not replace this student's comment.
    if (!row) part(step > 0 ? "next" : "previous").focus();
  } finally {
    isMoving = false;
  }
  await store();
  /** @type {HTMLElement | null} */ (form.querySelector("[aria-invalid=true]"))?.focus();
}

/** Gives the label of the student who was on show. */
export function leave() {
  const { label = "", view } = shown ?? {};
  clearTimeout(timer);
  shown = null;
  if (view) typed.store(view.id);
  return label;
}

// What is meant for the next student must not land in this one's fields.
form.addEventListener("beforeinput", (event) => isMoving && event.preventDefault());

form.addEventListener("input", ({ target }) => {
  if (!shown) return;
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  const { view, label } = shown;
  typed.hold(view.id, label, { ...typed.unstored(view.id, label), [name]: value });
  part("saved").textContent = "Saving…";
  clearTimeout(timer);
  timer = setTimeout(store, PAUSE_MS);
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  move(event.shiftKey ? -1 : 1);
});
onClick("teacher-previous", () => move(-1));
onClick("teacher-next", () => move(1));
