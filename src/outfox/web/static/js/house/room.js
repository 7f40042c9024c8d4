// The treasure house: which house is being played, and whether the player plays or builds.

import { byId, html, onClick } from "../dom.js";
import { Refused } from "../errors.js";
import { offer } from "../fox.js";
import { leaveLink, readLink } from "../links.js";
import * as python from "../python.js";
import { UndoButtons } from "../undo.js";
import { drawing, replaceHouse, shareUnlessLost, showBuilder, withPlayableHouse } from "./build.js";
import { games, latestGame, progress, switchTo } from "./games.js";
import { act, focusMap, fox, setUpPlay, showGame } from "./play.js";
import { endTour } from "./tour.js";

const OTHER_HOUSES = { random: "a random house", own: "your own house" };
const PASSING_HOUSES = { earlier: "an earlier house of yours", shared: "a shared house" };
const WHY_CHANGED = {
  undo: "This is the game that you had before.",
  redo: "This is the game that came next.",
  tab: "This game comes from another tab.",
  restore: "This game comes from your restored work.",
};

const chooser = byId("house-choice");
let builtIn = null;

const isPlaying = () => builtIn && !byId("house-play").closest("[hidden]");
const hasDrawn = () => drawing.get("text") !== history.state?.drawnBefore;
const isOutOfDate = () => games.get("choice") === "own" && games.get("text") !== drawing.get("text");

function listHouses() {
  const won = progress.get("won");
  const options = Object.entries(builtIn).map(([name, title]) =>
    html("option", { value: name, title }, won.includes(name) ? `${name} (won)` : name),
  );
  const passing = Object.entries(PASSING_HOUSES).filter(([choice]) =>
    latestGame((game) => game.choice === choice),
  );
  for (const [value, label] of [...Object.entries(OTHER_HOUSES), ...passing]) {
    options.push(html("option", { value }, label));
  }
  chooser.replaceChildren(...options);
  chooser.value = games.get("choice");
}

/** Note the win, and make a button that leads on. */
function onWin() {
  const choice = games.get("choice");
  if (Object.hasOwn(builtIn, choice) && !progress.get("won").includes(choice)) {
    progress.set({ won: [...progress.get("won"), choice] });
    listHouses();
  }
  const next = Object.keys(builtIn).find((name) => !progress.get("won").includes(name));
  return next
    ? offer(`Next house: ${next}`, () => choose(() => houseFor(next)))
    : offer("Try a random house", () => choose(randomHouse));
}

const randomHouse = async () => ({ choice: "random", ...(await python.call("house.make")) });

async function houseFor(choice) {
  if (choice === "own") return { choice, text: drawing.get("text") };
  if (!Object.hasOwn(builtIn, choice)) {
    return latestGame((game) => game.choice === choice) ?? randomHouse();
  }
  return { choice, text: await python.call("house.built_in", { name: choice }) };
}

async function show(note) {
  if (games.get("choice") !== "shared") leaveLink("house");
  await showGame(note);
  listHouses();
}

async function goTo(house) {
  await python.call("house.check", { text: house.text });
  switchTo(house);
  await show();
}

/** Show the saved game. If that is out of date or cannot be played, another takes its place. */
async function resume() {
  try {
    await (isOutOfDate() ? goTo(await houseFor("own")) : show());
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const wasOwn = games.get("choice") === "own";
    await goTo(await houseFor(Object.keys(builtIn)[0]));
    if (wasOwn) fox.say("bad", "Your own house cannot be played yet.", error.message);
  }
}

/** `find()` gives the house. If that is refused, the game goes on and the fox says why. */
function choose(find, headline = "That house cannot be played.") {
  return act(async () => {
    try {
      await goTo(await find());
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      await resume();
      fox.say("bad", headline, error.message);
    }
  });
}

/** `drawnBefore` is the own house as it was when Build was opened. */
function setMode(mode, drawnBefore = drawing.get("text")) {
  endTour();
  byId("house-mode").querySelector(`[value=${mode}]`).checked = true;
  byId("house-play").hidden = mode !== "play";
  byId("house-build").hidden = mode !== "build";
  history.replaceState({ houseMode: mode, drawnBefore }, ""); // this tab's own, and it outlasts a reload
  if (mode === "build") showBuilder();
}

function play({ own }) {
  setMode("play");
  if (own) choose(() => houseFor("own"), "Your own house cannot be played yet.");
  else act(resume);
}

export async function enter(link) {
  const building = history.state?.houseMode === "build";
  setMode(building ? "build" : "play", history.state?.drawnBefore);
  await act(async () => (builtIn ??= await python.call("house.names")));
  if (link && !building) {
    const shared = async () => ({ choice: "shared", text: await readLink(link) });
    await choose(shared, "This link does not work.");
  } else if (isPlaying()) await act(resume);
}

export const leave = endTour;

setUpPlay({ onWin });
new UndoButtons(byId("house-games"), games, { undo: "Previous game", redo: "Next game" });
games.onChange((_, cause) => {
  if (isOutOfDate() && ["undo", "redo"].includes(cause)) games.update({ choice: "earlier" });
  if (isPlaying()) act(() => show(WHY_CHANGED[cause]).catch(resume));
});
drawing.onChange(() => isPlaying() && act(() => isOutOfDate() && resume()));

// After a choice by pointer, the arrow keys should walk. A choice by keyboard still needs them.
let pointed = false;
chooser.addEventListener("pointerdown", () => (pointed = true));
chooser.addEventListener("keydown", () => (pointed = false));
chooser.addEventListener("change", ({ target: { value } }) => {
  choose(() => houseFor(value));
  if (pointed) focusMap();
});
byId("house-mode").addEventListener("change", ({ target }) =>
  target.value === "build" ? setMode("build") : play({ own: hasDrawn() }),
);
byId("house-mode").addEventListener("click", ({ detail, target }) => detail && target.blur());
onClick("house-random", () => choose(randomHouse));
onClick("house-share", () =>
  act(async () => {
    const { text, trouble } = await python.call("house.check", { text: games.get("text") });
    await shareUnlessLost(text, trouble, fox);
  }),
);
document.addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData.getData("text/plain");
  const elsewhere = target.closest?.("textarea, input:not([type=radio]), dialog");
  if (elsewhere || byId("house-room").closest("[hidden]") || !text.trim()) return;
  if (byId("house-build").hidden) setMode("build");
  replaceHouse({ text });
  byId("build-map").focus();
});
onClick("house-copy", () =>
  act(() => {
    setMode("build");
    replaceHouse({ text: games.get("text"), seed: games.get("seed") });
    byId("build-map").focus();
  }),
);
onClick("build-play", () =>
  withPlayableHouse("That house cannot be played yet.", () => {
    play({ own: true });
    focusMap();
  }),
);
