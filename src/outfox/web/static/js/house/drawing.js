// Turns part of a house into SVG, one unit to a cell.

import { svg } from "../dom.js";

const WALL_TOP = 0.72; // of a cell, where the wall's front face shows below it

const spriteOf = (cell) => ({ t: "treasure", "@": "fox-calm" })[cell] ?? `cell-${cell}`;

/** Things stand a little out of their cells, to be seen in a large house. Doors keep to the wall. */
function drawThing(cell, row, column) {
  const size = /[5-9]/.test(cell) ? 1.14 : 1.3;
  const spare = size - 1;
  return svg("use", {
    href: `#${spriteOf(cell)}`,
    x: column - spare / 2,
    y: row - spare * 0.8,
    width: size,
    height: size,
  });
}

/** Path data for one rectangle on each stretch of `text` that `pattern` matches. */
function stretches(text, pattern, left, row, height) {
  const rectangle = ({ index, 0: { length } }) =>
    `M${left + index} ${row}h${length}v${height}h${-length}z`;
  return Array.from(text.matchAll(pattern), rectangle).join("");
}

export function drawCells(rows, { top, bottom, left, right }) {
  const paths = { floors: "", "wall-sides": "", "wall-tops": "" };
  const things = document.createDocumentFragment();
  for (let row = top; row < bottom; row++) {
    const text = rows[row].slice(left, right);
    const joinedBelow = text.replace(/\*/g, (_, index) =>
      rows[row + 1]?.[left + index] === "*" ? "|" : "*",
    );
    paths.floors += stretches(text, /[^*]+/g, left, row, 1);
    paths["wall-sides"] += stretches(text, /\*+/g, left, row, 1);
    paths["wall-tops"] +=
      stretches(joinedBelow, /\*+/g, left, row, WALL_TOP) +
      stretches(joinedBelow, /\|+/g, left, row, 1);
    for (const { index, 0: cell } of text.matchAll(/[0-9t@]/g)) {
      things.append(drawThing(cell, row, left + index));
    }
  }
  return {
    ground: Object.entries(paths).map(([name, d]) => svg("path", { class: name, d })),
    things,
  };
}

export function drawTrail(cells) {
  const points = cells.map(([row, column]) => `${column + 0.5},${row + 0.5}`).join(" ");
  return svg("polyline", { class: "trail", points });
}

export function drawArrow([row, column], direction) {
  const icon = { n: "up", e: "next", s: "down", w: "back" }[direction];
  const clearOfEars = direction === "n" ? 0.15 : 0;
  return svg(
    "g",
    { class: "pointer", transform: `translate(${column} ${row - clearOfEars})` },
    svg("circle", { cx: 0.5, cy: 0.5, r: 0.42 }),
    svg("use", { href: `#icon-${icon}`, x: 0.2, y: 0.2, width: 0.6, height: 0.6 }),
  );
}

export function drawCursor([row, column]) {
  return svg("rect", { class: "cursor", x: column, y: row, width: 1, height: 1, rx: 0.15 });
}
