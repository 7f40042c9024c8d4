// Starts Python, and shows the room that the address names: #house, #robot, #hangman or a link.

import { byId } from "./dom.js";
import { Broken, Refused, Stopped } from "./errors.js";
import { notify } from "./notices.js";
import * as python from "./python.js";
import { setUpTheme } from "./theme.js";

const GAMES = ["house", "robot", "hangman"];
const OFFLINE_DELAY_MS = 1000; // the game that is opening comes first
let openGame = null;
let visits = 0;

async function showRoom() {
  const visit = ++visits;
  const [name, ...link] = location.hash.slice(1).split("/");
  const room = byId(`${GAMES.includes(name) ? name : "home"}-room`);
  const heading = room.querySelector("h1");
  openGame?.leave?.();
  for (const other of document.querySelectorAll(".room")) other.hidden = other !== room;
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
  }
  document.title = GAMES.includes(name) ? `${heading.textContent} · outfox` : "outfox";
  if (visit > 1) heading.focus();
  openGame = GAMES.includes(name) ? await import(`./${name}/room.js`) : null;
  if (visit === visits) await openGame?.enter(link.join("/"));
}

/** Whatever no game has dealt with. Only a fault of ours goes on to the console. */
function report(event) {
  const error = event.reason;
  if (error instanceof Refused) notify(error.message);
  else if (error instanceof Broken) {
    notify(`Python is not running. Check your connection, and reload the page. (${error.message})`);
  } else if (!(error instanceof Stopped)) {
    return notify(`Something went wrong inside outfox. It is not your fault. (${error})`);
  }
  event.preventDefault();
}

// Left until Python has loaded, so that its files are downloaded once and not twice.
async function prepareForOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
    byId("python-state").textContent = "Python is ready, and works offline.";
  } catch {
    // Browsers allow this only on https and localhost, and not in every private window.
  }
}

async function awaitPython() {
  const game = GAMES.find((name) => location.hash.startsWith(`#${name}`)) ?? "house";
  await python.call(game).catch((error) => {
    byId("python-state").textContent = "Python did not load.";
    throw error;
  });
  byId("python-state").textContent = "Python is ready.";
  setTimeout(prepareForOffline, OFFLINE_DELAY_MS);
}

window.addEventListener("unhandledrejection", report);
window.addEventListener("hashchange", showRoom);
setUpTheme();
awaitPython();
showRoom();
