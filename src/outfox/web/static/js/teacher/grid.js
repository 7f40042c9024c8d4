// Draws a class as students by checks.

import { count, html, picture } from "../dom.js";
import { button, part } from "./page.js";

/**
 * @typedef {object} Row
 * @property {string} label
 * @property {string} name
 * @property {string[]} cells
 * @property {number} proved
 * @property {boolean} waits
 * @property {number | null} score
 * @property {string} why
 * @property {boolean} late
 * @property {boolean} adjusted
 * @property {boolean} has_comment
 */
/** @typedef {{kind: string, text: string, rows: string[], offers: string | null}} Notice */
/**
 * @typedef {object} View as bridge/marking/views.py gives it
 * @property {string} id
 * @property {string} name
 * @property {string} title
 * @property {number} maximum
 * @property {boolean} can_retry
 * @property {string[]} files
 * @property {Notice[]} notices
 * @property {{id: string, name: string, points: number}[]} teacher_checks
 * @property {{id: string, name: string, failed: number}[]} columns
 * @property {Row[]} rows
 */

/** @type {Record<string, [icon: string, meaning: string]>} */
const STATUSES = {
  passed: ["tick", "passed"],
  failed: ["cross", "failed"],
  undecided: ["question", "could not be judged"],
  skipped: ["minus", "skipped, as an earlier check failed"],
  "to do": ["pencil", "not written yet"],
};
const HARDEST_SHOWN = 3;

/**
 * @param {string} status
 * @param {Record<string, string>} [attributes]
 */
const badge = (status, attributes) =>
  html("span", { class: "status", "data-status": status, ...attributes }, picture(`icon-${STATUSES[status][0]}`, "icon"));

/**
 * @param {View} view
 * @param {Row} row
 * @param {(label: string) => void} onOpen
 */
function studentRow({ columns, maximum }, row, onOpen) {
  const tags = [row.late && "late", row.adjusted && "your score", row.has_comment && "comment"];
  const who = [
    button(row.name, () => onOpen(row.label), { class: "", dir: "auto", value: row.label }),
    ...tags.filter(Boolean).map((tag) => html("span", { class: "tag" }, tag)),
    ...(row.why ? [html("p", { class: "aside" }, row.why)] : []),
  ];
  const cells = row.cells.map((status, n) =>
    html("td", {}, status && badge(status, { role: "img", "aria-label": status, title: `${columns[n].name}: ${STATUSES[status][1]}` })),
  );
  return html(
    "tr",
    { class: row.waits ? "waits" : undefined },
    html("th", { scope: "row", class: "who" }, ...who),
    html("td", { class: "score" }, row.score === null ? "waits" : `${row.score} / ${maximum}`),
    ...cells,
  );
}

/**
 * @param {View} view
 * @param {(label: string) => void} onOpen
 */
export function drawGrid(view, onOpen) {
  const { columns, rows } = view;
  const waiting = rows.filter(({ waits }) => waits).length;
  const heads = [
    html("th", { scope: "col", class: "who" }, count(rows.length, "student") + (waiting ? `, ${waiting} waiting for you` : "")),
    html("th", { scope: "col", class: "score" }, "Mark"),
    ...columns.map(({ name }) => html("th", { scope: "col", title: name }, html("span", {}, name))),
  ];
  const totals = columns.map(({ failed }) => html("td", {}, failed ? String(failed) : ""));
  part("grid").replaceChildren(
    html("thead", {}, html("tr", {}, ...heads)),
    html("tbody", {}, ...rows.map((row) => studentRow(view, row, onOpen))),
    html("tfoot", {}, html("tr", {}, html("th", { scope: "row", class: "who" }, "How many failed"), html("td"), ...totals)),
  );
  const hardest = columns.filter(({ failed }) => failed > 1).sort((one, other) => other.failed - one.failed);
  const named = hardest.slice(0, HARDEST_SHOWN).map(({ name, failed }) => `${name} (${count(failed, "student")})`);
  part("hardest").replaceChildren(...(named.length ? [html("b", {}, "Most often failed: "), named.join("; ")] : []));
}

part("key").append(...Object.entries(STATUSES).map(([status, [, meaning]]) => html("li", {}, badge(status), ` ${meaning}`)));
