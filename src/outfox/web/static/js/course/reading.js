// What there is to read in a lesson: its text, limits and hints, and the learner's earlier answers.

import { bringIntoView, byId, html, onClick } from "../dom.js";
import { built } from "../workbench/material.js";
import { codeOf, find, hintsTaken, isStarted, lessons, takeHint } from "./lessons.js";

const earlierChoice = byId("lesson-earlier-choice");
let shown = null;

function prose(elements) {
  const element = html("div", { class: "prose" }, ...elements.map(built));
  for (const example of element.querySelectorAll("pre")) example.tabIndex = 0; // it may scroll
  return element;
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
  byId("lesson-earlier-code").textContent = codeOf(find(earlierChoice.value));
}

function showEarlierAnswers() {
  const earlier = lessons.slice(0, lessons.indexOf(shown)).filter(isStarted).reverse();
  const option = ({ id, number }) => html("option", { value: id }, `Lesson ${number}: ${id}`);
  earlierChoice.replaceChildren(...earlier.map(option));
  byId("lesson-earlier").hidden = !earlier.length;
  if (earlier.length) showEarlierCode();
}

export function showReading(lesson) {
  shown = lesson;
  byId("lesson-idea").textContent = lesson.idea ? `New idea: ${lesson.idea}` : lesson.title;
  byId("lesson-text").replaceChildren(prose(lesson.text));
  byId("lesson-limits").replaceChildren(...lesson.limits.map((limit) => html("li", {}, limit)));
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
earlierChoice.addEventListener("change", showEarlierCode);
