// Walks the shortest route across a map, for the player to watch.

import { count, pause, reducedMotion } from "../dom.js";
import * as python from "../python.js";
import { drawTrail } from "./drawing.js";

const STEP_MS = 90;
const MOST_FRAMES = 200; // a longer route takes several steps at a time

let current = null;

export function endTour() {
  current = null;
}

export async function tour(text, map, fox) {
  const ticket = (current = {});
  fox.say("plain", "Looking for the shortest route…");
  const { route, trail, optimal, lowerBound, trouble } = await python.call("house.shortest_route", { text });
  if (ticket !== current) return;
  if (trouble) return fox.say("bad", "There is no route.", trouble);
  const moves = count(route.length, "move");
  if (optimal) fox.say("sly", `The shortest route takes ${moves}.`, "No route is shorter.");
  else fox.say("sly", `The best route I found takes ${moves}.`, `None can take fewer than ${count(lowerBound, "move")}.`);

  const stride = Math.ceil(route.length / MOST_FRAMES);
  for (let done = 0; ; done = Math.min(done + stride, route.length)) {
    const [game] = await Promise.all([python.call("house.show", { text, steps: route.slice(0, done) }), pause(STEP_MS)]);
    if (ticket !== current) return;
    // With reduced motion the whole route is drawn at once, over the untouched house.
    const marks = [drawTrail(reducedMotion() ? trail : trail.slice(0, done + 1))];
    map.show({ rows: game.rows, walker: game.position, face: game.won ? "happy" : "sly", marks });
    if (reducedMotion() || done === route.length) return;
  }
}
