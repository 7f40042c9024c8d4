// The note above a room: where its program came from, or that it is not the assignment.

import { html } from "../dom.js";

const note = /** @type {HTMLElement} */ (document.getElementById("assignment-note"));

export const clearNote = () => note.replaceChildren();

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export function button(label, action) {
  const element = html("button", { type: "button", class: "button" }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string[]} sentences
 * @param {HTMLElement[]} [offers]
 * @param {() => void} [onDismiss]
 */
export function showNote(sentences, offers = [], onDismiss = () => {}) {
  const hadFocus = note.contains(document.activeElement);
  const dismiss = button(offers.length ? "Close" : "OK", () => {
    onDismiss();
    clearNote();
    /** @type {HTMLElement | null} */ (document.querySelector(".room:not([hidden]) h1"))?.focus();
  });
  const words = html("p", {}, sentences.join(" "));
  note.replaceChildren(html("div", { class: "notice" }, words, html("div", { class: "row" }, ...offers, dismiss)));
  if (hadFocus) dismiss.focus();
}

/** @param {string} sentence */
export const showWaiting = (sentence) => note.replaceChildren(html("p", { class: "notice" }, sentence));

const dismissed = new Set();

/** @param {import("./known.js").Assignment[]} assignments those of the built-in exercise that is on show */
export function showPractice(assignments) {
  if (!assignments.length || dismissed.has(assignments[0].kind)) return;
  const [href, label] =
    assignments.length > 1 ? ["#assignment", "See your assignments"] : [assignments[0].address, `Go to ${assignments[0].title}`];
  const link = html("a", { class: "button", href }, label);
  showNote(["This is only for practice. Work here does not count for your assignment."], [link], () =>
    dismissed.add(assignments[0].kind),
  );
}
