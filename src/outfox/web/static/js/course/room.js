// The course: its map at #course, and each lesson at #lesson/ID.

import { byId, onClick } from "../dom.js";
import { Refused } from "../errors.js";
import { offer } from "../fox.js";
import { notify } from "../notices.js";
import * as python from "../python.js";
import { optionOf, Workshop } from "../robot/workshop.js";
import { check } from "../workbench/check.js";
import { errand } from "../workbench/errands.js";
import { handoutView, material } from "../workbench/material.js";
import { greeting } from "./greeting.js";
import * as course from "./lessons.js";
import { drawMap, drawSteps } from "./map.js";
import { showReading } from "./reading.js";

const { exercise } = course.course;
const workshop = new Workshop("lesson", {
  run: () => run(),
  elsewhere,
  words: helperNames,
  toFile: () => errand(fox, "lessons.join", { exercise, codes: course.codes() }),
  fromFile: open,
});
const { fox, jobs, pane } = workshop;
let lesson = null;
let world = 0; // the index of the one in the picture

function elsewhere(place) {
  const id = place.lesson ?? place.file; // of a run's line, or of a check's
  const other = id !== lesson?.id && course.find(id);
  return other ? { title: `lesson ${other.number}`, link: course.linkTo(other) } : null;
}

/** The functions that the learner wrote to help with earlier lessons. */
function helperNames() {
  const earlier = course.lessons.slice(0, course.lessons.indexOf(lesson)).filter(course.isStarted);
  return earlier.flatMap((each) =>
    Array.from(course.codeOf(each).matchAll(/^def (\w+)(\(.*\)):/gm))
      .filter(([, name]) => name !== each.id)
      .map(([, name, brackets]) => ({ label: name + brackets, info: `Yours, from lesson ${each.number}.` })),
  );
}

function nameWorld(shown, { view }) {
  world = shown.world;
  const title = lesson.worlds > 1 ? `World ${world + 1} of ${lesson.worlds}` : "The world";
  byId("lesson-title").textContent = title;
  byId("lesson-given").hidden = !shown.call;
  byId("lesson-call").textContent = shown.call;
  byId("lesson-from-above").hidden = view.corridor;
  for (const entry of byId("lesson-legend").querySelectorAll("[data-tile]")) {
    entry.hidden = !view.rows.join("").includes(entry.dataset.tile);
  }
}

function showWorld(shown) {
  nameWorld(shown, shown.frame);
  workshop.showStart(shown.frame);
}

function play(result, options) {
  nameWorld(result, result.frames[0]);
  workshop.play(result, options);
}

function onward() {
  const next = course.after(lesson);
  const [label, link] = next
    ? [`On to lesson ${next.number}`, course.linkTo(next)]
    : ["See all your lessons", "#course"];
  const button = offer(label, () => (location.hash = link));
  button.classList.add("primary");
  return button;
}

async function run(chosen = { world }) {
  const parameters = { exercise, lesson: lesson.id, codes: course.codes(), ...chosen, report: true };
  const result = await jobs.work("lessons.run", parameters);
  const { won, done, summary, smallest } = result;
  const onEnd = () => drawSteps(lesson);
  if (done) course.markDone({ [lesson.id]: true });
  if (!won) return play(result);
  if (done) {
    const headline = lesson.worlds > 1 ? `You win all ${lesson.worlds} worlds!` : "Got the flag!";
    return play(result, { headline, after: [onward()], onEnd });
  }
  const watchLoss = () => play(smallest, { headline: "This is the smallest world that you lose." });
  play(result, {
    tone: "sly",
    headline: smallest ? "You win this world, but not all of mine!" : "You win, but it is no proof.",
    after: smallest ? [summary[0], offer("Watch the smallest", watchLoss)] : summary,
    cheer: false,
  });
}

async function showAnotherWorld() {
  workshop.stop();
  const asked = lesson;
  world = (world + 1) % lesson.worlds;
  const shown = await python.call("lessons.show", { exercise, lesson: lesson.id, world });
  if (asked !== lesson) return;
  showWorld(shown);
  fox.say("plain", byId("lesson-title").textContent, "Press Run to try your program on it.");
}

/** The command line's result for the whole course.py. The ticks are set by it. */
async function marked() {
  const result = await check(jobs, { exercise, codes: course.codes() });
  course.markDone(Object.fromEntries(result.checks.map(({ id, status }) => [id, status === "passed"])));
  drawSteps(lesson);
  return result;
}

async function checkAll() {
  fox.say("sly", "Checking all your lessons…");
  const worldOf = (failure) =>
    python.call("lessons.show", {
      exercise,
      lesson: optionOf(failure, "--lesson"),
      world: optionOf(failure, "--map"),
    });
  await workshop.showResult(await marked(), { watch, worldOf });
}

function watch(failure) {
  const lost = course.find(optionOf(failure, "--lesson"));
  if (lost !== lesson) {
    history.pushState(null, "", course.linkTo(lost));
    showLesson(lost);
  }
  const chosen = { world: optionOf(failure, "--map") ?? 0, seed: optionOf(failure, "--seed") };
  workshop.attempt(() => run(chosen));
}

/** A lesson that the file has not started keeps what it has here. */
async function open(source) {
  const codes = await errand(fox, "lessons.split", { exercise, source });
  const opened = course.lessons.filter(({ id }) => id in codes);
  for (const each of opened) {
    course.workOn(each).replace({ source: codes[each.id] });
  }
  showReading(lesson);
  fox.say("sly", "Checking all your lessons…");
  // The file is open by now, so a check that cannot finish must not say that it is not.
  const { total } = await marked().catch((error) => {
    if (!(error instanceof Refused)) throw error;
    return { total: error.message };
  });
  return [
    `It has code for ${opened.length} of the lessons here. The others are as you left them.`,
    "In each lesson, Undo brings back what was there before.",
    total,
  ];
}

function showScreen(heading) {
  byId("course-heading").textContent = heading;
  document.title = `${heading} · outfox`;
  byId("course-map").hidden = Boolean(lesson);
  byId("lesson-screen").hidden = byId("lesson-steps").hidden = !lesson;
}

/** A teacher may have set terms, such as a day by which to hand in. */
async function showTerms() {
  if (exercise !== "assignment") return;
  const card = byId("course-handout");
  card.replaceChildren(card.firstElementChild, handoutView(await material("assignment")));
  card.hidden = false;
}

function showLesson(next) {
  lesson = next;
  showScreen(`${lesson.number}. ${lesson.title}`);
  drawSteps(lesson);
  showReading(lesson);
  for (const part of byId("lesson-screen").querySelectorAll("[data-command]")) {
    part.hidden = !lesson.commands.includes(part.dataset.command);
  }
  byId("lesson-moves").parentElement.hidden = !lesson.countsMoves && lesson.worlds === 1;
  byId("lesson-another").hidden = lesson.worlds === 1;
  byId("lesson-legend").hidden = lesson.worlds > 1 && lesson !== course.lessons[0];
  pane.show({ topic: course.topicOf(lesson), name: "course.py", starter: lesson.starter });
  workshop.hideResult();
  showWorld(lesson.example);
  fox.say(...greeting(lesson));
}

export async function enter(name, route) {
  const usual = course.firstNotDone() ?? course.lessons[0];
  lesson = route === "lesson" ? (name ? course.find(name) : usual) : null;
  if (!lesson) {
    if (name) notify("This site has no lesson of that name. Here are all that it has.");
    showScreen(course.course.title);
    drawMap();
    return showTerms();
  }
  history.replaceState(null, "", course.linkTo(lesson));
  showLesson(lesson);
  window.scrollTo(0, 0);
  // What a job works out is lost with it, so its worlds are drawn beforehand.
  python.call("lessons.show", { exercise, lesson: lesson.id }).then(python.keepSpareWarm);
}

export const leave = () => workshop.stop();

onClick("lesson-another", showAnotherWorld);
onClick("lesson-check", () => workshop.attempt(checkAll));
course.onProgressElsewhere(() => (lesson ? drawSteps(lesson) : drawMap()));
