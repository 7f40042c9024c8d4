// Which room each address opens. An address is #ROUTE or #ROUTE/REST.
// A room is the element #ROOM-room, and the module ROOM/room.js with `enter(rest, route)` and
// perhaps `leave()`. `tab` is the link to mark as current; `python` is what to load first.
// An assignment opens in its exercise's room, which gets what `load` gives as a third argument.

import { find } from "./assignments/known.js";

const ROUTES = {
  home: { room: "home", python: "robot" },
  exercises: { room: "home", python: "robot" },
  course: { room: "course", python: "lessons" },
  lesson: { room: "course", python: "lessons", tab: "course" },
  code: { room: "workbench", python: "exercises", tab: "exercises" },
  assignment: { room: "assignments", python: "exercises" },
  set: { room: "assignments", python: "exercises", tab: "assignment" },
  house: { room: "house", python: "house" },
  robot: { room: "robot", python: "robot" },
  hangman: { room: "hangman", python: "hangman" },
  teacher: { room: "teacher", python: "exercises" },
  guess: { room: "hangman", python: "hangman" },
};

export function currentRoute() {
  const [asked, ...rest] = location.hash.slice(1).split("/");
  const { opening } = document.documentElement.dataset;
  const known = Object.hasOwn(ROUTES, asked);
  const name = known ? asked : opening;
  const route = { name, rest: known ? rest.join("/") : "", tab: name, ...ROUTES[name], lost: !known && asked };
  const { assignment, rest: within } = name === "assignment" ? find(known ? rest : []) : {};
  return assignment ? { ...route, assignment, room: assignment.room, rest: within.join("/") } : route;
}
