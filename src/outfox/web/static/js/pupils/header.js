// Shows whose work is open, and asks who is working when a tab opens on a shared computer.

import * as records from "../records.js";
import { labelOf, nameOf, others } from "./names.js";
import * as spaces from "./spaces.js";

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const askWho = async () => (await import("./switching.js")).askWho();

let mustAsk = spaces.isNewTab && others().length > 0;

function show() {
  if (spaces.isRemoved(spaces.open)) return location.reload();
  element("work-pupil").textContent = nameOf() || others().length ? labelOf() : "";
  element("work-whose").textContent = nameOf() ? `This is the work of “${labelOf()}”.` : "This work has no name on it yet.";
  element("work-name").textContent = nameOf() ? "Correct my name" : "Add my name";
}

function askOnce() {
  if (!mustAsk || /^#(guess|teacher)\b/.test(location.hash)) return;
  mustAsk = false;
  askWho();
}

export function setUpPupils() {
  element("work-switch").addEventListener("click", () => askWho().then(show));
  element("work-name").addEventListener("click", async () => (await import("./asking.js")).askName("Save"));
  records.watch("pupil", show);
  for (const event of ["storage", "pageshow"]) window.addEventListener(event, show);
  window.addEventListener("hashchange", askOnce);
  show();
  askOnce();
}
