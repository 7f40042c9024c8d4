// Fetches the teacher's screens into their room, and has what those screens share.

import { html } from "../dom.js";
import { Refused } from "../errors.js";

/** @param {string} name */
export const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`teacher-${name}`));

/** @param {string} name */
export const formPart = (name) => /** @type {HTMLFormElement} */ (part(name));

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export const control = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {string[]} steps */
export const address = (...steps) => ["#teacher", ...steps.map(encodeURIComponent)].join("/");

/** @param {number} time */
export const day = (time) => new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** @param {string} name */
export function showScreen(name) {
  const screen = part(name);
  const isNew = screen.hidden;
  for (const other of part("room").querySelectorAll(".screen")) other.toggleAttribute("hidden", other !== screen);
  if (!isNew) return;
  scrollTo(0, 0);
  screen.querySelector("h1")?.focus();
}

/**
 * @param {string} name
 * @param {string} text
 * @param {"good" | "bad" | "warn" | "busy"} [tone]
 */
export function say(name, text, tone = "good") {
  part(name).textContent = text;
  part(name).dataset.tone = tone;
}

/**
 * Any other error is thrown on, for the page to report.
 * @param {string} name
 * @param {unknown} error
 */
export function sayRefusal(name, error) {
  say(name, error instanceof Refused ? error.message : "", "bad");
  if (!(error instanceof Refused)) throw error;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Record<string, string>} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", class: "button", ...attributes }, label);
  element.addEventListener("click", () => action());
  return element;
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, yes) {
  const dialog = /** @type {HTMLDialogElement} */ (part("ask"));
  part("ask-title").textContent = question;
  part("ask-text").textContent = consequence;
  part("ask-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

const sheet = html("link", { rel: "stylesheet", href: new URL("../../css/teacher.css", import.meta.url) });
const styled = new Promise((resolve) => (sheet.onload = sheet.onerror = resolve));
document.head.append(sheet);
const response = await fetch(new URL("../../teacher.html", import.meta.url));
if (!response.ok) throw new TypeError(`error ${response.status} from the site`); // as a failed import does
const screens = new DOMParser().parseFromString(await response.text(), "text/html");
await styled;
part("room").replaceChildren(...screens.body.children);
