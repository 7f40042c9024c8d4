// The dialog in which a game is set up. A class may be watching, so it can hide the list's words.

import { byId, count, html, onClick, onSubmit } from "../dom.js";
import { Refused } from "../errors.js";
import { chooseFile } from "../files.js";
import * as python from "../python.js";
import { takingTurns } from "../turns.js";
import { UndoButtons } from "../undo.js";
import { drafts, hasOwnList, lacksList, longLists } from "./saved.js";

const TYPING_MS = 400; // a list is read once the typing has paused this long
const LONGEST_SAVED = 100_000; // characters, as for the list of a game
const BUILT_IN = { text: "", name: "", column: "", fingerprint: "" };
const TOO_LONG = "It is too long to keep in this browser: after a reload, open it again to go on.";

const dialog = byId("hangman-settings");
const fields = byId("hangman-new").elements;
const inTurn = takingTurns();
const undoButtons = new UndoButtons(byId("hangman-list-history"), null, {
  undo: "Previous list",
  redo: "Next list",
});
let draft = null; // one of `drafts`
let list = BUILT_IN;
let typing = null; // the timer, while the field has words that have not been read
let offered = null; // what `read` was last given
let columns = []; // to choose from
let unusable = false; // whether the list that was last offered was refused, or awaits an answer
let starting = false;
let handlers = null;

function tell(tone, ...sentences) {
  byId("hangman-list").dataset.tone = tone;
  byId("hangman-list").textContent = sentences.filter(Boolean).join(" ");
}

async function orRefusal(action) {
  try {
    await action();
    return true;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    tell("bad", error.message);
    return false;
  }
}

function showWords(shown) {
  fields.show.checked = shown;
  fields.words.classList.toggle("masked", !shown);
  byId("hangman-preview").hidden = !shown;
  showColumns(columns, fields.column.value);
}

function showColumns(choices, chosen) {
  columns = choices;
  const options = columns.map(({ value, label, cell }) =>
    html("option", { value }, cell && fields.show.checked ? `${label} (${cell})` : label),
  );
  fields.column.replaceChildren(html("option", { value: "" }, "Choose…"), ...options);
  fields.column.value = chosen;
  fields.column.parentElement.hidden = !columns.length;
}

/** The notes quote the list, so they are hidden with its words. */
function showAbout({ count: words, sizes, preview, notes }) {
  const own = hasOwnList(list);
  const name = own ? list.name || "Your list" : "The built-in list";
  const size = `${name} has ${count(words, "word")}.`;
  const ofLengths = sizes.map(([length, many]) =>
    html("li", {}, html("b", {}, count(length, "letter")), `: ${count(many, "word")}`),
  );
  byId("hangman-sizes").replaceChildren(...ofLengths);
  const more = own && notes.length > 1 && !fields.show.checked;
  tell("good", size, list.fingerprint && TOO_LONG, more && "Show the words to see what was left out.");
  const first = preview.join(", ") + (words > preview.length ? ", …" : "");
  const lines = own ? [first, ...notes.slice(1)] : [];
  byId("hangman-preview").replaceChildren(...lines.map((line) => html("li", {}, line)));
  byId("hangman-close").hidden = !own;
}

/** "Previous list" brings back what was there. */
function putInField(text, name) {
  fields.words.value = text;
  draft.replace({ text, name: text && name });
}

/** Make `source`, a text or a file, the list of the next game, unless it needs an answer first. */
async function accept({ source, name, column = "", lettersSeen = false }) {
  const length = Math.trunc(fields.letters.valueAsNumber);
  const about = await python.call("hangman.describe", { ...source, name, length, column });
  showColumns(about.columns, column);
  if (!about.count) throw new Refused("Several columns of this table could be the words. Choose one.");
  if (about.encoding_warning && !lettersSeen) {
    byId("hangman-letters-right").hidden = false;
    throw new Refused(about.encoding_warning);
  }
  const { text, fingerprint } = about;
  list = { text, fingerprint, column, name: hasOwnList(about) ? name : "" };
  if (fingerprint) longLists.set(fingerprint, { ...source, column });
  if (source.file) putInField(text, list.name);
  // A length that was typed while the list was being read stays.
  if (Object.is(length, Math.trunc(fields.letters.valueAsNumber))) {
    fields.letters.value = about.length;
  }
  showAbout(about);
  if (fingerprint && handlers.onLongList(fingerprint)) dialog.close();
}

function forgetList() {
  for (const id of ["hangman-preview", "hangman-sizes"]) byId(id).replaceChildren();
}

async function read(offer) {
  if (offer.source !== offered?.source) showColumns([], "");
  offered = offer;
  byId("hangman-letters-right").hidden = true;
  unusable = !(await orRefusal(() => accept(offer)));
  if (!unusable) return;
  forgetList();
  byId("hangman-close").hidden = false;
  if (offer.source.file) byId("hangman-list").scrollIntoView({ block: "center" });
}

function readField() {
  clearTimeout(typing);
  typing = null;
  const name = () => (list.fingerprint ? "" : list.name);
  return inTurn(() => read({ source: { text: fields.words.value }, name: name() }));
}

async function submit() {
  if (typing) readField();
  await inTurn(async () => {
    if (!dialog.open) return;
    if (unusable) return byId("hangman-list").scrollIntoView({ block: "nearest" });
    if (lacksList(list)) return tell("bad", "Open the list again, or use the built-in list.");
    const { letters, lives, host, seed } = fields;
    const [length, chosen] = [letters.valueAsNumber, { host: host.value, seed: seed.value }];
    await orRefusal(() => handlers.onStart({ ...list, ...chosen, length, lives: lives.valueAsNumber }));
  });
}

export const closeSettings = () => dialog.close();

/**
 * `onStart(settings)` may refuse them. `onLongList(fingerprint)` says whether that list is the one
 * that a game was waiting for.
 */
export function openSettings(game, { hosts, hideWords, draft: saved, ...given }) {
  handlers = given;
  draft = saved;
  undoButtons.follow(draft);
  list = { text: game.text, name: game.name, column: game.column, fingerprint: game.fingerprint };
  unusable = false;
  fields.host.replaceChildren(...hosts.map((host) => html("option", {}, host)));
  fields.host.value = hosts.includes(game.host) ? game.host : hosts[0];
  fields.letters.value = game.length;
  fields.lives.value = game.lives;
  fields.seed.value = "";
  putInField(game.text, game.name);
  showColumns([], "");
  showWords(!hideWords);
  tell("good");
  forgetList();
  byId("hangman-letters-right").hidden = true;
  byId("hangman-close").hidden = !hasOwnList(list);
  dialog.showModal();
  if (lacksList(list)) return tell("bad", `Open ${list.name || "your list"} again to go on.`);
  const source = longLists.get(list.fingerprint) ?? { text: list.text };
  offered = { source, name: list.name, column: list.column, lettersSeen: true };
  const asked = { ...source, name: list.name, column: list.column };
  inTurn(() =>
    orRefusal(async () => {
      const about = await python.call("hangman.describe", asked);
      showColumns(about.columns, asked.column);
      if (about.count) showAbout(about);
    }),
  );
}

for (const saved of Object.values(drafts)) {
  saved.onChange(({ text, name }, cause) => {
    if (!["undo", "redo"].includes(cause)) return; // another tab must not change what is being typed
    fields.words.value = text;
    inTurn(() => (list = { ...BUILT_IN, name }));
    readField();
  });
}
fields.words.addEventListener("input", () => {
  const text = fields.words.value;
  draft.edit(text && text.length <= LONGEST_SAVED ? { text } : { text: "", name: "" });
  clearTimeout(typing);
  typing = setTimeout(readField, TYPING_MS);
});
fields.show.addEventListener("change", () => showWords(fields.show.checked));
fields.column.addEventListener("change", ({ target: { value } }) =>
  inTurn(() => read({ ...offered, column: value })),
);
onClick("hangman-letters-right", () => {
  byId("hangman-open").focus();
  inTurn(() => read({ ...offered, lettersSeen: true }));
});
onClick("hangman-open", () =>
  chooseFile((file) => inTurn(() => read({ source: { file }, name: file.name }))),
);
onClick("hangman-close", () => {
  putInField("", "");
  byId("hangman-open").focus();
  readField();
});
onClick("hangman-cancel", closeSettings);
onSubmit(byId("hangman-new"), async () => {
  if (starting) return;
  starting = true;
  await submit().finally(() => (starting = false));
});
