// "Set an assignment": keeps the draft, asks Python about it as it changes, and makes the link.

import { MOST_LINK_CHARACTERS } from "../assignments/known.js";
import { count, onClick, onSubmit } from "../dom.js";
import { Refused } from "../errors.js";
import { chooseFile } from "../files.js";
import { linkData, MOST_BYTES, readLink } from "../links.js";
import * as python from "../python.js";
import { kindOf, kinds, newId, remember, textOf } from "./assignments.js";
import { drawChecks, drawColumns, drawFields, drawLook, drawOwnPoints, form, showMistake } from "./fields.js";
import * as kept from "./kept.js";
import { address, confirmed, control, part, say, showScreen } from "./page.js";

/** @typedef {import("./fields.js").Draft} Draft */
/** @typedef {import("./assignments.js").Listed} Listed */

const PAUSE_MS = 400; // in typing, before Python is asked
const SHARED_LINK = /\S*#(?:house|robot)\/(\d+\/[\w-]+)\S*/g;
const TOO_LARGE = "This is too much for a link to carry. Make it shorter.";
const SAVED = "Your draft is saved as you type.";
const CORRECTING = "A correction has a new link. Students who open it keep their work.";

let draftKey = "";
let draft = blank();
let edits = 0; // so that an answer about an older draft is dropped
let timer = 0;

const kind = () => kindOf(draft.exercise) ?? kinds[0];

/** @returns {Draft} */
function blank() {
  const [{ id: exercise, parts }] = kinds;
  const texts = { id: "", title: "", preface: "", continues: "", column: "", late_penalty: "" };
  return { exercise, parts: parts.map(([n]) => n), requires: [], data: {}, options: {}, points: {}, teacher: [], ...texts };
}

/**
 * @param {string} mode
 * @param {Listed} [source]
 * @returns {Promise<Draft>}
 */
async function firstDraft(mode, source) {
  if (!source) return blank();
  /** @type {Draft} */
  const same = await python.call("setting.form_of", { text: await textOf(source) });
  if (mode === "correct") return same;
  const next = (kindOf(same.exercise)?.parts ?? []).map(([n]) => n).find((n) => n > Math.max(...same.parts));
  return { ...same, id: "", title: "", preface: "", continues: same.id, parts: next ? [...same.parts, next] : same.parts };
}

/**
 * Each way in has a draft of its own, so that none replaces another.
 * @param {AbortSignal} signal
 * @param {string} mode "set", "correct" or "continue"
 * @param {Listed} [source]
 */
export async function show(signal, mode, source) {
  const key = source ? `draft/${mode}/${source.key}` : "draft/set";
  edits++;
  part("set-title").textContent = mode === "correct" ? "Correct an assignment" : "Set an assignment";
  part("form-note").textContent = mode === "correct" ? CORRECTING : SAVED;
  form.inert = true;
  say("form-says", "Waking Python up…", "busy");
  showScreen("set");
  const first = kept.read(key) ?? (await firstDraft(mode, source));
  if (signal.aborted) return;
  [draftKey, draft, form.inert] = [key, { ...blank(), ...first }, false];
  part("kinds").toggleAttribute("disabled", Boolean(source));
  drawFields(draft, kind());
  drawOwnPoints(draft, removeOwnPoints);
  await review();
}

/**
 * Gives Python's reply, unless the draft has changed meanwhile.
 * @param {string} id
 */
async function review(id = draft.id) {
  clearTimeout(timer);
  const edit = ++edits;
  part("form-name").textContent = draft.title.trim() || kind().title;
  const reply = await python.call("setting.review", { form: { ...draft, id } });
  if (reply.text) {
    reply.data = await linkData(reply.text);
    if (reply.data.length > MOST_LINK_CHARACTERS || new Blob([reply.text]).size > MOST_BYTES) {
      const isData = (draft.data[kind().data] ?? "").length > draft.preface.length;
      reply.mistake = { field: isData ? "data" : "preface", message: TOO_LARGE };
    }
  }
  if (edit !== edits) return null;
  if (reply.checks) drawChecks(draft, reply.checks);
  drawColumns(draft, reply.columns);
  drawLook(reply.look);
  reply.atFault = showMistake(reply.mistake);
  if (reply.mistake) say("form-says", `Not ready yet. ${reply.mistake.message}`, "bad");
  else say("form-says", `Marked out of ${count(reply.maximum, "point")}.`);
  return reply;
}

function changed() {
  edits++;
  kept.write(draftKey, draft);
  clearTimeout(timer);
  timer = setTimeout(review, PAUSE_MS);
}

/** @param {{text: string, warning?: string}} data */
function setData({ text, warning = "" }) {
  say("data-warning", warning, "warn");
  if (control(form, "data").value !== text) control(form, "data").value = text;
  draft.data[kind().data] = text;
  draft.column = "";
  changed();
}

/** @param {unknown} error */
function refuseData(error) {
  if (!(error instanceof Refused)) throw error;
  clearTimeout(timer);
  edits++;
  showMistake({ field: "data", message: error.message })?.focus();
}

/** A house or a level that was shared as a link is put in the link's place. */
async function unpackLinks() {
  const typed = control(form, "data").value;
  let text = typed;
  for (const [link, data] of typed.matchAll(SHARED_LINK)) {
    const shared = await readLink(data);
    text = text.replace(link, () => `${shared}\n`);
  }
  if (text !== typed && control(form, "data").value === typed) setData({ text });
}

/** @param {number} row */
function removeOwnPoints(row) {
  draft.teacher.splice(row, 1);
  drawOwnPoints(draft, removeOwnPoints);
  part("own-add").focus();
  changed();
}

form.addEventListener("input", ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  const [group, ...rest] = name.split(".");
  const ticked = () => new FormData(form).getAll(name).map(String);
  if (name === "data") {
    setData({ text: value });
    unpackLinks().catch(refuseData);
  } else if (name === "exercise") {
    Object.assign(draft, { exercise: value, continues: "", points: {} });
    draft.parts = kind().parts.map(([n]) => n);
    drawFields(draft, kind());
  } else if (name === "parts") draft.parts = ticked().map(Number);
  else if (name === "requires") draft.requires = ticked();
  else if (group === "teacher") Object.assign(draft.teacher[Number(rest[0])], { [rest[1]]: value });
  else if (group === "points" || group === "options") draft[group][rest.join(".")] = value;
  else Object.assign(draft, { [name]: value });
  changed();
});

onClick("teacher-own-add", () => {
  const rows = draft.teacher.push({ name: "", points: "" });
  drawOwnPoints(draft, removeOwnPoints);
  control(form, `teacher.${rows - 1}.name`).focus();
});

onClick("teacher-data-open", () =>
  chooseFile((/** @type {File} */ file) => python.call("setting.read", { file }).then(setData, refuseData)),
);

onClick("teacher-form-discard", async () => {
  if (!(await confirmed("Discard this draft?", "What you have typed in this form will be gone.", "Discard it"))) return;
  kept.remove(draftKey);
  location.hash = address();
});

// Enter in a field means "next" to many people, and would set a half-written assignment.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});

onSubmit(form, async () => {
  say("form-says", "Making the link…", "busy");
  const reply = await review(draft.id || newId(draft.title));
  if (!reply || reply.mistake) return reply?.atFault?.focus();
  remember(reply, reply.data);
  kept.remove(draftKey);
  location.replace(address("link", reply.summary.id));
});

export function leave() {
  clearTimeout(timer);
  edits++;
}
