// Shows one frame of a run: the world, the readings, the variables and what has been printed.

import { byId, html } from "../dom.js";
import { Watch } from "../workbench/watch.js";
import { Corridor } from "./corridor.js";
import { Maze } from "./maze.js";
import { tileAhead } from "./tiles.js";

const asPython = (truth) => (truth === null ? "–" : truth ? "True" : "False");

/** A world before its run, for the evidence of a check. */
export function stillPicture(frame) {
  const kind = frame.view.corridor ? "corridor" : "maze";
  const drawing = frame.view.corridor ? new Corridor() : new Maze();
  const attributes = { class: "world", "data-kind": kind, tabindex: 0, role: "group" };
  const element = html("div", { ...attributes, "aria-label": "The world" }, drawing.element);
  drawing.draw(frame, { pace: 0, ending: "", earlier: [] });
  return element;
}

export class Stage {
  #id;
  #drawings = { corridor: new Corridor(), maze: new Maze() };
  #frames = [];
  #view = null;
  #watch;

  /** `id` is that of `stage` in robot-parts.html, and of `watch` in workbench-parts.html. */
  constructor(id) {
    this.#id = id;
    this.#watch = new Watch(id);
    this.#watch.keepNear(this.#part("transport"));
  }

  /** Python sends a view only when it changes. */
  load(frames) {
    let view = null;
    this.#frames = frames.map((frame) => ({ ...frame, view: (view = frame.view ?? view) }));
    const kind = view.corridor ? "corridor" : "maze";
    this.#part("world").dataset.kind = kind;
    this.#part("world").replaceChildren(this.#drawings[kind].element);
    this.#watch.load(frames);
  }

  /** `pace` is how long the change may take, and `ending` is given with the last frame. */
  show(index, { pace, ending }) {
    const frame = this.#frames[index];
    const earlier = this.#frames.slice(0, index);
    const smashed =
      pace && tileAhead(frame, this.#view) === "B" && tileAhead(frame, frame.view) !== "B";
    this.#drawings[this.#part("world").dataset.kind].draw(frame, { pace, ending, smashed, earlier });
    this.#view = frame.view;
    this.#showReadings(frame);
    this.#watch.show(index);
  }

  #part(name) {
    return byId(`${this.#id}-${name}`);
  }

  #showReadings({ ultrasonic, lightSensor, boulderAhead, movesLeft, movesUsed }) {
    this.#part("ultrasonic").textContent = ultrasonic ?? "–";
    this.#part("light").textContent = asPython(lightSensor);
    this.#part("boulder").textContent = asPython(boulderAhead);
    this.#part("moves-label").textContent = movesLeft === null ? "Moves used" : "Moves left";
    this.#part("moves").textContent = movesLeft ?? movesUsed;
  }
}
