// Takes in a class's files: new work, saved marks, or more for a class that is kept.

import { html, onSubmit } from "../dom.js";
import * as classes from "../marking/classes.js";
import { all, kinds, textOf } from "./assignments.js";
import { Drop } from "./drop.js";
import * as kept from "./kept.js";
import { address, control, day, formPart, part, say, sayRefusal, showScreen } from "./page.js";

/** @typedef {{name: string, options: {value: string, label: string}[]}} Choice */

const FROM_FILES = "from files";
/** @type {Record<string, [title: string, button: string]>} */
const WORDS = {
  mark: ["Mark a class", "Mark them"],
  open: ["Open saved marks", "Open them"],
  add: ["Add work or a gradebook", "Add to the class"],
};

const form = formPart("intake");
const select = control(form, "assignment");
const drops = {
  files: new Drop(part("files"), forgetAnswers, true),
  marks: new Drop(part("marks"), forgetAnswers),
  work: new Drop(part("work"), forgetAnswers, true),
  gradebook: new Drop(part("gradebook"), forgetAnswers),
};
/** @type {Record<string, string>} to the questions that these files have raised */
let answers = {};
/** @type {{signal?: AbortSignal, classId?: string}} */
let visit = {};
let isBusy = false;

function forgetAnswers() {
  answers = {};
  part("question").hidden = true;
  part("question").replaceChildren();
  part("files").hidden = select.value !== FROM_FILES;
  say("intake-says", "");
}

/**
 * @param {string} label
 * @param {HTMLOptionElement[]} options
 */
const group = (label, options) => (options.length ? [html("optgroup", { label }, ...options)] : []);

/**
 * @param {AbortSignal} signal
 * @param {string} mode "mark", "open" or "add"
 * @param {string} key of the assignment to choose; for "add", the class's id
 */
export function show(signal, mode, key) {
  visit = { signal, classId: mode === "add" ? key : undefined };
  [part("mark-title").textContent, part("intake-go").textContent] = WORDS[mode];
  part("mark-back").setAttribute("href", mode === "add" ? address("class", key) : address());
  part("mark-back").ariaLabel = part("mark-back").title = mode === "add" ? "Back to the class" : "Back to For teachers";
  form.reset();
  const listed = all().map((each) => new Option("made" in each ? `${each.title} (${day(each.made)})` : each.title, each.key));
  select.replaceChildren(
    new Option(mode === "open" ? "The one that is saved with the marks" : "Choose one", ""),
    ...group("Assignments", listed),
    ...group("An exercise just as it comes", kinds.map(({ id, title }) => new Option(title, `built-in/${id}`))),
    new Option("An assignment file, or an exercise of my own…", FROM_FILES),
  );
  select.value = listed.some(({ value }) => value === key) ? key : "";
  select.required = mode !== "open";
  part("which").hidden = select.disabled = mode === "add";
  part("marks").hidden = mode !== "open";
  part("work").hidden = mode === "open";
  for (const drop of Object.values(drops)) drop.set([]);
  showScreen("mark");
}

/**
 * Nothing is chosen for the teacher, since a wrong answer gives a wrong mark.
 * @param {string} question
 * @param {Choice} choice
 */
function ask(question, { name, options }) {
  const radios = options.map(({ value, label }) =>
    html("label", { class: "check" }, html("input", { type: "radio", name: "answer", value, required: "" }), label),
  );
  const typed = html("label", { class: "field" }, "Your answer", html("input", { name: "answer", required: "" }));
  part("question").replaceChildren(html("legend", {}, question), ...(radios.length ? radios : [typed]));
  Object.assign(part("question"), { hidden: false }).dataset.name = name;
  say("intake-says", "");
  part("question").querySelector("input")?.focus();
}

async function add() {
  const { signal, classId } = visit;
  const answer = new FormData(form).get("answer");
  if (answer !== null) answers[part("question").dataset.name ?? ""] = String(answer);
  const chosen = classId ? undefined : all().find(({ key }) => key === select.value);
  const request = {
    id: classId,
    name: control(form, "name").value.trim(),
    assignmentFiles: select.value === FROM_FILES ? drops.files.files : [],
    work: drops.work.files,
    marks: drops.marks.files,
    gradebook: drops.gradebook.first,
    ...answers,
  };
  const builtIn = select.value.match(/^built-in\/(.*)/)?.[1];
  const id = await classes.add({ ...request, assignment: chosen ? await textOf(chosen) : builtIn });
  if (chosen) kept.write(`class/${id}`, { key: chosen.key, version: chosen.version });
  if (!signal?.aborted) location.replace(address("class", id));
}

select.addEventListener("change", forgetAnswers);

onSubmit(form, async () => {
  if (isBusy) return;
  if (drops.gradebook.files.length > 1) return say("intake-says", "Give just one file as the gradebook.", "bad");
  const given = [drops.work, drops.marks, drops.gradebook];
  if (given.every(({ files }) => !files.length)) return say("intake-says", "Choose or drop the files first.", "bad");
  isBusy = true;
  say("intake-says", "Reading the files…", "busy");
  try {
    await add();
  } catch (error) {
    const { message, choice } = /** @type {Error & {choice?: Choice}} */ (error);
    if (choice) ask(message, choice);
    else {
      forgetAnswers(); // one of them may be the cause
      sayRefusal("intake-says", error);
    }
  } finally {
    isBusy = false;
  }
});

// A file that misses its place would otherwise be opened by the browser, in place of this page.
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => !form.closest("[hidden]") && event.preventDefault());
}
