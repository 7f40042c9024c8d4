// The teacher's first screen: what has been set, and the classes that this browser keeps.

import { MOST_LINK_CHARACTERS } from "../assignments/known.js";
import { count, html, onSubmit } from "../dom.js";
import { Refused } from "../errors.js";
import { readLink } from "../links.js";
import * as classes from "../marking/classes.js";
import * as python from "../python.js";
import { all, kindOf, own, remember } from "./assignments.js";
import { removeClass } from "./class.js";
import * as kept from "./kept.js";
import { address, button, confirmed, control, day, formPart, part, say, sayRefusal, showScreen } from "./page.js";

const NOT_A_LINK = "This is not the link of an assignment. Copy all of the link that your students were given.";

/**
 * @param {string} title
 * @param {string} href
 * @param {string} about
 * @param {HTMLElement[]} actions
 */
function entry(title, href, about, ...actions) {
  for (const each of actions) each.ariaLabel = `${each.textContent}: ${title}`;
  const words = html("div", {}, html("a", { href, dir: "auto" }, title), html("p", { class: "aside" }, about));
  return html("li", {}, words, ...actions);
}

/** @param {import("./assignments.js").Listed} assignment */
function assignmentEntry(assignment) {
  const { key, title, kind } = assignment;
  const action = (/** @type {string} */ label, /** @type {string} */ mode) => html("a", { class: "button", href: address(mode, key) }, label);
  const actions = [...(kindOf(kind) ? [action("Next week", "continue")] : []), action("Mark", "mark")];
  if ("prefix" in assignment) {
    return entry(title, assignment.address, assignment.data ? "From a link that was opened here" : "On this site", ...actions);
  }
  const about = `${kindOf(kind)?.title} · ${count(assignment.maximum, "point")} · ${day(assignment.made)}`;
  return entry(title, address("link", key), about, ...actions);
}

/** @param {string} path what follows "draft/" in its key */
function draftEntry(path) {
  const [mode, ...source] = path.split("/");
  const href = source.length ? address(mode, source.join("/")) : address(mode);
  const about = mode === "correct" ? "A correction that has no link yet" : "A draft that has no link yet";
  return entry(kept.read(`draft/${path}`)?.title || "Untitled", href, about);
}

async function drawClasses() {
  const entries = (await classes.list()).map(({ id, name, title, students, waiting, finished, changed }) => {
    const state = finished ? (waiting ? `${waiting} waiting for you` : "all marked") : "not finished";
    const about = [...(name === title ? [] : [title]), count(students, "student"), state, day(changed)].join(" · ");
    return entry(name, address("class", id), about, button("Remove", () => removeClass(id, name)));
  });
  part("classes").replaceChildren(...entries);
}

export async function show() {
  part("sets").replaceChildren(...kept.under("draft/").map(draftEntry), ...all().map(assignmentEntry));
  say("adopt-says", "");
  showScreen("start");
  await drawClasses();
}

/** @param {string} link */
async function adopt(link) {
  const data = link.match(/#set\/(\d+\/[\w-]+)/)?.[1];
  if (!data || data.length > MOST_LINK_CHARACTERS) throw new Refused(NOT_A_LINK);
  say("adopt-says", "Reading the link…", "busy");
  const described = await python.call("setting.describe", { text: await readLink(data) });
  const { id, version } = described.summary;
  const held = own().find((each) => each.id === id && each.version !== version);
  say("adopt-says", "");
  const consequence = "This link is another version of it. Your list can hold only one of the two.";
  if (held && !(await confirmed(`Replace “${held.title}” on your list?`, consequence, "Replace it"))) return;
  remember(described, data);
  formPart("adopt").reset();
  location.hash = address("link", id);
}

onSubmit(formPart("adopt"), () => adopt(control(formPart("adopt"), "link").value).catch((error) => sayRefusal("adopt-says", error)));
