// One game of the treasure house, from the first step to the last treasure.

import { byId, html, onClick, pause, picture, reducedMotion } from "../dom.js";
import { celebrate, Fox } from "../fox.js";
import * as python from "../python.js";
import { takingTurns } from "../turns.js";
import { drawArrow } from "./drawing.js";
import { HouseMap } from "./map.js";
import { steer } from "./steering.js";
import { endTour, tour } from "./tour.js";

const STEP_MS = 80;
const ABOUT_WALKING = "The arrows make me walk. How few moves can you take?";
const ABOUT_DOORS = "A key opens the door with the same shape and colour.";

export const fox = new Fox("house-says");
const map = new HouseMap("play-map");
const inTurn = takingTurns();
let house = null; // its `text`; `onStep`, which hears of every change; `offerNext`, for after a win
let game = null;
let waiting = 0;

export const houseText = () => house?.text;

const ask = (name, more) =>
  python.call(`house.${name}`, { text: house.text, steps: game.steps, ...more });

/** Do something to the game, once everything before it is done. */
function act(action) {
  waiting++;
  return inTurn(() => {
    endTour();
    return game && action();
  }).finally(() => waiting--);
}

function show(next) {
  game = next;
  map.show({ rows: game.rows, walker: game.position, face: game.won ? "happy" : "calm" });
  map.describe(game.place);
  const keys = game.keys.flatMap((key) => [
    picture(`cell-${key}`),
    html("span", { class: "unseen" }, `key ${key} `),
  ]);
  byId("house-keys").replaceChildren(...(keys.length ? keys : ["none"]));
  byId("house-found").textContent = `${game.found} of ${game.treasures}`;
  byId("house-moves").textContent = game.moves;
  house.onStep(game);
}

async function sayScore(headline) {
  fox.say("good", headline);
  fox.say("good", headline, await ask("score"), house.offerNext?.());
}

/** Begin a house, or take it up again after `steps`. `note` is said with the greeting. */
export function begin({ text, steps = "", note = "", onStep = () => {}, offerNext }) {
  return inTurn(async () => {
    endTour();
    const { trouble } = await python.call("house.check", { text });
    const first = await python.call("house.show", { text, steps });
    house = { text, onStep, offerNext };
    show(first);
    if (trouble) fox.say("bad", "Explore all you like, but…", trouble);
    else if (game.won) await sayScore("You have won this house.");
    else {
      fox.say(
        "plain",
        "Help me find every treasure!",
        /[5-9]/.test(text) ? ABOUT_DOORS : ABOUT_WALKING,
        note,
      );
    }
  });
}

function walk(direction, times = 1) {
  return act(async () => {
    for (let step = 0; step < times && !game.won; step++) {
      if (step && !reducedMotion()) await pause(STEP_MS);
      show(await ask("move", { direction }));
      const { lines, moved, won } = game;
      if (won) {
        celebrate();
        return sayScore(lines.at(-1));
      }
      if (lines.length) fox.say(moved ? "good" : "bad", ...lines);
      else fox.settle("Keep going!");
      if (!moved) return;
    }
  });
}

const hint = () =>
  act(async () => {
    show(game);
    const { direction, cell, text } = await fox.think("Let me think…", ask("hint"));
    if (direction) map.mark(drawArrow(cell, direction));
    fox.say("sly", "Psst!", text);
  });

const undo = () =>
  act(async () => {
    const before = game.moves;
    show(await ask("undo"));
    fox.say("plain", before ? "One step back." : "There is nothing to undo.");
  });

export const focusMap = () => map.element.focus({ preventScroll: true });

steer(map, { walk, hint, undo, position: () => game.position, isBusy: () => waiting > 0 });
onClick("house-hint", hint);
onClick("house-undo", undo);
onClick("house-restart", () => house && begin(house));
onClick("house-watch", () => act(() => void tour(house.text, map, fox, () => show(game))));
