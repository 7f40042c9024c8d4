// An assignment that has been set: its link, and what can be done with it next.

import { count, onClick } from "../dom.js";
import { download } from "../files.js";
import { copy, isLocal } from "../links.js";
import * as python from "../python.js";
import { forget, kindOf, textOf } from "./assignments.js";
import { address, confirmed, day, part, showScreen } from "./page.js";

/** @typedef {import("./assignments.js").Own & {key: string}} Own */

const USUAL_MOST_CHARACTERS = 2000;

const field = /** @type {HTMLInputElement} */ (part("link-text"));
/** @type {Own} */
let shown;

/** @param {Own} assignment */
export function show(assignment) {
  shown = assignment;
  const { key, title, kind, maximum, made, data } = assignment;
  const link = new URL(`#set/${data}`, location.href).href;
  field.value = link;
  part("link-title").textContent = title;
  part("link-about").textContent = `${kindOf(kind)?.title}, out of ${count(maximum, "point")}. Set on ${day(made)}.`;
  part("link-try").setAttribute("href", link);
  for (const mode of ["mark", "continue", "correct"]) part(`link-${mode}`).setAttribute("href", address(mode, key));
  part("link-copied").textContent = "";
  part("link-local").hidden = !isLocal();
  part("link-long").textContent =
    link.length > USUAL_MOST_CHARACTERS
      ? `This link has ${count(link.length, "character")}, and course sites often refuse or cut one of over ${count(USUAL_MOST_CHARACTERS, "character")}. Shorten your list, house or preface. Or post it as plain text in a document, for students to copy whole into the address bar, and try that yourself first.`
      : "";
  showScreen("link");
}

field.addEventListener("focus", () => field.select());
onClick("teacher-link-copy", () => copy(field, part("link-copied")));

onClick("teacher-link-file", async () => {
  const { name, base64 } = await python.call("setting.download", { text: await textOf(shown) });
  download(name, Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
});

onClick("teacher-link-forget", async () => {
  const consequence = "Its link still works, and classes that you have marked stay. To mark or correct it again, you will need the link.";
  if (!(await confirmed(`Take “${shown.title}” off your list?`, consequence, "Take it off"))) return;
  forget(shown.key);
  location.replace(address());
});
