// The treasure house: which house is being played, and whether the player plays or builds.

import { byId, html, onClick } from "../dom.js";
import { Refused } from "../errors.js";
import { offer } from "../fox.js";
import { leaveLink, readLink, share } from "../links.js";
import * as python from "../python.js";
import { Saved } from "../storage.js";
import { ownText, replaceHouse, showBuilder } from "./build.js";
import { begin, focusMap, fox, houseText } from "./play.js";
import { endTour } from "./tour.js";

const OTHER_HOUSES = { random: "a random house", own: "your own house", shared: "a shared house" };

const saved = new Saved("house", { choice: "", text: "", steps: "", won: [] });
const chooser = byId("house-choice");
let builtIn = null;
let sharedText = null;

function listHouses(chosen) {
  const won = saved.get("won");
  const options = Object.keys(builtIn).map((name) =>
    html(
      "option",
      { value: name, title: builtIn[name] },
      won.includes(name) ? `${name} (won)` : name,
    ),
  );
  for (const [value, label] of Object.entries(OTHER_HOUSES)) {
    if (value !== "shared" || sharedText !== null) options.push(html("option", { value }, label));
  }
  chooser.replaceChildren(...options);
  chooser.value = chosen;
}

function offerNext() {
  const next = Object.keys(builtIn).find((name) => !saved.get("won").includes(name));
  return offer(next ? `Next house: ${next}` : "Try a random house", () => choose(next ?? "random"));
}

/** A shared house is never saved, so a link cannot replace the game that the player had going. */
async function play(choice, house) {
  const onStep = ({ steps, won }) => {
    saved.set({ choice, text: house.text, steps });
    if (!won || !Object.hasOwn(builtIn, choice)) return;
    saved.set({ won: [...new Set([...saved.get("won"), choice])] });
    listHouses(choice);
  };
  await begin(choice === "shared" ? house : { ...house, onStep, offerNext });
  listHouses(choice);
}

async function houseFor(choice) {
  if (choice === "shared") return { text: sharedText };
  if (choice === "own") return { text: ownText() };
  if (choice !== "random") return { text: await python.call("house.built_in", { name: choice }) };
  const { text, seed } = await python.call("house.make");
  return { text, note: `This house has the seed ${seed}.` };
}

function choose(choice) {
  if (choice !== "shared") leaveLink("house");
  return fox.attempt("That house cannot be played.", async () => {
    const house = await houseFor(choice);
    await play(
      choice,
      house.text === saved.get("text") ? { ...house, steps: saved.get("steps") } : house,
    );
  });
}

async function resume() {
  const [choice, text, steps] = ["choice", "text", "steps"].map((field) => saved.get(field));
  const first = () => choose(Object.keys(builtIn)[0]);
  const firstIfRefused = (error) => (error instanceof Refused ? first() : Promise.reject(error));
  await (text ? play(choice, { text, steps }).catch(firstIfRefused) : first());
}

function setMode(mode) {
  endTour();
  byId("house-mode").querySelector(`[value=${mode}]`).checked = true;
  byId("house-play").hidden = mode !== "play";
  byId("house-build").hidden = mode !== "build";
  if (mode === "build") showBuilder();
}

export async function enter(link) {
  builtIn ??= await python.call("house.names");
  if (!houseText()) await resume();
  if (!link) return;
  setMode("play");
  await fox.attempt("This link does not work.", async () => {
    const text = await readLink(link);
    await python.call("house.check", { text });
    sharedText = text;
    await play("shared", { text });
  });
}

export const leave = endTour;

// After a choice by pointer, the arrow keys should walk. A choice by keyboard still needs them.
let pointed = false;
chooser.addEventListener("pointerdown", () => (pointed = true));
chooser.addEventListener("keydown", () => (pointed = false));
chooser.addEventListener("change", () => {
  choose(chooser.value);
  if (pointed) focusMap();
});
byId("house-mode").addEventListener("change", ({ target }) => setMode(target.value));
byId("house-mode").addEventListener("click", ({ detail, target }) => detail && target.blur());
onClick("house-random", () => choose("random"));
onClick("house-share", () => houseText() && share("house", houseText()));
onClick("house-copy", () => {
  if (!houseText()) return;
  setMode("build");
  replaceHouse(houseText());
  byId("build-map").focus();
});
onClick("build-play", () => {
  setMode("play");
  choose("own");
  focusMap();
});
