// The pupils of this computer: who is working, a new pupil, and removing one's work.

import { html } from "../dom.js";
import { Refused } from "../errors.js";
import * as records from "../records.js";
import { currentRoute } from "../routes.js";
import { Question } from "./asking.js";
import { allWorkOf } from "./contents.js";
import { checkedName, labelOf, nameOf, others } from "./names.js";
import * as spaces from "./spaces.js";
import { saveAll } from "./work-file.js";

/** @typedef {import("./spaces.js").Space} Space */

const NO_PASSWORD = "There is no password: anyone who uses this browser can open, change or remove anyone's work.";
const NOT_SAVED =
  "This browser has not saved all the work that is open, and switching would lose it. Save it to a file under “My work”. Then remove some work, or reload the page.";
const GONE = "That work has been removed in another tab. Close this, and look again.";

/** The next pupil may never have opened the link of the assignment that is on show. */
export function reload() {
  const { data } = currentRoute().assignment ?? {};
  if (data) history.replaceState(null, "", `#set/${data}`);
  location.reload();
}

/**
 * @param {Space} space
 * @param {object} [along] for the next page: see `spaces.carried`
 */
export function switchTo(space, along = {}) {
  if (spaces.isRemoved(space)) throw new Refused(GONE);
  records.saveAgain();
  if (!records.allSaved()) throw new Refused(NOT_SAVED);
  spaces.choose(space, along);
  reload();
}

/**
 * @param {string} typed
 * @param {object} [along]
 */
export const switchToNew = (typed, along) => switchTo(spaces.newSpace(), { ...along, name: checkedName(typed) });

/**
 * @param {Space} space
 * @returns {Promise<boolean | undefined>} whether it was removed
 */
function askToRemove(space) {
  /** @type {Question<boolean>} */
  const question = new Question();
  const [label, name, work] = [labelOf(space), nameOf(space), allWorkOf(space)];
  const unchanged = () => {
    if (spaces.isRemoved(space)) throw new Refused(GONE);
    if (nameOf(space) !== name) throw new Refused("That work has been given another name in another tab. Close this, and look again.");
    return space;
  };
  const save = question.button("Save it to a file first", () => question.say(...saveAll(unchanged())), "primary");
  const remove = question.button(`Remove the work of “${label}”`, () => {
    spaces.remove(unchanged());
    records.saveAgain();
    question.close(true);
  });
  return question.ask(`Remove the work of “${label}”?`, [
    work ? `This browser will forget ${work}. That cannot be undone, except from a file.` : "There is no work under this name.",
    html("div", { class: "row fill" }, work ? save : "", remove),
  ]);
}

export function askWho() {
  /** @type {Question<never>} */
  const question = new Question();
  const list = html("ul", { class: "pupils" });

  /** @param {Space} space */
  function entry(space) {
    const [label, isOpen] = [labelOf(space), space.id === spaces.open.id];
    const choose = question.button(label, () => (isOpen ? question.close() : switchTo(space)));
    Object.assign(choose, { dir: "auto", ariaCurrent: isOpen ? "true" : null });
    const remove = question.button("Remove", async () => {
      if (!(await askToRemove(space))) return;
      if (isOpen) return reload();
      draw();
      question.say("good", `The work of “${label}” is removed.`);
      list.closest("dialog").querySelector("button, input").focus();
    });
    remove.ariaLabel = `Remove: ${label}`;
    return html("li", {}, choose, isOpen ? html("span", { class: "aside" }, "open now") : "", remove);
  }

  function draw() {
    const byName = others().sort((one, other) => labelOf(one).localeCompare(labelOf(other)));
    const isSomeone = nameOf() || allWorkOf();
    list.replaceChildren(...[...(isSomeone ? [spaces.open] : []), ...byName].map(entry));
    list.hidden = !list.children.length;
  }

  draw();
  const add = question.nameForm("A new pupil's name", "Start", (typed) => switchToNew(typed));
  return question.ask("Who is working?", [list, add, html("p", { class: "aside" }, NO_PASSWORD)], "Close");
}
