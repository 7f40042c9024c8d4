// Find my bug. The fox names a line and says what it did. The hint and the repair wait to be asked for.

import { html } from "../dom.js";
import { offer } from "../fox.js";
import { check } from "./check.js";

/** @typedef {{file: string, line: number, code: string}} Place */
/** @typedef {{place: Place, what_it_did: string, hint: string, gain: string, repair: string}} Suspect */
/** @typedef {{witness?: {can_replay: boolean}, command?: string[]}} Failure */
/**
 * @typedef {object} Findings
 * @property {Suspect[]} suspects
 * @property {string} why_none
 * @property {string | null} first
 * @property {{id: string, failures: Failure[]}[]} checks
 */
/**
 * @typedef {object} Room
 * @property {import("../fox.js").Fox} fox
 * @property {import("./jobs.js").Jobs} jobs
 * @property {(place: Place) => void} mark shows the line in the editor
 * @property {(line: number, place: Place) => void} onLine goes to it
 * @property {(failure: Failure) => void} watch
 */

/**
 * @param {Room} room
 * @param {{exercise: string, lesson?: string}} work as for `check`, or a `lesson` and all the `codes`
 */
export async function findBug(room, work) {
  room.fox.say("sly", "Looking for your bug…", "I am trying small changes to your lines. Stop ends this.");
  /** @type {Findings} */
  const found = await check(room.jobs, { task: work.lesson ? "exercises.find_in_lesson" : "exercises.find", ...work });
  const failure = found.checks.find(({ id }) => id === found.first)?.failures[0];
  const canWatch = failure?.witness?.can_replay || failure?.command?.length;
  const step = failure && canWatch ? offer("Step through it", () => room.watch(failure)) : null;
  if (found.suspects.length) tell(room, found.suspects, step);
  else room.fox.say("plain", "I found no line to blame.", found.why_none, step);
}

/**
 * @param {Room} room
 * @param {Suspect[]} suspects the first is told of, and the others are offered
 * @param {HTMLElement | null} step
 * @param {number} hints how many have been asked for
 */
function tell(room, suspects, step, hints = 0) {
  const [{ place, what_it_did, hint, gain, repair }, ...others] = suspects;
  const more = ["Give me a hint", "Show me the repair"][hints];
  room.mark(place);
  room.fox.say(
    "sly",
    `Look at line ${place.line}.`,
    html("code", {}, place.code),
    ...(hints ? [hint] : [...what_it_did.split("\n"), gain]),
    hints > 1 && html("pre", { class: "repair", tabindex: "0" }, repair),
    offer(`Go to line ${place.line}`, () => room.onLine(place.line, place)),
    more && offer(more, () => tell(room, suspects, step, hints + 1)),
    others.length && offer("Another line", () => tell(room, [...others, suspects[0]], step)),
    step,
  );
}
