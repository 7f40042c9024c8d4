// Draws the fields of "Set an assignment", and a mistake beside the one that has it.

import { html, svg } from "../dom.js";
import { drawCells } from "../house/drawing.js";
import { all } from "./assignments.js";
import { button, control, formPart, part } from "./page.js";

/**
 * @typedef {object} Draft as bridge/setting.py takes it
 * @property {string} exercise
 * @property {string} id empty until it has been set
 * @property {string} title
 * @property {string} preface
 * @property {string} continues
 * @property {number[]} parts
 * @property {string[]} requires
 * @property {Record<string, string>} data
 * @property {string} column
 * @property {Record<string, string>} options
 * @property {Record<string, string>} points
 * @property {{name: string, points: string}[]} teacher
 * @property {string} late_penalty
 */
/** @typedef {import("./assignments.js").Kind} Kind */

const DATA = {
  house: {
    help: "Leave this empty to use ours. Or draw one in the house room, press Share there, and paste its link here.",
    example: "*******\n*@ 0 5t\n*******",
    make: ["#house", "Draw a house"],
  },
  words: {
    help: "Leave this empty to use ours. Or type your words, or paste them from a spreadsheet.",
    example: "badger\nbeaver\nferret\nrabbit",
  },
  levels: {
    help: "Leave this empty to use our ten. Or make each in the robot room, press Share there, and paste its link here.",
    make: ["#robot", "Make a level"],
  },
};
/** @type {Record<string, string>} */
const OPTIONS = {
  keys: "The four keys for north, east, south and west",
  "messages.key": "What a game prints at a key",
  "messages.locked": "What it prints at a locked door",
  "messages.unlocked": "What it prints at a door that opens",
};
const MOST_CELLS_DRAWN = 4000;

export const form = formPart("form");

/**
 * @param {string} name
 * @param {string | number} value
 * @param {string} label
 * @param {boolean} isOn
 */
const tick = (name, value, label, isOn) =>
  html("label", { class: "check" }, html("input", { type: "checkbox", name, value, checked: isOn ? "" : undefined }), label);

/**
 * @param {string} name
 * @param {string | number} value
 */
const number = (name, value) => html("input", { name, value, class: "number", inputmode: "numeric" });

/**
 * @param {Draft} draft
 * @param {Kind} kind
 */
export function drawFields(draft, kind) {
  for (const name of /** @type {const} */ (["exercise", "title", "preface", "late_penalty"])) {
    control(form, name).value = draft[name];
  }
  part("blurb").textContent = kind.blurb;
  part("parts").replaceChildren(...kind.parts.map(([n, title]) => tick("parts", n, `${n}: ${title}`, draft.parts.includes(n))));
  part("parts").parentElement?.toggleAttribute("hidden", !kind.parts.length);
  part("ideas").replaceChildren(...kind.ideas.map(([idea, label]) => tick("requires", idea, label, draft.requires.includes(idea))));
  const options = Object.entries(kind.options).map(([key, usual]) => {
    const name = `options.${key}`;
    const input = html("input", { name, value: draft.options[key] ?? usual, placeholder: usual, dir: "auto" });
    return html("div", { "data-field": name }, html("label", { class: "field" }, OPTIONS[key] ?? key, input));
  });
  part("options").replaceChildren(...options);
  drawEarlier(draft);
  drawData(draft, kind);
  drawChecks(draft, []);
  showMistake();
}

/** @param {Draft} draft */
function drawEarlier({ id, exercise, continues }) {
  const candidates = all().filter((each) => each.kind === exercise);
  // Neither itself nor any week that goes on from it.
  const later = new Set([id]);
  for (const each of later) for (const next of candidates) if (each && next.continues === each) later.add(next.id);
  const titles = new Map(candidates.filter((each) => !later.has(each.id)).map((each) => [each.id, each.title]));
  if (continues && !titles.has(continues)) titles.set(continues, continues);
  const select = control(form, "continues");
  select.replaceChildren(
    new Option("A fresh start", ""),
    ...[...titles].map(([value, title]) => new Option(`Their own work on “${title}”`, value)),
  );
  select.value = continues;
  select.closest("div")?.toggleAttribute("hidden", !titles.size);
}

/**
 * @param {Draft} draft
 * @param {Kind} kind
 */
function drawData(draft, { data: key }) {
  part("data").hidden = !key;
  part("data-warning").textContent = "";
  drawLook();
  drawColumns(draft);
  if (!key) return;
  /** @type {{help: string, example?: string, make?: string[]}} */
  const { help, example = "", make: [href, label] = [] } = DATA[key];
  part("data-title").textContent = `Your own ${key} (optional)`;
  part("data-help").textContent = help;
  Object.assign(control(form, "data"), { value: draft.data[key] ?? "", placeholder: example });
  Object.assign(part("data-make"), { href, textContent: label, hidden: !href });
}

/**
 * @param {Draft} draft
 * @param {{value: string, label: string}[]} columns
 */
export function drawColumns(draft, columns = []) {
  const select = control(form, "column");
  select.replaceChildren(new Option("Choose one", ""), ...columns.map(({ value, label }) => new Option(label, value)));
  if (draft.column && !columns.some(({ value }) => value === draft.column)) select.append(new Option(draft.column));
  select.value = draft.column;
  part("column").hidden = !columns.length && !draft.column;
}

/** @param {{says?: string, warnings?: string[], house?: string[], start?: number[]}} look how Python has read the data */
export function drawLook({ says, warnings = [], house, start = [] } = {}) {
  part("look").replaceChildren(...(says ? [html("p", { class: "outcome", dir: "auto" }, says)] : []));
  part("look").append(...warnings.map((warning) => html("p", { class: "aside" }, warning)));
  if (!house) return;
  const [bottom, right] = [house.length, Math.max(...house.map(({ length }) => length))];
  if (bottom * right > MOST_CELLS_DRAWN) return;
  const { ground, things } = drawCells(house, { top: 0, bottom, left: 0, right });
  const player = svg("use", { href: "#fox-calm", x: start[1], y: start[0], width: 1, height: 1 });
  const attributes = { class: "map", viewBox: `0 0 ${right} ${bottom}`, role: "img", "aria-label": "Your house" };
  part("look").append(svg("svg", attributes, ...ground, things, player));
}

/**
 * Left alone while they are the same checks, since the teacher may be typing in one.
 * @param {Draft} draft
 * @param {{id: string, name: string, points: number}[]} checks
 */
export function drawChecks(draft, checks) {
  const ids = checks.map(({ id }) => id).join();
  if (part("points").dataset.ids === ids) return;
  part("points").dataset.ids = ids;
  const rows = checks.map(({ id, name, points }) => {
    const label = html("label", { class: "field inline" }, name, number(`points.${id}`, draft.points[id] ?? points));
    return html("li", { "data-field": `points.${id}` }, label);
  });
  part("points").replaceChildren(...rows);
}

/**
 * @param {Draft} draft
 * @param {(row: number) => void} onRemove
 */
export function drawOwnPoints(draft, onRemove) {
  const rows = draft.teacher.map(({ name, points }, n) => {
    const input = html("input", { name: `teacher.${n}.name`, value: name, placeholder: "Style", dir: "auto" });
    const controls = [
      html("label", { class: "field" }, "What for", input),
      html("label", { class: "field" }, "Points", number(`teacher.${n}.points`, points)),
      button("Remove", () => onRemove(n)),
    ];
    return html("li", { "data-field": `teacher.${n}` }, html("div", { class: "row" }, ...controls));
  });
  part("own").replaceChildren(...rows);
}

/**
 * Gives the control at fault.
 * @param {{field: string, message: string}} [mistake] with none, the last one is cleared
 * @returns {HTMLElement | null | undefined}
 */
export function showMistake(mistake) {
  part("mistake")?.remove();
  for (const each of form.querySelectorAll("[aria-invalid]")) {
    each.removeAttribute("aria-invalid");
    each.removeAttribute("aria-describedby");
  }
  const place = mistake && form.querySelector(`[data-field="${CSS.escape(mistake.field)}"]`);
  if (!place) return null;
  place.append(html("p", { class: "mistake", id: "teacher-mistake" }, mistake.message));
  place.closest("details")?.toggleAttribute("open", true);
  /** @type {HTMLElement | null} */
  const atFault = place.querySelector("input, textarea, select");
  atFault?.setAttribute("aria-invalid", "true");
  atFault?.setAttribute("aria-describedby", "teacher-mistake");
  return atFault;
}
