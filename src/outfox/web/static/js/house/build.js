// The player's own house: painted, pasted, opened or made at random, and checked at every change.

import { byId, onClick, onSubmit } from "../dom.js";
import { Refused } from "../errors.js";
import { chooseFile, download } from "../files.js";
import { Fox } from "../fox.js";
import { share } from "../links.js";
import * as python from "../python.js";
import { Saved } from "../storage.js";
import { drawCursor } from "./drawing.js";
import { HouseMap } from "./map.js";
import { nameOf, painted, paintOn } from "./painting.js";
import { endTour, tour } from "./tour.js";

const MOST_UNDOS = 200;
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

const saved = new Saved("own-house", { text: FIRST_HOUSE, replaced: "" });
const fox = new Fox("build-says");
const map = new HouseMap("build-map");
const history = [saved.get("replaced")].filter(Boolean);
let rows = saved.get("text").split("\n");
let cursor = [1, 1];
let note = ""; // said once, with the next verdict
let checking = false;

export const ownText = () => rows.join("\n");

function draw(focus = null) {
  endTour();
  cursor = map.nearest(cursor);
  map.show({ rows, focus, marks: [drawCursor(cursor)] });
}

function remember() {
  if (history.at(-1) !== ownText()) history.push(ownText());
  history.splice(0, history.length - MOST_UNDOS);
}

function change(newRows, { typed = false } = {}) {
  rows = newRows;
  if (!typed) byId("build-text").value = ownText();
  saved.set({ text: ownText() });
  draw();
  check();
}

/** Painting can outrun Python, so only the newest drawing is checked. */
async function check() {
  if (checking) return;
  checking = true;
  const checked = rows;
  const verdict = await python
    .call("house.check", { text: ownText() })
    .catch((error) =>
      error instanceof Refused ? { trouble: error.message } : Promise.reject(error),
    )
    .finally(() => (checking = false));
  if (checked !== rows) return check();
  const { trouble, warnings = [] } = verdict;
  if (trouble) fox.say("bad", "Not yet!", trouble, ...warnings);
  else fox.say("good", "This house can be won!", note, verdict.start, ...warnings);
  note = "";
  if (verdict.rows && document.activeElement === byId("build-text")) {
    rows = verdict.rows; // without a title, or the empty lines that pasting adds
    saved.set({ text: ownText() });
    draw();
  }
}

/** Put another house in place of this one. Undo brings this one back, even after a reload. */
export function replaceHouse(text) {
  remember();
  saved.set({ replaced: ownText() });
  note += "Undo brings back the house that you had before.";
  change(text.split("\n"));
}

export function showBuilder() {
  byId("build-text").value = ownText();
  draw();
  check();
}

function describeCursor() {
  const [row, column] = cursor;
  map.describe(`Row ${row}, column ${column}: ${nameOf(rows[row]?.[column])}`);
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
  if (kind === "empty") return replaceHouse(emptyHouse(columns, height));
  const wishes = { size: [columns, height], keys, treasures, seed: fields.seed.value };
  const { text, seed } = await fox.think("Building…", python.call("house.make", wishes));
  note = `Its seed is ${seed}. `;
  replaceHouse(text);
}

paintOn(map, {
  beginStroke: remember,
  cursor: () => cursor,
  moveCursor(cell) {
    cursor = cell;
    draw(cursor);
    describeCursor();
  },
  paint(cells, cell) {
    cursor = cells.at(-1);
    change(cells.reduce((result, place) => painted(result, place, cell), rows));
    describeCursor();
  },
});
byId("build-text").addEventListener("focus", remember);
byId("build-text").addEventListener("input", ({ target }) =>
  change(target.value.split("\n"), { typed: true }),
);
onSubmit(byId("build-new"), (button) =>
  fox.attempt("I cannot make that house.", () => startNew(button?.value)),
);
onClick("build-undo", () => {
  if (history.at(-1) === ownText()) history.pop();
  if (history.length) change(history.pop().split("\n"));
});
onClick("build-watch", () =>
  fox.attempt("There is no route.", () => tour(ownText(), map, fox, draw)),
);
onClick("build-share", () => share("house", ownText()));
onClick("build-download", () => download("house.txt", `${ownText()}\n`));
onClick("build-open", () =>
  chooseFile((file) =>
    fox.attempt("I cannot open that.", async () =>
      replaceHouse(await python.call("house.read", { file })),
    ),
  ),
);
saved.onChangeInAnotherTab(() => {
  remember();
  rows = saved.get("text").split("\n");
  showBuilder();
});
