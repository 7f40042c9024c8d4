// The course: its map at #course, and each lesson at #lesson/ID.

import { byId, onClick } from "../dom.js";
import { chooseFile, download } from "../files.js";
import { Fox, offer } from "../fox.js";
import { notify } from "../notices.js";
import * as python from "../python.js";
import { optionOf, Workshop } from "../robot/workshop.js";
import { errand } from "../workbench/errands.js";
import { handoutView } from "../workbench/material.js";
import { finishOpening, handInLessons, open, textToDownload } from "./file.js";
import { greeting } from "./greeting.js";
import * as course from "./lessons.js";
import { drawMap, drawSteps } from "./map.js";
import { marked, settleTicks } from "./marking.js";
import { moveStep, showEarlierAnswers, showReading } from "./reading.js";

let { exercise } = course.course;
const workshop = new Workshop("lesson", {
  run: () => run(),
  elsewhere,
  words: helperNames,
  toFile: () => textToDownload(fox),
  fromFile: (source, name) => open(fox, source, name),
  onHandIn: () => handInLessons(fox),
  onChange: showKept,
});
const { fox, jobs, pane } = workshop;
const mapFox = new Fox("course-says");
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
    : ["See all your lessons", course.course.address];
  const button = offer(label, () => (location.hash = link));
  button.classList.add("primary");
  return button;
}

/** Before a lesson's last step, a run is not meant to reach the flag. */
function verdictOnStep(result) {
  const index = course.stepOf(lesson);
  if (index < 0 || index === lesson.steps.length - 1 || result.ending !== "stopped" || !result.steps.length) return {};
  const asPlanned = { isUnfinished: true, tone: "plain" };
  const remark = result.step_remarks[index];
  if (!result.steps[index]) {
    const advice = "Compare Printed, under your program, with what the step should print.";
    return { ...asPlanned, headline: `Step ${index + 1} does not work yet.`, after: [remark || advice] };
  }
  const onward = offer(`On to step ${index + 2}`, () => {
    moveStep(index + 1 - course.stepOf(lesson));
    fox.say("plain", `Step ${index + 2}`, "Change your program, and run it again.");
  });
  onward.classList.add("primary");
  return { ...asPlanned, tone: "good", headline: `Step ${index + 1} works!`, after: [remark, onward] };
}

async function run(chosen = { world }) {
  const played = lesson;
  const parameters = { exercise, lesson: lesson.id, codes: course.work().codes, ...chosen, report: true };
  const result = await jobs.work("lessons.run", parameters);
  const { won, done, summary, smallest } = result;
  const onEnd = () => drawSteps(lesson);
  if (done) course.keepWin(played, result.answer);
  if (played !== lesson) return;
  showKept();
  if (!won) return play(result, verdictOnStep(result));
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

async function checkAll() {
  fox.say("sly", "Checking all your lessons…");
  const worldOf = (failure) =>
    python.call("lessons.show", {
      exercise,
      lesson: optionOf(failure, "--lesson"),
      world: optionOf(failure, "--map"),
    });
  // A file that cannot be run at all has its error in the lesson that the failure names.
  const toSearch = (id, text, place) => {
    const failing = course.find(id) ?? course.find(place?.file) ?? lesson;
    return { exercise, lesson: failing.id, codes: course.work().codes };
  };
  await workshop.showResult(await marked(jobs), { watch, worldOf, toSearch });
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

function openOnMap(file) {
  byId("course-says").hidden = false;
  mapFox.say("plain", `Opening ${file.name}…`);
  mapFox.attempt("I cannot open that.", async () => {
    const details = await open(mapFox, errand(mapFox, "files.read_program", { file }), file.name);
    mapFox.say("plain", `I have opened ${file.name}.`, ...details);
  });
}

async function downloadOnMap() {
  byId("course-says").hidden = false;
  mapFox.say("plain", "Joining your lessons…");
  download("course.py", await textToDownload(mapFox));
  mapFox.say("good", "Look for course.py in your downloads.", "It has your winning answer to each lesson with a tick.");
}

function handInOnMap() {
  byId("course-says").hidden = false;
  mapFox.say("plain", "Hand in gives you one file, with all your lessons.");
  return handInLessons(mapFox);
}

function showKept() {
  byId("lesson-kept").hidden = !lesson || !course.isTryingAgain(lesson);
}

function showProgress() {
  if (!lesson) return drawMap();
  drawSteps(lesson);
  showEarlierAnswers();
  showKept();
}

function showScreen(heading) {
  byId("course-heading").textContent = heading;
  document.title = `${heading} · outfox`;
  byId("course-map").hidden = Boolean(lesson);
  byId("lesson-screen").hidden = byId("lesson-steps").hidden = !lesson;
}

/** A teacher may have set terms, such as a day by which to hand in. */
function showTerms() {
  const card = byId("course-handout");
  card.hidden = !course.course.prefix;
  if (!card.hidden) card.replaceChildren(card.firstElementChild, handoutView(course.course));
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
  showKept();
  workshop.hideResult();
  showWorld(lesson.example);
  fox.say(...greeting(lesson));
}

export async function enter(rest, address, assignment) {
  const [route, name] = assignment ? rest.split("/") : [address, rest];
  lesson = null;
  course.use(assignment);
  ({ exercise } = course.course);
  byId("lesson-steps").querySelector(".button").href = course.course.address;
  byId("course-says").hidden = true;
  finishOpening();
  settleTicks();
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
onClick("lesson-bring-back", () => {
  pane.replace(course.answerOf(lesson));
  pane.editor.goTo(1);
  fox.say("plain", "This is your winning answer.", "Undo brings back what was here before.");
});
onClick("course-open", () => chooseFile(openOnMap));
onClick("course-download", downloadOnMap);
onClick("course-hand-in", handInOnMap);
course.onProgress(() => {
  showProgress();
  settleTicks();
});
