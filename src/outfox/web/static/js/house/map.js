// A window on a house: it zooms, scrolls and follows. Only the cells near the window are drawn,
// so a house of a million cells costs no more than a small one.

import { byId, onClick, reducedMotion, svg } from "../dom.js";
import { drawCells, drawTrail } from "./drawing.js";

// The side of a cell, in rem.
const SIZE = { smallest: 0.35, legible: 0.9, comfortable: 1.6, fitted: 3.6, largest: 6 };
const ZOOM_STEP = 1.4;
const BLOCK = 16; // cells are drawn in whole blocks of this many, with one to spare all round

export const ARROWS = { ArrowUp: "n", ArrowRight: "e", ArrowDown: "s", ArrowLeft: "w" };

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

export class HouseMap {
  #ground = svg("g");
  #trail = svg("g");
  #things = svg("g");
  #marks = svg("g");
  #walker = svg("use", { class: "walker", x: -0.15, y: -0.25, width: 1.3, height: 1.3 });
  #rows = [];
  #columns = 0;
  #focus = null;
  #zoomed = null;
  #pixels = 1;
  #drawn = "";

  constructor(id) {
    this.element = byId(id);
    this.surface = svg(
      "svg",
      { "aria-hidden": true },
      this.#ground,
      this.#trail,
      this.#things,
      this.#marks,
      this.#walker,
    );
    this.element.append(this.surface);
    this.element.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#layOut("instant")).observe(this.element.parentElement);
    onClick(`${id}-in`, () => this.#zoom(ZOOM_STEP));
    onClick(`${id}-out`, () => this.#zoom(1 / ZOOM_STEP));
  }

  /** `walker` is the fox's cell, and `focus` the cell to keep in sight. `marks` are SVG elements. */
  show({ rows, walker = null, focus = walker, face = "calm", marks = [] }) {
    const columns = rows.reduce((most, row) => Math.max(most, row.length), 1);
    const resized = rows.length !== this.#rows.length || columns !== this.#columns;
    [this.#rows, this.#columns, this.#focus, this.#drawn] = [rows, columns, focus, ""];
    if (resized) this.#zoomed = null;
    this.#walker.setAttribute("href", `#fox-${face}`);
    this.#walker.style.display = walker ? "" : "none";
    if (walker) this.#walker.style.transform = `translate(${walker[1]}px, ${walker[0]}px)`;
    this.mark(...marks);
    this.#trail.replaceChildren();
    this.#layOut(resized || reducedMotion() ? "instant" : "smooth");
  }

  mark(...marks) {
    this.#marks.replaceChildren(...marks);
  }

  /** Draw a route through these cells, until the next `show`. */
  trace(cells) {
    this.#trail.replaceChildren(drawTrail(cells));
  }

  /** Tell a screen reader what the eye would see. */
  describe(text) {
    byId(`${this.element.id}-place`).textContent = text;
  }

  /** The cell under a pointer, or the nearest one. */
  cellAt({ clientX, clientY }) {
    const box = this.surface.getBoundingClientRect();
    return this.nearest(
      [(clientY - box.top) / this.#pixels, (clientX - box.left) / this.#pixels].map(Math.floor),
    );
  }

  nearest([row, column]) {
    return [clamp(row, 0, this.#rows.length - 1), clamp(column, 0, this.#columns - 1)];
  }

  #zoom(factor) {
    this.#zoomed = clamp((this.#pixels / rem()) * factor, SIZE.smallest, SIZE.largest);
    this.#layOut("instant");
  }

  #layOut(behavior) {
    const { offsetWidth, offsetHeight } = this.element;
    if (!offsetWidth || !this.#rows.length) return;
    const fit =
      Math.min(offsetWidth / (this.#columns + 0.5), offsetHeight / (this.#rows.length + 0.5)) /
      rem();
    const size =
      this.#zoomed ?? (fit < SIZE.legible ? SIZE.comfortable : Math.min(fit, SIZE.fitted));
    this.#pixels = Math.floor(size * rem());
    this.surface.setAttribute("viewBox", `0 0 ${this.#columns} ${this.#rows.length}`);
    this.surface.setAttribute("width", this.#columns * this.#pixels);
    this.surface.setAttribute("height", this.#rows.length * this.#pixels);
    if (this.#focus) this.#follow(behavior);
    this.#draw();
  }

  /** Scroll no further than keeps the focus in the middle third of the window. */
  #follow(behavior) {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const [y, x] = this.#focus.map((cell) => (cell + 0.5) * this.#pixels);
    const scrolled = (now, point, extent) =>
      clamp(now, point - (2 * extent) / 3, point - extent / 3);
    this.element.scrollTo({
      top: scrolled(scrollTop, y, clientHeight),
      left: scrolled(scrollLeft, x, clientWidth),
      behavior,
    });
  }

  #draw() {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const edge = (pixels, blocks, cells) =>
      clamp((Math.floor(pixels / this.#pixels / BLOCK) + blocks) * BLOCK, 0, cells);
    const area = {
      top: edge(scrollTop, -1, this.#rows.length),
      bottom: edge(scrollTop + clientHeight, 2, this.#rows.length),
      left: edge(scrollLeft, -1, this.#columns),
      right: edge(scrollLeft + clientWidth, 2, this.#columns),
    };
    if (this.#drawn === JSON.stringify(area)) return;
    this.#drawn = JSON.stringify(area);
    const { ground, things } = drawCells(this.#rows, area);
    this.#ground.replaceChildren(...ground);
    this.#things.replaceChildren(things);
  }
}
