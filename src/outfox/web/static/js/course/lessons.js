// The lessons that this site offers, the learner's code for each, and how far they have got.

import { Saved } from "../storage.js";
import { material } from "../workbench/material.js";
import { savedProgram } from "../workbench/program.js";

const builtIn = { ...(await material("course")), address: "#course" };

/** The built-in course or an assignment, as web/robot_material.py writes it. */
export let course = builtIn;
export let { lessons } = course;

const MOST_VERSIONS_TRIED = 40;

// `done` has the ticks of outfox 0.2.0, which kept no winning answers.
// Of the files that have been `opened`, so many have been `checked`.
const NOTHING_SAVED = { done: [], hints: {}, steps: {}, opened: 0, checked: 0 };
let saved;
const watched = new Set();
const changes = new EventTarget();
const tell = () => changes.dispatchEvent(new Event("progress"));

/** By its id, which an address may have encoded, or its number. */
export const find = (name) =>
  lessons.find(({ id, number }) => [id, encodeURIComponent(id), String(number)].includes(name));

export const linkTo = (lesson) => `${course === builtIn ? "#" : `${course.address}/`}lesson/${lesson.id}`;
export const topicOf = (lesson) => `${course.prefix}lesson.${lesson.id}`;
export const workOn = (lesson) => savedProgram(topicOf(lesson), lesson.starter);
export const codeOf = (lesson) => workOn(lesson).get("source");

// A win is `spoilt` if the whole file does not earn its point after all.
const winOf = (lesson) => new Saved(topicOf(lesson), { won: "", borrowed: "", spoilt: false });
const byLesson = (some, value) => Object.fromEntries(some.map((lesson) => [lesson.id, value(lesson)]));
const hasOnlyATick = (lesson) => saved.get("done").includes(lesson.id) && !answerOf(lesson);

/** The last program that won, with what it borrowed from other lessons, or "". */
export const answerOf = (lesson) => winOf(lesson).get("won") + winOf(lesson).get("borrowed");
export const isTryingAgain = (lesson) =>
  Boolean(answerOf(lesson)) &&
  ![winOf(lesson).get("won"), answerOf(lesson)].some((won) => won.trim() === codeOf(lesson).trim());

/** What course.py is made of. */
export function work() {
  const earlier = course.earlier.map((id) => ({ id, starter: "" }));
  return {
    codes: byLesson([...earlier.filter((lesson) => codeOf(lesson) || answerOf(lesson)), ...lessons], codeOf),
    won: byLesson([...earlier, ...lessons].filter(answerOf), answerOf),
  };
}

export const isStarted = (lesson) => codeOf(lesson).trim() !== lesson.starter.trim();
export const isDone = (lesson) => (answerOf(lesson) ? !winOf(lesson).get("spoilt") : hasOnlyATick(lesson));
export const firstNotDone = () => lessons.find((lesson) => !isDone(lesson));
export const after = (lesson) => lessons[lessons.indexOf(lesson) + 1];

/** `answer` is the bridge's. */
export function keepWin(lesson, answer) {
  winOf(lesson).set({ ...answer, spoilt: false });
}

export const filesOpened = () => saved.get("opened");
export const areTicksSettled = () => saved.get("checked") >= filesOpened() && !lessons.some(hasOnlyATick);

/** Where a tick has no answer, Undo may still reach the program that won it. */
export const versionsBehindTicks = () =>
  byLesson(lessons.filter(hasOnlyATick), (lesson) =>
    [...new Set(workOn(lesson).otherValues.map(({ source }) => source))].slice(0, MOST_VERSIONS_TRIED),
  );

/** A lesson that has been won since the check was `asked` for is left as it is. */
export function recordCheck(asked, { checks, answers, undecided }) {
  for (const lesson of lessons.filter((each) => answerOf(each) === (asked.won[each.id] ?? ""))) {
    if (Object.hasOwn(answers, lesson.id)) keepWin(lesson, answers[lesson.id]);
    const { status } = checks.find(({ id }) => id === lesson.id);
    if (answerOf(lesson) && status !== "undecided") winOf(lesson).set({ spoilt: status !== "passed" });
  }
  const done = saved.get("done").filter((id) => !Object.hasOwn(asked.earlier, id));
  if (!undecided) saved.set({ done, checked: asked.opened });
  tell();
}

/** The lessons of an opened file. Returns how many of them this site has. */
export function putInPlace(codes) {
  const opened = lessons.filter(({ id }) => Object.hasOwn(codes, id));
  for (const lesson of opened) workOn(lesson).replace({ source: codes[lesson.id] });
  saved.set({ opened: filesOpened() + 1 });
  tell();
  return opened.length;
}

export const stepOf = (lesson) => Math.min(Number(saved.get("steps")[lesson.id]) || 0, lesson.steps.length - 1);
export const goToStep = (lesson, index) => saved.set({ steps: { ...saved.get("steps"), [lesson.id]: index } });

export const hintsTaken = (lesson) => Number(saved.get("hints")[lesson.id]) || 0;

export function takeHint(lesson) {
  saved.set({ hints: { ...saved.get("hints"), [lesson.id]: hintsTaken(lesson) + 1 } });
}

/** Hears of a check, an opened file, a restore and another tab. */
export const onProgress = (handler) => changes.addEventListener("progress", () => handler());

/** From now on, all of this module is about that assignment, or else the built-in course. */
export function use(assignment = builtIn) {
  course = assignment;
  ({ lessons } = course);
  saved = new Saved(`${course.prefix}course`, NOTHING_SAVED);
  if (watched.has(course)) return;
  watched.add(course);
  for (const each of [saved, ...lessons.map(winOf)]) each.onChangeInAnotherTab(() => course === assignment && tell());
}

use();
