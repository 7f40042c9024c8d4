// The ways to get about the course: the map of its chapters, and the steps above a lesson.

import { byId, count, html, picture } from "../dom.js";
import { after, areTicksSettled, course, firstNotDone, isDone, lessons, linkTo } from "./lessons.js";

const inChapter = (number) => lessons.filter(({ chapter }) => chapter === Number(number));
const pointsOf = (some) => some.reduce((sum, { points }) => sum + points, 0);

/** A lesson's number, which turns into a tick when it is done. */
function stone(lesson) {
  if (!isDone(lesson)) return html("span", { class: "stone" }, String(lesson.number));
  const inWords = html("span", { class: "unseen" }, `${lesson.number}, done`);
  return html("span", { class: "stone done" }, picture("icon-tick", "icon"), inWords);
}

function lessonEntry(lesson) {
  const current = lesson === firstNotDone() ? "step" : undefined;
  const words = html("span", {}, html("b", {}, lesson.title), " ", html("small", {}, lesson.idea));
  const link = html("a", { href: linkTo(lesson), "aria-current": current }, stone(lesson), " ", words);
  return html("li", {}, link);
}

function chapterCard([number, title]) {
  const own = inChapter(number);
  const earned = `${pointsOf(own.filter(isDone))} of ${count(pointsOf(own), "point")}`;
  return html(
    "li",
    { class: "card" },
    html("h2", {}, `${number}. ${title}`),
    html("p", { class: "aside" }, earned),
    html("ol", {}, ...own.map(lessonEntry)),
  );
}

function welcome(done) {
  if (!done) return "Learn Python by driving a robot to a flag. Each lesson brings one new idea.";
  if (done < lessons.length) return "Take the lessons in order, or go back to any that you like.";
  return "You have outfoxed me! Hand in gives you the file for your teacher, and Download a course.py to keep.";
}

export function drawMap() {
  const [done, next] = [lessons.filter(isDone).length, firstNotDone()];
  byId("course-total").textContent = `${done} of ${count(lessons.length, "lesson")} done`;
  byId("course-welcome").textContent = welcome(done);
  Object.assign(byId("course-progress"), { max: lessons.length, value: done });
  const [href, textContent] = next
    ? [linkTo(next), `${done ? "Go on with" : "Start"} lesson ${next.number}`]
    : ["#robot", "Try the robot maze"];
  Object.assign(byId("course-continue"), { href, textContent });
  byId("course-unsettled").hidden = areTicksSettled();
  byId("course-chapters").replaceChildren(...Object.entries(course.chapters).map(chapterCard));
}

export function drawSteps(lesson) {
  const step = (each) => {
    const attributes = {
      href: linkTo(each),
      title: each.title,
      "aria-current": each === lesson ? "page" : undefined,
    };
    const lead = html("span", { class: "unseen" }, "Lesson ");
    return html("li", {}, html("a", attributes, lead, stone(each)));
  };
  byId("lesson-neighbours").replaceChildren(...inChapter(lesson.chapter).map(step));
  const [next, onward] = [after(lesson), byId("lesson-onward")];
  onward.hidden = !next;
  onward.classList.toggle("primary", isDone(lesson));
  if (next) onward.href = linkTo(next);
}
