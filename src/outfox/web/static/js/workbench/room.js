// An exercise: the program beside its handout, its files, its console and its checks.

import { recordCheck } from "../assignments/progress.js";
import { bringIntoView, byId, html, onClick } from "../dom.js";
import { celebrate, Fox, offer } from "../fox.js";
import { check, prepare } from "./check.js";
import { Console } from "./console.js";
import { drawEvidence } from "./evidence.js";
import { findBug } from "./find.js";
import { Folder } from "./folder.js";
import { Jobs } from "./jobs.js";
import { handoutView, material } from "./material.js";
import { ProgramPane } from "./program.js";
import { resultView } from "./result.js";
import { Stepper } from "./stepper.js";

const SCROLL_MARGIN = 40; // pixels, to show that there are checks above

const fox = new Fox("bench-says");
const jobs = new Jobs("bench-progress");
const terminal = new Console();
const folder = new Folder(fox);
const pane = new ProgramPane("bench", { fox, onRun: () => attempt(run), onChange: showAge });
const stepper = new Stepper({ fox, jobs, pane, attempt, onOpen: () => showPanel("steps") });
let exercise = null;
let played = null; // the game of the latest Run
let activity = null; // the run or check that is going on
let checked = null; // the text that the shown checks are about
let visits = 0;

const now = () => Date.now() / 1000;
const handedIn = (source) => ({ exercise: exercise.exercise, source, own: folder.own });

function showPanel(name) {
  byId("bench-tabs").querySelector(`[value=${name}]`).checked = true;
  for (const panel of document.querySelectorAll("#workbench-room [data-panel]")) {
    panel.hidden = panel.dataset.panel !== name;
  }
}

function showAge() {
  byId("bench-stale").hidden = checked === null || checked === pane.text;
  stepper.showAge();
}

function showStop() {
  if (!activity && document.activeElement === byId("bench-stop")) {
    byId("bench-run").focus({ preventScroll: true });
  }
  byId("bench-stop").disabled = !activity;
}

function stop() {
  activity = null;
  showStop();
  jobs.stop();
  terminal.close();
}

/** Do something with the program, with Stop at hand while it lasts. */
async function attempt(job) {
  if (!exercise) return;
  stop();
  stepper.pause();
  const mine = (activity = {});
  showStop();
  pane.editor.mark(null);
  bringIntoView(byId("bench-side"));
  try {
    await fox.think("Waking Python up…", prepare(exercise.exercise));
    if (activity !== mine) return;
    await fox.attempt("That did not finish.", () => job(pane.text, () => activity === mine));
  } finally {
    if (activity === mine) stop();
    prepare(exercise.exercise); // the program may have used up its Python
  }
}

/** After an edit, the number may point at another line. */
function markFault(line, source) {
  if (source === pane.text) pane.editor.mark(line, "fault");
}

async function run(source, goesOn) {
  terminal.clear();
  showPanel("console");
  fox.say("plain", "Running…");
  const game = (played = { ...handedIn(source), started: now(), typed: [], report: true });
  while (goesOn()) {
    const { output, waiting, failure, remark } = await jobs.work("exercises.run", game);
    if (!waiting) return sayEnding(output, failure, source, remark);
    const asked = terminal.ask(output);
    if (!game.typed.length) {
      fox.say("plain", "Your program is asking.", "Type your answer, and press Enter.");
      if (source === pane.text) terminal.focus(); // else its writer is typing there
    }
    const line = await asked;
    if (line !== null) game.typed.push([line, now()]);
  }
}

function sayEnding(output, failure, source, remark) {
  terminal.print(output.replace(/[^\n]$/, "$&\n"));
  terminal.print(failure ? "The program stopped with an error." : "The program has ended.", "end");
  if (!failure) return fox.say("plain", "Your program has ended.", remark || "Check shows your points.");
  const { place, happened } = failure;
  markFault(place?.line, source);
  fox.say(
    "bad",
    place ? `Something went wrong in line ${place.line}.` : "Something went wrong.",
    place && html("code", {}, place.code),
    happened,
    place && offer(`Go to line ${place.line}`, () => pane.editor.goTo(place.line)),
  );
}

/** The latest game, with the program as it is now. */
function step() {
  if (exercise) stepper.open({ started: now(), typed: [], ...played, ...handedIn(pane.text) });
}

const watch = (failure) => stepper.watch(handedIn(pane.text), failure);

const action = (failure) => failure.witness?.can_replay && offer("Watch it", () => watch(failure));

const onLine = (line) => pane.editor.goTo(line);

function find(source) {
  const mark = ({ line }) => markFault(line, source);
  return findBug({ fox, jobs, mark, onLine, watch }, handedIn(source));
}

async function runChecks(source) {
  fox.say("sly", "Checking…");
  const result = await check(jobs, handedIn(source), ({ message }) =>
    fox.say("sly", "Still checking…", message),
  );
  recordCheck(exercise, result);
  const onFind = () => attempt(find);
  byId("bench-result").replaceChildren(resultView(result, { onLine, onFind, action, evidence: drawEvidence }));
  checked = source;
  showAge();
  showPanel("checks");
  const panel = byId("bench-checks");
  panel.scrollTop = (panel.querySelector(".first")?.offsetTop ?? 0) - SCROLL_MARGIN;
  if (result.line) markFault(result.line, source);
  else if (source === pane.text) pane.editor.mark(result.function_line, "step");
  const first = result.checks.find(({ id }) => id === result.first);
  if (first?.status === "undecided") return fox.say("plain", result.total, `This could not be judged: ${first.name}`);
  if (first) return fox.say("bad", result.total, result.right_so_far, `Start with this one: ${first.name}`);
  const goOn = result.hint_line && offer(`Go to line ${result.hint_line}`, () => onLine(result.hint_line));
  if (result.score < result.max_score) return fox.say("plain", result.total, result.right_so_far, result.hint, goOn);
  const save = offer("Hand it in", () => pane.handIn());
  fox.say("good", result.total, result.to_come, save);
  celebrate();
}

function show(next) {
  exercise = next;
  byId("workbench-room").dataset.exercise = exercise.id;
  byId("bench-title").textContent = exercise.title;
  byId("bench-handout").replaceChildren(handoutView(exercise));
  folder.show(exercise);
  byId("bench-result").replaceChildren(html("p", {}, "Press Check to see your points."));
  terminal.clear();
  terminal.print("Press Run to play your game here.", "end");
  checked = played = null;
  stepper.clear();
  pane.show(exercise);
  showAge();
  showPanel("handout");
  byId("bench-handout").scrollTop = 0;
  fox.say("plain", "Read the handout, and write a little at a time.");
}

export async function enter(name, _, assignment) {
  const visit = ++visits;
  const next = assignment ?? (name === exercise?.exercise ? exercise : await material(name));
  if (visit !== visits) return;
  if (next?.room) return location.replace(`#${next.room}`);
  byId("bench-desk").hidden = byId("bench-tabs").hidden = !next;
  byId("bench-missing").hidden = Boolean(next);
  byId("bench-title").textContent = next?.title ?? "Exercises";
  if (!next) return;
  if (next !== exercise) show(next);
  byId("bench-desk").inert = byId("bench-tabs").inert = false;
  prepare(exercise.exercise);
}

export function leave() {
  visits++;
  stepper.pause();
  if (!activity) return;
  stop();
  fox.say("plain", "Stopped.", "Your program is just as you left it.");
}

byId("bench-tabs").addEventListener("change", ({ target }) => showPanel(target.value));
onClick("bench-run", () => attempt(run));
onClick("bench-step", step);
onClick("bench-check", () => attempt(runChecks));
onClick("bench-stop", leave);
