// The list of assignments at #assignment, and the way in for a link at #set/FORMAT/DATA.

import { html } from "../dom.js";
import { Refused } from "../errors.js";
import { Saved } from "../storage.js";
import { known, ofLinks, ofSite, placed } from "./known.js";
import { materialIn } from "./loading.js";
import { button } from "./note.js";
import { progressOf } from "./progress.js";

/** @typedef {import("./known.js").Assignment} Assignment */
/** @typedef {import("./known.js").Summary} Summary */

let visits = 0;

/** @param {string} name */
const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`assignments-${name}`));

/**
 * `replaced` has the versions that corrections have taken the place of.
 * @param {Assignment} assignment
 */
const linkOf = ({ prefix }) => new Saved(`${prefix}link`, { replaced: [], opened: 0 });

/** @param {Assignment} assignment */
function card(assignment) {
  const { title, address, data } = assignment;
  const takeOff = () => {
    linkOf(assignment).set({ hidden: true });
    showList(`“${title}” is off the list. Its link brings it back, with your work.`);
    part("title").focus();
  };
  const remove = button("Take off the list", takeOff);
  remove.ariaLabel = `Take off the list: ${title}`;
  const fromLink = html("p", { class: "aside" }, `From a link, opened on ${dayOf(assignment)}`);
  const heading = html("h2", { dir: "auto" }, html("a", { href: address }, title));
  return html("li", { class: "card" }, heading, html("p", {}, progressOf(assignment)), ...(data ? [fromLink, remove] : []));
}

/** @param {Assignment} assignment */
const dayOf = (assignment) => new Date(linkOf(assignment).get("opened")).toLocaleDateString("en-GB", { dateStyle: "long" });

/**
 * @param {string} sentence
 * @param {HTMLElement[]} choices
 */
function say(sentence, ...choices) {
  const offers = choices.length ? [html("div", { class: "row" }, ...choices)] : [];
  part("says").replaceChildren(...(sentence ? [html("div", { class: "card stack" }, html("p", {}, sentence), ...offers)] : []));
}

function showList(sentence = "") {
  const all = known();
  part("list").replaceChildren(...all.map(card));
  say(sentence || (all.length ? "" : "There is no assignment here yet. Open the link that your teacher gave you."));
}

/**
 * @param {Assignment} assignment
 * @param {object} [changes] to what is kept of its link
 */
function goTo(assignment, changes) {
  if (assignment.origin.startsWith("link-")) linkOf(assignment).set({ ...changes, hidden: false });
  location.replace(assignment.address);
}

/**
 * Nothing in a link proves who made it, so only the pupil can tell a correction from a namesake.
 * @param {Summary} summary
 * @param {string} data
 */
function join(summary, data) {
  const namesakes = ofLinks().filter(({ id, kind }) => id === summary.id && kind === summary.kind);
  const same = [...ofSite, ...namesakes].find((each) => each.version === summary.version || each.data === data);
  if (same) return goTo(same);
  const add = () => {
    let origin = `link-${summary.version}`;
    while (namesakes.some((each) => each.origin === origin)) origin += "_";
    goTo(placed(summary, origin), { summary, data, opened: Date.now() });
  };
  if (!namesakes.length) return add();
  const choices = namesakes.map((held) => {
    const replaced = linkOf(held).get("replaced");
    const name = `“${held.title}” of ${dayOf(held)}`;
    if (replaced.includes(summary.version)) return button(`Go on with the corrected ${name}`, () => goTo(held));
    const correct = () => goTo(held, { summary, data, replaced: [...replaced, held.version] });
    return button(`It corrects ${name}: keep my work`, correct);
  });
  say(
    `This link is for “${summary.title}”. You already have an assignment with the same short name, ${summary.id}, from another link. Which is this? Either way, none of your work is lost.`,
    ...choices,
    button("It is a different assignment", add),
  );
}

/**
 * @param {string} rest
 * @param {string} route
 */
export async function enter(rest, route) {
  const visit = ++visits;
  if (route !== "set") return showList(rest && "This browser has no one assignment at that address. Choose from the list, or open your teacher's link.");
  showList("Opening the assignment in this link…");
  try {
    const data = rest.match(/^[^/]*\/?[\w-]*/)?.[0] ?? ""; // less a full stop that came with it
    const { summary } = await materialIn(data);
    if (visit === visits) join(summary, data);
  } catch (error) {
    if (visit === visits) say(`This link does not open. ${error instanceof Refused ? error.message : ""}`);
    if (!(error instanceof Refused)) throw error;
  }
}

export const leave = () => visits++;
