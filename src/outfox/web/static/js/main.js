// Starts Python, and shows the room that the address names.

import { known } from "./assignments/known.js";
import { clearNote, showPractice, showWaiting } from "./assignments/note.js";
import { setUpBackup } from "./backup.js";
import { byId } from "./dom.js";
import { Broken, Refused, Stopped } from "./errors.js";
import { notify } from "./notices.js";
import { prepareForOffline } from "./offline.js";
import * as python from "./python.js";
import { currentRoute } from "./routes.js";
import { setUpTheme } from "./theme.js";

const OFFLINE_DELAY_MS = 1000; // the game that is opening comes first
const NOT_LOADED =
  "This part of the site did not load. Check your connection, and reload the page. Your work is kept.";

let openRoom = null;
let openAssignment = null;
let visits = 0;

/** A class that plays #guess must see no fox, no "outfox" and no other hangman. */
function showFrame({ name, tab }) {
  const plain = name === "guess";
  document.documentElement.dataset.route = name;
  byId("favicon").href = plain ? "data:," : byId("favicon").dataset.fox;
  const { length } = known();
  Object.assign(document.querySelector(".top .set"), { hidden: !length, textContent: length > 1 ? "Assignments" : "Assignment" });
  for (const link of document.querySelectorAll(".top a")) {
    link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  }
}

const headingOf = (room) => [...room.querySelectorAll("h1")].find((h1) => !h1.closest("[hidden]"));

function showTitle({ name, room }) {
  const heading = room !== "home" && headingOf(byId(`${room}-room`))?.textContent.trim();
  document.title = name === "guess" ? "Hangman" : heading ? `${heading} · outfox` : "outfox";
}

async function load(path) {
  try {
    return await import(path);
  } catch (error) {
    // The site may also have been updated, and this release's files deleted.
    throw error instanceof TypeError ? new Refused(NOT_LOADED) : error;
  }
}

async function start(assignment) {
  return (await load("./assignments/starting.js")).start(assignment).catch((error) => {
    if (currentRoute().assignment?.prefix === assignment.prefix) clearNote();
    throw error;
  });
}

/** Of the built-in exercise that a route opens. */
const kindOf = ({ room, rest }) => (room === "workbench" ? rest : room === "house" || room === "hangman" ? "" : room);

async function showRoom() {
  const visit = ++visits;
  const route = currentRoute();
  const room = byId(`${route.room}-room`);
  openRoom?.leave?.();
  openRoom = null;
  for (const other of document.querySelectorAll(".room")) other.hidden = other !== room;
  const { assignment } = route;
  const identity = assignment && assignment.prefix + assignment.version;
  if (assignment && identity !== openAssignment) {
    room.hidden = true; // it still shows other work
    showWaiting(`Opening “${assignment.title}”…`);
  } else clearNote();
  openAssignment = null;
  showFrame(route);
  showTitle(route);
  if (route.lost) notify("There is no such page on this site. Check the end of the link.");
  if (visit > 1) scrollTo(0, 0);
  room.inert = true; // until its script has come, a click or a key there would be lost
  const [module, started] = await Promise.all([load(`./${route.room}/room.js`), assignment && start(assignment)]).finally(() => {
    if (visit === visits) room.inert = false;
  });
  if (visit !== visits) return;
  room.hidden = false;
  openAssignment = identity;
  clearNote();
  if (started) started.explain();
  else showPractice(known().filter(({ kind }) => kind === kindOf(route)));
  const heading = headingOf(room);
  if (visit > 1) heading?.focus();
  openRoom = module;
  await module.enter(route.rest, route.name, started?.loaded);
  if (visit !== visits) return;
  showTitle(route);
  // The room may have put another screen in place of the one that had the focus.
  if (visit > 1 && headingOf(room) !== heading && [document.body, heading].includes(document.activeElement)) {
    headingOf(room)?.focus();
  }
}

/** Restored work may bring links, or the program that the open assignment goes on from. */
async function followRestore() {
  const route = currentRoute();
  const visit = visits;
  showFrame(route);
  if (route.name !== "assignment") return;
  if (!route.assignment || route.assignment.prefix + route.assignment.version !== openAssignment) return showRoom();
  const { explain } = await start(route.assignment);
  if (visit !== visits) return;
  clearNote();
  explain();
}

/** Whatever no game has dealt with. Only a fault of ours goes on to the console. */
function report(event) {
  const error = event.reason;
  if (error instanceof Refused) notify(error.message);
  else if (error instanceof Broken) {
    notify(`Python is not running. Check your connection, and reload the page. (${error.message})`);
  } else if (!(error instanceof Stopped)) {
    return notify(`Something went wrong inside this page. It is not your fault. (${error})`);
  }
  event.preventDefault();
}

async function awaitPython() {
  await python.call(currentRoute().python).catch((error) => {
    if (error instanceof Stopped) return;
    byId("python-state").textContent = "Python did not load.";
    throw error;
  });
  byId("python-state").textContent = "Python is ready.";
  // Left until Python has loaded, so that its files are downloaded once and not twice.
  setTimeout(prepareForOffline, OFFLINE_DELAY_MS, () => {
    byId("python-state").textContent = "Python is ready, and works offline.";
  });
}

window.addEventListener("unhandledrejection", report);
window.addEventListener("hashchange", showRoom);
byId("work").addEventListener("close", followRestore);
setUpTheme();
setUpBackup();
awaitPython();
showRoom();
