// The player's own house: painted, pasted, opened or made at random, and checked at every change.
// Its text is all that is kept. The map shows the rows that Python reads in that text.

import { byId, onClick, onSubmit } from "../dom.js";
import { chooseFile, download } from "../files.js";
import { Fox, offer } from "../fox.js";
import { share } from "../links.js";
import * as python from "../python.js";
import { Work } from "../storage.js";
import { UndoButtons, undoByKeys } from "../undo.js";
import { drawCursor } from "./drawing.js";
import { HouseMap } from "./map.js";
import { isLastWall, nameOf, painted, paintOn } from "./painting.js";
import { endTour, tour } from "./tour.js";

const FIRST_HOUSE = [
  "******************",
  "*       *        *",
  "* @     *     t  *",
  "*       *        *",
  "*       6        *",
  "*       *        *",
  "****  ***        *",
  "*       *        *",
  "*  1    *        *",
  "*       *        *",
  "******************",
].join("\n");
const LAST_WALL = "One wall stays in that row, since a row with none is left out of a house.";
const WHY_CHANGED = {
  tab: "This drawing comes from another tab. Undo brings back the one before.",
  restore: "This drawing comes from your restored work. Undo brings back the one before.",
};

export const drawing = new Work("own-house", { text: FIRST_HOUSE, seed: "" });
const fox = new Fox("build-says");
const map = new HouseMap("build-map");
const textBox = byId("build-text");
let reading = {}; // Python's latest answer, and the `text` that it is about
let cursor = [1, 1];
let note = ""; // said once, with the next verdict
let checking = null; // a promise, until the drawing has its verdict
let newStroke = true;

function rows() {
  const text = drawing.get("text");
  return reading.text === text && reading.rows.length ? reading.rows : text.split("\n");
}

function draw(focus = null) {
  endTour();
  const walker = drawing.get("text").includes("@") ? null : reading.start;
  map.show({ rows: rows(), walker, focus });
  cursor = map.nearest(cursor);
  map.mark(drawCursor(cursor));
}

function sayVerdict({ mistake, trouble, startNote, warnings }) {
  const seed = drawing.get("seed") && `Its seed is ${drawing.get("seed")}.`;
  if (mistake || trouble) fox.say("bad", "Not yet!", mistake ?? trouble, note, ...warnings);
  else if (startNote?.moved) {
    fox.say("bad", "Not from the usual start!", startNote.text, note, ...warnings);
  } else fox.say("good", "This house can be won!", seed, note, startNote?.text, ...warnings);
  note = "";
}

/** Painting can outrun Python, so only the newest drawing is checked. */
async function check() {
  map.element.ariaBusy = true;
  const text = drawing.get("text");
  const answer = await python.call("house.review", { text });
  if (text !== drawing.get("text")) return check();
  reading = { ...answer, text };
  draw();
  sayVerdict(reading);
  map.element.ariaBusy = false;
}

export function showBuilder() {
  if (textBox.value !== drawing.get("text")) textBox.value = drawing.get("text");
  draw();
  checking ??= check().finally(() => (checking = null));
}

export function replaceHouse({ text, seed = "" }) {
  drawing.replace({ text, seed });
  note = "Undo brings back the house that you had before.";
  showBuilder();
}

/** Calls `action(text, trouble)` if the drawing is a house at all. If not, the fox says why. */
export function withPlayableHouse(headline, action) {
  return fox.attempt(headline, async () => {
    await checking;
    const { text, trouble } = await python.call("house.check", { text: drawing.get("text") });
    await action(text, trouble);
  });
}

export function shareUnlessLost(text, trouble, speaker = fox) {
  if (!trouble) return share("house", text);
  const anyway = offer("Share it anyway", () => share("house", text));
  speaker.say("bad", "Your friend could not win this.", trouble, anyway);
}

function describeCursor() {
  const [row, column] = cursor;
  map.describe(`Row ${row}, column ${column}: ${nameOf(rows()[row]?.[column])}`);
}

function paint(places, cell) {
  let result = rows();
  for (const place of places) {
    if (cell !== "*" && isLastWall(result, place)) note = LAST_WALL;
    else result = painted(result, place, cell);
  }
  const text = result.join("\n");
  if (text !== rows().join("\n")) {
    drawing.edit({ text, seed: "" }, { join: !newStroke });
    newStroke = false;
  }
  cursor = places.at(-1);
  showBuilder();
  describeCursor();
}

function emptyHouse(columns, height) {
  const inside = Array(height - 2).fill(`*${" ".repeat(columns - 2)}*`);
  return painted(["*".repeat(columns), ...inside, "*".repeat(columns)], [1, 1], "@").join("\n");
}

async function startNew(kind) {
  const fields = byId("build-new").elements;
  const [columns, height, keys, treasures] = ["columns", "rows", "keys", "treasures"].map(
    (name) => fields[name].valueAsNumber,
  );
  if (kind === "empty") return replaceHouse({ text: emptyHouse(columns, height) });
  const wishes = { size: [columns, height], keys, treasures, seed: fields.seed.value };
  replaceHouse(await fox.think("Building…", python.call("house.make", wishes)));
}

paintOn(map, {
  beginStroke: () => (newStroke = true),
  cursor: () => cursor,
  moveCursor(cell) {
    cursor = cell;
    draw(cursor);
    describeCursor();
  },
  paint,
});
new UndoButtons(byId("build-history"), drawing);
undoByKeys(map.element, drawing);
undoByKeys(textBox, drawing);
drawing.onChange((_, cause) => {
  if (byId("house-build").closest("[hidden]")) return;
  note = WHY_CHANGED[cause] ?? "";
  showBuilder();
});
textBox.addEventListener("input", ({ inputType }) => {
  const typed = { text: textBox.value, seed: "" };
  if (inputType === "insertFromPaste") drawing.replace(typed);
  else drawing.edit(typed);
  showBuilder();
});
onSubmit(byId("build-new"), (button) =>
  fox.attempt("I cannot make that house.", () => startNew(button?.value)),
);
onClick("build-watch", () =>
  fox.attempt("There is no route.", async () => {
    await checking;
    await tour(drawing.get("text"), map, fox, draw);
  }),
);
onClick("build-share", () => withPlayableHouse("That cannot be shared yet.", shareUnlessLost));
onClick("build-download", () => download("house.txt", `${drawing.get("text")}\n`));
onClick("build-open", () =>
  chooseFile((file) =>
    fox.attempt("I cannot open that.", async () =>
      replaceHouse({ text: await python.call("house.read", { file }) }),
    ),
  ),
);
