// What there is to read in a lesson: its text, limits and hints, and the learner's earlier answers.

import { bringIntoView, byId, html, onClick } from "../dom.js";
import { built } from "../workbench/material.js";
import { answerOf, codeOf, find, goToStep, hintsTaken, isStarted, lessons, stepOf, takeHint } from "./lessons.js";

const earlierChoice = byId("lesson-earlier-choice");
let shown = null;

function prose(elements) {
  const element = html("div", { class: "prose" }, ...elements.map(built));
  for (const example of element.querySelectorAll("pre")) example.tabIndex = 0; // it may scroll
  return element;
}

function showStep() {
  const [index, { length }] = [stepOf(shown), shown.steps];
  byId("lesson-step").hidden = !length;
  if (!length) return;
  const { text, prints } = shown.steps[index];
  const expected = [html("p", {}, `In world ${shown.example.world + 1}, it should print:`), html("pre", {}, prints)];
  byId("lesson-step-title").textContent = `Step ${index + 1} of ${length}`;
  byId("lesson-step-text").replaceChildren(prose(text), ...(prints ? expected : []));
  byId("lesson-step-back").hidden = index === 0;
  byId("lesson-step-next").hidden = index === length - 1;
}

export function moveStep(by) {
  goToStep(shown, stepOf(shown) + by);
  showStep();
  byId("lesson-step-title").focus({ preventScroll: true });
  bringIntoView(byId("lesson-step"));
}

function showHints() {
  const taken = shown.hints.slice(0, hintsTaken(shown));
  const entry = (hint, index) =>
    html("li", { tabindex: -1 }, html("b", {}, `Hint ${index + 1} of ${shown.hints.length}`), prose(hint));
  byId("lesson-hints").replaceChildren(...taken.map(entry));
  byId("lesson-hint").hidden = taken.length === shown.hints.length;
  byId("lesson-hint").lastChild.textContent = taken.length ? "Another hint" : "Hint";
}

function showEarlierCode() {
  const lesson = find(earlierChoice.value);
  byId("lesson-earlier-code").textContent = answerOf(lesson) || codeOf(lesson);
}

export function showEarlierAnswers() {
  const earlier = lessons.slice(0, lessons.indexOf(shown)).filter((each) => answerOf(each) || isStarted(each)).reverse();
  const option = ({ id, number, title }) => html("option", { value: id }, `${number}. ${title}`);
  earlierChoice.replaceChildren(...earlier.map(option));
  byId("lesson-earlier").hidden = !earlier.length;
  if (earlier.length) showEarlierCode();
}

export function showReading(lesson) {
  shown = lesson;
  byId("lesson-idea").textContent = lesson.idea ? `New idea: ${lesson.idea}` : lesson.title;
  byId("lesson-text").replaceChildren(prose(lesson.text));
  byId("lesson-limits").replaceChildren(...lesson.limits.map((limit) => html("li", {}, limit)));
  showStep();
  showHints();
  showEarlierAnswers();
  byId("lesson-reading").scrollTop = 0;
}

onClick("lesson-hint", () => {
  takeHint(shown);
  showHints();
  const hint = byId("lesson-hints").lastChild;
  hint.focus({ preventScroll: true });
  bringIntoView(hint);
});
onClick("lesson-step-back", () => moveStep(-1));
onClick("lesson-step-next", () => moveStep(1));
earlierChoice.addEventListener("change", showEarlierCode);
