// The robot maze: the level, and the ways to try a program on it.

import { recordCheck } from "../assignments/progress.js";
import { byId, onClick } from "../dom.js";
import { Refused } from "../errors.js";
import { celebrate, offer } from "../fox.js";
import { readLink, share } from "../links.js";
import * as python from "../python.js";
import { check } from "../workbench/check.js";
import { handoutView, material } from "../workbench/material.js";
import { ownLevel, setUpMaker } from "./maker.js";
import * as picker from "./picker.js";
import { optionOf, Workshop } from "./workshop.js";

const GREETINGS = {
  shown: ["plain", "Drive the robot to the flag, and grab it.", "Change the program, then Run it."],
  hidden: ["sly", "I have hidden this map.", "Use the sensors: ultrasonic() and light_sensor()."],
  own: ["good", "This level can be won!", "Click or drag to place a piece. Run tries any_level()."],
};

const workshop = new Workshop("robot", { run });
const { fox, jobs, pane } = workshop;
const builtIn = {
  ...(await material("robot")),
  title: "Robot maze",
  topic: "program",
  starter: byId("robot-starter").content.textContent,
};
let exercise = null;
let showings = 0;

function showStage(making) {
  byId("maker-tiles").hidden = !making;
  for (const id of ["robot-world", "robot-transport", "maker-edit"]) byId(id).hidden = making;
}

function play(result, options) {
  showStage(false);
  workshop.play(result, { ...options, onEnd: picker.showBadges });
}

/** Returns the level's first frame, unless something newer has been asked for meanwhile. */
async function drawLevel() {
  const showing = ++showings;
  showStage(picker.choice() === "mine");
  const { level, seed } = picker.chosenLevel();
  const shown = await python.call("robot.show", { level, seed });
  if (showing !== showings) return null;
  picker.keepSeed(shown.seed);
  workshop.showStart(shown.frame);
  return shown.frame;
}

async function showLevel() {
  workshop.stop();
  await fox.attempt("Not yet!", async () => {
    const frame = await drawLevel();
    if (!frame || jobs.isWorking) return;
    const kind = picker.choice() === "mine" ? "own" : frame.view.hidden ? "hidden" : "shown";
    fox.say(...GREETINGS[kind]);
  });
}

async function run(source) {
  const chosen = picker.chosenLevel();
  const result = await jobs.work("robot.run", { source, ...chosen });
  picker.keepSeed(result.seed);
  if (result.won) picker.markWon(chosen.number);
  play(result, { after: [result.won && whatNext(chosen.number)] });
}

function whatNext(number) {
  const next = picker.levelToWinAfter(number);
  if (!next) return offer("Every level is won. Now find my bug", () => workshop.attempt(prove));
  return offer(`On to level ${next}`, () => {
    picker.select(String(next));
    showLevel();
  });
}

async function runAll(source) {
  const levels = picker.numberedLevels();
  const { won, lost } = await jobs.work("robot.run_all", { source, levels, report: true });
  won.forEach(picker.markWon);
  picker.showBadges();
  if (lost) {
    picker.select(String(lost.number));
    const headline = won.length
      ? `You win ${won.length} of ${levels.length} levels. The first that you lose is level ${lost.number}.`
      : `No level is won yet. Start with level ${lost.number}.`;
    return play(lost, { headline });
  }
  celebrate();
  fox.say(
    "sly",
    levels.length > 1 ? `You win all ${levels.length} levels!` : "You win the level!",
    "But does any_level() win every corridor? Press Find my bug.",
  );
}

async function prove(source) {
  const size = byId("robot-size").value.match(/\d+/g)?.map(Number);
  fox.say("sly", size ? "Trying any_level() on the mazes…" : "Trying any_level() on every corridor…");
  const { proved, summary, smallest } = await jobs.work("robot.prove", { source, size, report: true });
  if (smallest) {
    picker.select("bug", { level: smallest.level, seed: smallest.seed });
    const isTried = smallest.ending !== "not_attempted";
    const headline = isTried ? "Found one!" : "There is nothing to try yet.";
    return play(smallest, { headline, before: isTried ? summary : [] });
  }
  if (picker.drop("bug")) await drawLevel().catch(() => {}); // an own level may be half drawn
  const headline = proved ? "You outfoxed me!" : "I found no bug, this time.";
  fox.say(proved ? "good" : "sly", headline, ...summary);
  if (proved) celebrate();
}

async function checkAll(source) {
  fox.say("sly", "Checking…");
  const result = await check(jobs, { exercise: exercise.exercise, source });
  recordCheck(exercise, result);
  for (const { id, status } of result.checks) {
    if (status === "passed") picker.markWon(Number(id.replace("level_", "")));
  }
  picker.showBadges();
  const worldOf = ({ picture }) => picture && python.call("robot.show", { level: picture.level });
  const toSearch = (id, text) => ({ exercise: exercise.exercise, source: text });
  await workshop.showResult(result, { watch, worldOf, toSearch });
}

function watch(failure) {
  const level = optionOf(failure, "--map");
  if (level) picker.select("bug", { level, seed: optionOf(failure, "--seed") });
  else picker.select(optionOf(failure, "--level"));
  workshop.attempt(run);
}

/** The level is chosen before Python has checked it, so that an early Run is of this one. */
async function followLink(link) {
  const desk = document.querySelector("#robot-room .workshop");
  try {
    desk.inert = true;
    const level = await readLink(link).finally(() => (desk.inert = false));
    picker.select("shared", { level });
    await Promise.all([showLevel(), python.call("robot.show", { level })]);
  } catch (error) {
    if (error instanceof Refused) {
      picker.drop("shared");
      await showLevel();
    }
    throw error;
  }
}

async function shareLevel() {
  const { line } = await python.call("robot.show", { level: ownLevel() });
  await share("robot", line);
}

function show(next) {
  exercise = next;
  byId("robot-heading").textContent = exercise.title;
  pane.show(exercise);
  picker.showLevels(exercise);
  byId("robot-all").hidden = !picker.numberedLevels().length;
  const card = byId("robot-handout");
  card.replaceChildren(card.firstElementChild, handoutView(exercise));
  card.open = exercise !== builtIn;
  workshop.hideResult();
}

export async function enter(link, _, assignment = builtIn) {
  if (assignment !== exercise) show(assignment);
  await (link ? fox.attempt("This link does not work.", () => followLink(link)) : showLevel());
  python.keepSpareWarm();
}

export const leave = () => workshop.stop();

picker.setUpPicker(showLevel);
setUpMaker({
  onChange: () => picker.choice() === "mine" && showLevel(),
  onRefused: (why) => {
    showings++;
    fox.say("bad", "Not that size.", why);
  },
});
onClick("robot-all", () => workshop.attempt(runAll));
onClick("robot-prove", () => workshop.attempt(prove));
onClick("robot-check", () => workshop.attempt(checkAll));
onClick("robot-share", () => fox.attempt("I cannot share it yet.", shareLevel));
