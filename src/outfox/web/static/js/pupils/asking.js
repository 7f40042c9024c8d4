// The questions that are asked about pupils and their work, each in a dialog of its own.

import { html, onSubmit } from "../dom.js";
import { Refused } from "../errors.js";
import { checkedName, LONGEST_NAME, nameOf, setName } from "./names.js";
import * as spaces from "./spaces.js";

let asked = 0;

/** @template T what its buttons answer */
export class Question {
  #outcome = html("p", { class: "outcome", role: "status" });
  #dialog = html("dialog", { class: "question" });
  /** @type {T | undefined} */
  #answer;

  /**
   * @param {"good" | "bad"} tone
   * @param {string} sentence
   */
  say(tone, sentence) {
    this.#outcome.dataset.tone = tone;
    this.#outcome.textContent = sentence;
    this.#outcome.scrollIntoView({ block: "nearest" });
  }

  /** @param {T} [answer] */
  close(answer) {
    this.#answer = answer;
    this.#dialog.close();
  }

  /**
   * @param {string} label
   * @param {() => unknown} action may throw Refused, which is shown
   */
  button(label, action, kind = "") {
    const button = html("button", { type: "button", class: `button ${kind}` }, label);
    button.addEventListener("click", () => this.#attempt(action));
    return button;
  }

  /**
   * @param {string} label
   * @param {string} button
   * @param {(typed: string) => unknown} action
   */
  nameForm(label, button, action, value = "") {
    const input = html("input", { value, dir: "auto", maxlength: LONGEST_NAME, autocomplete: "off", spellcheck: false });
    const field = html("label", { class: "field" }, label, input);
    const form = html("form", {}, field, html("button", { class: "button primary" }, button));
    onSubmit(form, () => this.#attempt(() => action(input.value)));
    return form;
  }

  /**
   * @param {string} title
   * @param {(HTMLElement | string)[]} content a string is a paragraph
   * @returns {Promise<T | undefined>} undefined if it is closed with no answer
   */
  ask(title, content, cancel = "Cancel") {
    const id = `question-${++asked}`;
    const parts = content.filter(Boolean).map((part) => (typeof part === "string" ? html("p", {}, part) : part));
    const last = html("div", { class: "row" }, this.button(cancel, () => this.close()));
    this.#dialog.setAttribute("aria-labelledby", id);
    this.#dialog.append(html("div", { class: "stack" }, html("h2", { id }, title), ...parts, this.#outcome, last));
    document.body.appendChild(this.#dialog).showModal();
    return new Promise((resolve) => {
      this.#dialog.addEventListener("close", () => {
        this.#dialog.remove();
        resolve(this.#answer);
      });
    });
  }

  /** @param {() => unknown} action */
  async #attempt(action) {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.say("bad", error.message);
    }
  }
}

/**
 * @param {string} button
 * @returns {Promise<boolean>} whether a name was given
 */
export async function askName(button) {
  /** @type {Question<boolean>} */
  const question = new Question();
  const keep = (/** @type {string} */ typed) => {
    setName(checkedName(typed, spaces.open));
    question.close(true);
  };
  const why = nameOf()
    ? `This changes the name on all the work of “${nameOf()}”. If that is not you, cancel, and press “Switch pupil”.`
    : "Type it as your teacher knows it. It goes on the work that is open, and in the files that you hand in.";
  return Boolean(await question.ask("What are you called?", [why, question.nameForm("Your name", button, keep, nameOf())]));
}

// The page behind a question has changed, and may be the projector's.
window.addEventListener("hashchange", () => {
  if (location.hash.startsWith("#guess")) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
});
