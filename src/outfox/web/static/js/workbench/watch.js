// What a program holds at one step of a run: its calls, its variables and what it has printed.

import { html } from "../dom.js";

/**
 * @typedef {object} Frame
 * @property {number | null} line
 * @property {string} caption
 * @property {string} output what this step printed
 * @property {[string, number][]} [calls] each function in progress, and the line that it is in
 * @property {Record<string, string>} [variables] left out if they are as before
 */
/** @typedef {{name: string, value: string, before: string | undefined}} Variable */

const MOST_OUTPUT = 20_000; // characters; a browser is slow to lay out a runaway loop's megabyte
const ONE_COLUMN = matchMedia("(max-width: 48rem)");

/**
 * Each frame's variables, with the values that they had before.
 * A caller's come back into view when a call returns, and are compared with what the caller had.
 * @param {Frame[]} frames
 * @returns {Variable[][]}
 */
function history(frames) {
  /** @type {Map<string, string>[]} */
  const byDepth = [];
  /** @type {Map<string, string>} */
  let latest = new Map();
  return frames.map(({ calls = [], variables }, index) => {
    const now = variables ? new Map(Object.entries(variables)) : latest;
    const earlier = index ? (byDepth[calls.length] ?? latest) : now;
    byDepth.length = calls.length;
    byDepth.push((latest = now));
    return Array.from(now, ([name, value]) => ({ name, value, before: earlier.get(name) }));
  });
}

/**
 * Rows and columns are numbered, and the cells that changed are marked.
 * @param {Variable} variable
 */
function grid({ value, before = value }) {
  const [rows, old] = [value, before].map((text) => text.split("\n").map((row) => [...row]));
  const width = Math.max(...rows.map(({ length }) => length));
  const digits = Array.from({ length: width }, (_, column) => column % 10).join("");
  const lines = rows.flatMap((row, y) => [
    html("span", {}, `\n${String(y).padStart(2)} `),
    ...row.map((cell, x) => (old.length < 2 || old[y]?.[x] === cell ? cell : html("mark", {}, cell))),
  ]);
  const element = html("pre", {}, html("span", {}, `   ${digits}`), ...lines);
  element.normalize();
  return element;
}

/** @param {Variable} variable */
function entry(variable) {
  const { name, value, before } = variable;
  const tag = value === before ? "span" : "mark";
  if (!value.includes("\n")) return html("li", {}, `${name} = `, html(tag, {}, value));
  return html("li", { class: "grid" }, html(tag, {}, name), " =", grid(variable));
}

export class Watch {
  #id;
  /** @type {Frame[]} */
  #frames = [];
  /** @type {Variable[][]} */
  #variables = [];

  /** @param {string} id that of `watch` in workbench-parts.html */
  constructor(id) {
    this.#id = id;
  }

  /**
   * On a phone its own place is too far from the buttons to be seen with them.
   * @param {HTMLElement} buttons
   */
  keepNear(buttons) {
    const [whole, home] = [this.#part("watches"), new Comment()];
    whole.before(home);
    const place = () => (ONE_COLUMN.matches ? buttons : home).after(whole);
    ONE_COLUMN.addEventListener("change", place);
    place();
  }

  /** @param {Frame[]} frames */
  load(frames) {
    [this.#frames, this.#variables] = [frames, history(frames)];
    this.#part("inside").hidden = !frames.some(({ calls = [] }) => calls.length > 1);
    this.#part("watch").hidden = !this.#variables.some(({ length }) => length);
    this.#part("prints").hidden = !frames.some(({ output }) => output);
  }

  /** @param {number} index */
  show(index) {
    this.#showCalls(this.#frames[index]);
    this.#showVariables(this.#variables[index]);
    if (!this.#part("prints").hidden) this.#showOutput(index);
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (document.getElementById(`${this.#id}-${name}`));
  }

  /** @param {Frame} frame */
  #showCalls({ calls = [] }) {
    const list = this.#part("calls");
    // The innermost has already moved on from the line that is on show.
    const named = calls.map(([name, line], depth) => {
      const shown = name === "<module>" ? "file" : name;
      return depth < calls.length - 1 ? `${shown}, line ${line}` : shown;
    });
    list.replaceChildren(...named.map((text) => html("li", {}, text)));
    list.scrollLeft = list.scrollWidth;
  }

  /** @param {Variable[]} variables */
  #showVariables(variables) {
    const list = this.#part("variables");
    const entries = variables.map(entry);
    // Grids go last, where they push nothing out of sight.
    list.replaceChildren(...entries.sort((one, other) => one.classList.length - other.classList.length));
    const changed = list.querySelector(".grid pre mark") ?? list.querySelector("mark");
    const bottom = changed ? changed.getBoundingClientRect().bottom + list.scrollTop : 0;
    list.scrollTop = bottom - list.getBoundingClientRect().bottom;
  }

  /** @param {number} index */
  #showOutput(index) {
    /** @param {string} text */
    const end = (text) => (text.length > MOST_OUTPUT ? `…${text.slice(-MOST_OUTPUT)}` : text);
    const texts = this.#frames.slice(0, index + 1).map(({ output }) => output);
    const latest = index ? texts.pop() : "";
    const output = this.#part("output");
    output.replaceChildren(end(texts.join("")), html("mark", {}, end(latest ?? "")));
    output.scrollTop = output.scrollHeight;
  }
}
