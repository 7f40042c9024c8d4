// The lessons that this site offers, the learner's code for each, and how far they have got.

import { Saved } from "../storage.js";
import { savedProgram } from "../workbench/program.js";

const response = await fetch(new URL("../../exercises/lessons.json", import.meta.url));

/** As web/robot_material.py writes it. */
export const course = await response.json();
export const { lessons } = course;

const saved = new Saved("course", { done: [], hints: {} });

/** By its id, which an address may have encoded, or its number. */
export const find = (name) =>
  lessons.find(({ id, number }) => [id, encodeURIComponent(id), String(number)].includes(name));

export const linkTo = (lesson) => `#lesson/${lesson.id}`;
export const topicOf = (lesson) => `lesson.${lesson.id}`;
export const workOn = (lesson) => savedProgram(topicOf(lesson), lesson.starter);
export const codeOf = (lesson) => workOn(lesson).get("source");
export const codes = () => Object.fromEntries(lessons.map((lesson) => [lesson.id, codeOf(lesson)]));

export const isStarted = (lesson) => codeOf(lesson).trim() !== lesson.starter.trim();
export const isDone = (lesson) => saved.get("done").includes(lesson.id);
export const firstNotDone = () => lessons.find((lesson) => !isDone(lesson));
export const after = (lesson) => lessons[lessons.indexOf(lesson) + 1];

/** `verdicts` says, by id, whether each of some lessons is won. */
export function markDone(verdicts) {
  const ids = new Set([...saved.get("done"), ...Object.keys(verdicts)]);
  saved.set({ done: [...ids].filter((id) => verdicts[id] ?? true) });
}

export const hintsTaken = (lesson) => Number(saved.get("hints")[lesson.id]) || 0;

export function takeHint(lesson) {
  saved.set({ hints: { ...saved.get("hints"), [lesson.id]: hintsTaken(lesson) + 1 } });
}

export const onProgressElsewhere = (handler) => saved.onChangeInAnotherTab(handler);
