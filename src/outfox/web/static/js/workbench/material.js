// What the site carries for an exercise: see material.py.

import { html } from "../dom.js";
import { Broken } from "../errors.js";

/** For a built-in exercise's id. Null if there is no such thing. */
export async function material(name) {
  const known = document.querySelector("[data-exercises]").dataset.exercises.split(" ");
  return known.includes(name) ? { ...(await fetched(name)), topic: `code.${name}`, prefix: "" } : null;
}

export async function fetched(name) {
  try {
    return await (await fetch(new URL(`../../exercises/${name}.json`, import.meta.url))).json();
  } catch (error) {
    throw new Broken(error.message);
  }
}

/** One of the elements that `material.as_elements` makes of Markdown. */
export function built(element) {
  if (typeof element === "string") return element;
  const [tag, attributes, ...content] = element;
  return html(tag, attributes, ...content.map(built));
}

export function handoutView({ handout }) {
  const view = html("div", { class: "handout" }, ...handout.map(built));
  for (const cell of view.querySelectorAll("th:empty")) cell.replaceWith(html("td"));
  for (const table of view.querySelectorAll("table")) {
    const frame = html("div", { class: "wide" });
    table.replaceWith(frame);
    frame.append(table);
  }
  // On a phone these scroll sideways, which the keyboard must be able to do too.
  for (const wide of view.querySelectorAll("pre, .wide")) wide.tabIndex = 0;
  return view;
}
