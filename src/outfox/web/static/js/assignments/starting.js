// As an assignment opens: starts it from earlier work where that is beyond doubt, and else offers to.

import { chooseFile } from "../files.js";
import * as python from "../python.js";
import * as records from "../records.js";
import { ofSite, places } from "./known.js";
import { load } from "./loading.js";
import { button, showNote } from "./note.js";
import { about, digest, digestOf, put, sourcesFor, take, topicsUnder, withNewStubs } from "./work.js";

/** @typedef {import("./known.js").Assignment} Assignment */
/** @typedef {import("./loading.js").Loaded} Loaded */
/** @typedef {import("./work.js").Source} Source */

const UNDO = "Undo brings back what was here before.";
const CHANGED = `Your teacher has changed this assignment, so its new functions are added to your program. ${UNDO}`;

/**
 * @param {Source} source
 * @param {Assignment} assignment
 */
function wordsFor({ type, key, title }, { room, prefix }) {
  if (type === "earlier") {
    const copy = room === "course" ? "your lessons" : "your program, with any new functions added";
    return {
      taken: `This goes on from “${title}”, so it starts with a copy of ${copy}. What you do here does not change “${title}”.`,
      offered:
        about(prefix).get("from") === key
          ? `You have changed “${title}” since it was copied here.`
          : `This goes on from “${title}”, and this browser has your work on that.`,
      label: `Start from “${title}”`,
    };
  }
  const where = {
    namesake: `“${title}”, on another site or link`,
    old: room === "course" ? "these lessons, outside this assignment" : "an assignment of this kind, from before this site was updated",
    practice: "this exercise as practice, outside this assignment",
  }[type];
  return {
    taken: `This starts with a copy of your work on ${where}.`,
    offered: `This browser also has your work on ${where}.`,
    label: { namesake: `Use my work on “${title}”`, old: "Use my earlier work", practice: "Use my practice" }[type],
  };
}

/**
 * 0.2.0 did not say which week its work was for, so only a site with one such week can tell.
 * @param {Assignment} assignment
 * @param {Source[]} sources
 * @returns {Source | undefined}
 */
function beyondDoubt({ prefix, kind, data }, sources) {
  const earlier = sources.filter(({ type }) => type === "earlier");
  const from = about(prefix).get("from");
  if (from) return earlier.find(({ key }) => key === from);
  if (earlier.length) return earlier.length === 1 ? earlier[0] : undefined;
  const isOnlyOne = !data && ofSite.filter((each) => each.kind === kind).length === 1;
  const isTaken = places().some((place) => place.kind === kind && about(place.prefix).get("from") === "old");
  return isOnlyOne && !isTaken ? sources.find(({ type }) => type === "old") : undefined;
}

/**
 * @param {Loaded} loaded
 * @returns {Promise<string[]>} what to say
 */
async function followCorrection(loaded) {
  const [notes, starter] = [about(loaded.prefix), digest(loaded.starter)];
  const { source } = records.read(loaded.topic);
  const isCorrected = notes.get("starter") && notes.get("starter") !== starter && typeof source === "string";
  const longer = isCorrected ? await withNewStubs(loaded, source) : source;
  if (longer !== source) put(loaded.topic, { source: longer });
  const { title, version } = loaded.summary;
  notes.set({ title, version, starter, ...(notes.get("version") !== version && { checked: "" }) });
  return longer === source ? [] : [CHANGED];
}

/**
 * @param {Loaded} loaded
 * @param {File} file
 */
async function startFromFile(loaded, file) {
  put(loaded.topic, { source: await withNewStubs(loaded, await python.call("files.read_program", { file })) });
  showNote([`This is ${file.name}, with any new functions added.`, UNDO]);
}

/**
 * @param {Assignment} assignment
 * @param {Loaded} loaded
 * @param {string[]} said what has happened already
 */
function explain(assignment, loaded, said) {
  const notes = about(assignment.prefix);
  const isStarted = Boolean(digestOf(topicsUnder(assignment.prefix)));
  const sources = sourcesFor(assignment);
  const unseen = sources.filter(({ key, topics }) => !isStarted || notes.get("seen")[key] !== digestOf(topics));
  const sentences = [...said, ...new Set(unseen.map((source) => wordsFor(source, assignment).offered))];
  const offers = unseen.map((source) =>
    button(wordsFor(source, assignment).label, async () => {
      await take(loaded, source);
      showNote([wordsFor(source, assignment).taken, isStarted ? UNDO : ""]);
    }),
  );
  if (isStarted && offers.length) sentences.push("You can copy it in place of what is here, and Undo takes that back.");
  if (assignment.continues && !isStarted && !sources.some(({ type }) => type === "earlier")) {
    const week = ofSite.find(({ id }) => id === assignment.continues)?.title ?? assignment.continues;
    sentences.unshift(
      `This goes on from “${week}”, but this browser has no work of yours on that.`,
      "Do that first, or restore it from “My work”, or start afresh here.",
    );
    if (assignment.room !== "course") {
      offers.push(button("Open my earlier program", () => chooseFile((/** @type {File} */ file) => startFromFile(loaded, file))));
    }
  }
  // Nothing else leads to what 0.2.0 saved, so that stays on offer until some week has taken it.
  const isHeld = assignment.room === "course" || places().some(({ prefix }) => about(prefix).get("from") === "old");
  const declined = unseen.filter(({ type }) => type !== "old" || isHeld).map(({ key, topics }) => [key, digestOf(topics)]);
  if (sentences.length) showNote(sentences, offers, () => notes.set({ seen: { ...notes.get("seen"), ...Object.fromEntries(declined) } }));
}

/**
 * @param {Assignment} assignment
 * @returns {Promise<{loaded: Loaded, explain: () => void}>} `explain` shows the note, if there is one
 */
export async function start(assignment) {
  const loaded = await load(assignment);
  const notes = about(assignment.prefix);
  const isUntouched = () => ["", notes.get("given")].includes(digestOf(topicsUnder(assignment.prefix)));
  const said = await followCorrection(loaded);
  const source = isUntouched() && beyondDoubt(assignment, sourcesFor(assignment));
  if (source && notes.get("seen")[source.key] !== digestOf(source.topics)) {
    await take(loaded, source);
    said.push(wordsFor(source, assignment).taken);
  }
  return { loaded, explain: () => explain(assignment, loaded, said) };
}
