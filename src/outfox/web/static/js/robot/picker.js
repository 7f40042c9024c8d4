// Which level is chosen, and which have been won.

import { byId, onSubmit } from "../dom.js";
import { leaveLink } from "../links.js";
import { Saved } from "../storage.js";
import { ownLevel } from "./maker.js";

const seedField = byId("robot-random").elements.seed;
const TITLES = {
  random: "Random corridor",
  mine: "Your own level",
  shared: "A shared level",
  bug: "The smallest one lost",
};

let inputs, saved, NUMBERED, FIRST;
let passing = {}; // the levels that are not always there: `shared` and `bug`
let lastSeed = ""; // the random corridor stays the same from run to run

const numbered = (number) => ({
  level: inputs.get(String(number)).dataset.line ?? number,
  number,
});

export const numberedLevels = () => NUMBERED.map(numbered);

export const choice = () => [...inputs.values()].find((input) => input.checked).value;

/** The chosen level, as the bridge takes it. */
export function chosenLevel() {
  if (choice() === "mine") return { level: ownLevel() };
  if (choice() === "random") return { level: 0, seed: seedField.value.trim() || lastSeed };
  return passing[choice()] ?? numbered(Number(choice()));
}

export function keepSeed(seed) {
  if (choice() !== "random") return;
  lastSeed = seed;
  byId("robot-title").textContent = `${TITLES.random}, seed ${seed}`;
}

export function select(value, level = null) {
  if (level) passing[value] = level;
  else if (value !== "shared" && value !== "bug") saved.set({ choice: value });
  if (value !== "shared") leaveLink("robot");
  showChoice(value);
}

function showChoice(value) {
  inputs.get(value).checked = true;
  inputs.get(value).parentElement.hidden = false;
  byId("robot-title").textContent = TITLES[value] ?? `Level ${value}`;
  byId("robot-random").hidden = value !== "random";
  byId("robot-maker").hidden = value !== "mine";
  showBadges();
}

function showSavedChoice() {
  const last = inputs.get(saved.get("choice"));
  showChoice(last && !last.parentElement.hidden ? last.value : FIRST);
}

/** Take away "bug" or "shared". Returns whether it was the one on show. */
export function drop(value) {
  inputs.get(value).parentElement.hidden = true;
  if (choice() !== value) return false;
  showSavedChoice();
  return true;
}

export function showBadges() {
  for (const [value, input] of inputs) {
    input.parentElement.querySelector(".badge").hidden = !saved.get("won").includes(Number(value));
  }
}

/** Its badge waits for `showBadges`, so that it does not give away the end of the run. */
export function markWon(number) {
  if (NUMBERED.includes(number)) saved.set({ won: [...new Set([...saved.get("won"), number])] });
}

export function levelToWinAfter(level) {
  const left = NUMBERED.filter((number) => !saved.get("won").includes(number));
  return left.find((number) => number > level) ?? left[0];
}

/** Offer an exercise's levels, with the ticks that it has saved. */
export function showLevels({ levels, prefix }) {
  const fieldset = byId("robot-levels");
  for (const input of [...fieldset.elements]) {
    if (Number(input.value)) input.parentElement.remove();
    else if (input.value === "shared" || input.value === "bug") input.parentElement.hidden = true;
  }
  const labels = Object.entries(levels).map(([number, level]) => {
    const label = byId("robot-level").content.firstElementChild.cloneNode(true);
    label.firstElementChild.value = number;
    if (typeof level === "string") label.firstElementChild.dataset.line = level;
    label.querySelector(".badge").before(number);
    return label;
  });
  fieldset.firstElementChild.after(...labels);
  inputs = new Map(Array.from(fieldset.elements, (input) => [input.value, input]));
  [FIRST] = inputs.keys();
  NUMBERED = Object.keys(levels).map(Number);
  passing = {};
  saved = new Saved(`${prefix}robot`, { choice: FIRST, won: [] });
  saved.onChangeInAnotherTab(showBadges);
  showSavedChoice();
}

export function setUpPicker(onChange) {
  byId("robot-levels").addEventListener("change", () => {
    select(choice());
    onChange();
  });
  onSubmit(byId("robot-random"), () => {
    lastSeed = "";
    onChange();
  });
}
