// A file's work stays with its pupil, and replaces nothing unannounced.

import { html } from "../dom.js";
import { Question } from "./asking.js";
import { allWorkOf } from "./contents.js";
import { labelOf, nameOf, pupilCalled } from "./names.js";
import * as spaces from "./spaces.js";
import { switchTo, switchToNew } from "./switching.js";

/**
 * @typedef {object} Arrival
 * @property {string} file its name
 * @property {string} name its pupil's, if it says
 * @property {(space: import("./spaces.js").Space) => string} replaces in words, or nothing
 * @property {object} along what the page needs to finish, after a switch to another pupil
 */

/**
 * Asks, unless it is beyond doubt. Another pupil's work opens in a page of its own.
 * @param {Arrival} arrival
 * @returns {Promise<boolean>} whether it is to go into the work that is open
 */
export async function belongsHere({ file, name, replaces, along }) {
  const owner = pupilCalled(name);
  const isOwn = owner?.id === spaces.open.id;
  const isUnclaimed = !owner && !nameOf() && !allWorkOf();
  if (isUnclaimed || (isOwn && !replaces(spaces.open))) return true;

  /** @type {Question<boolean>} */
  const question = new Question();
  /** @type {(control: HTMLElement, effect: string) => HTMLElement} */
  const choice = (control, effect) => html("div", { class: "choice" }, control, html("p", { class: "aside" }, effect));
  /** @param {import("./spaces.js").Space} space */
  const effectOn = (space) => (replaces(space) ? `This replaces ${replaces(space)}.` : "This replaces nothing.");

  const mine = nameOf() ? `It is mine, and I am “${labelOf()}”` : "It is mine, and so is the work that is open";
  const here = choice(question.button(mine, () => question.close(true), isOwn ? "primary" : ""), effectOn(spaces.open));
  const label = name && !owner ? "Keep it under its own name" : "It is someone else's. Their name";
  const form = question.nameForm(label, "Keep it apart", (typed) => switchToNew(typed, along), owner ? "" : name);
  const apart = choice(form, "This opens it as a new pupil's work, and replaces nothing.");
  const choices = name && !owner ? [apart, here] : [here, apart];
  if (owner && !isOwn) {
    const theirs = question.button(`Switch to “${labelOf(owner)}”, and put it there`, () => switchTo(owner, along), "primary");
    choices.unshift(choice(theirs, effectOn(owner)));
  }
  const says = name ? `${file} holds the work of “${name}”.` : `${file} does not say whose work it holds.`;
  return Boolean(await question.ask("Whose work is this?", [says, ...choices]));
}
