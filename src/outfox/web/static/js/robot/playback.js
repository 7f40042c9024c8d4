// Plays a run's frames, and steps through them in both directions.

import { byId, onClick, reducedMotion } from "../dom.js";

const LONGEST_PLAYBACK_MS = 30_000; // a longer run is played faster
const MOST_FRAMES_OF_A_LOSS = 200; // nobody wants to sit through more to learn what went wrong
const TICK_MS = 30;

export class Playback {
  #id;
  #stage;
  #frames = [];
  #stops = []; // the frames that are not minor, by index
  #ending = "";
  #index = 0;
  #timer = null;
  #listener;

  /**
   * `stage` has `load(frames)` and `show(index, {pace, ending})`. `listener` has
   * `onFrame(frame, isLast)`, for each frame shown, and `onPlaying()`. If the frames are one turn of
   * many, its `onTurn(by, index)` is to load another, and show that frame of it.
   */
  constructor(id, stage, listener) {
    [this.#id, this.#stage, this.#listener] = [id, stage, listener];
    onClick(`${id}-back`, () => this.#stepLine(-1));
    onClick(`${id}-next`, () => this.#stepLine(1));
    onClick(`${id}-turn-back`, () => this.#stepTurn(-1));
    onClick(`${id}-turn-next`, () => this.#stepTurn(1));
    onClick(`${id}-end`, () => this.seek(this.#last));
    onClick(`${id}-play`, () => (this.playing ? this.pause() : this.play()));
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
  }

  get playing() {
    return this.#timer !== null;
  }

  /** Show the first frame. A level that has not been run has that frame alone. */
  load(frames, ending = "") {
    this.pause();
    [this.#frames, this.#ending] = [frames, ending];
    this.#stops = [...frames.keys()].filter((index) => !frames[index].minor || index === this.#last);
    this.#stage.load(frames);
    this.#slider.max = this.#last;
    for (const control of byId(`${this.#id}-transport`).querySelectorAll("button, input")) {
      control.disabled = !this.#last && !this.#listener.onTurn;
    }
    this.#show(0);
  }

  /** Put the robot back at its start, and forget the run. */
  clear() {
    if (this.#frames.length) this.load(this.#frames.slice(0, 1));
  }

  /** Play a new run from its start, unless it is better met at its end. */
  start() {
    const isRunaway =
      this.#ending === "endless" || (this.#ending !== "won" && this.#stops.length > MOST_FRAMES_OF_A_LOSS);
    if (!this.#last) return;
    if (isRunaway || reducedMotion()) this.seek(this.#last);
    else this.play();
  }

  play() {
    if (this.#index === this.#last) this.#show(0);
    const advance = () => {
      const chosen = Number(byId(`${this.#id}-speed`).value);
      const wanted = Math.min(chosen, LONGEST_PLAYBACK_MS / this.#stops.length);
      const pace = Math.max(wanted, TICK_MS);
      const next = this.#stopAhead(Math.round(pace / wanted));
      this.#setTimer(next < this.#last ? setTimeout(advance, pace) : null);
      this.#show(next, pace);
    };
    this.#setTimer(setTimeout(advance, TICK_MS));
  }

  pause() {
    this.#setTimer(null);
  }

  seek(index) {
    this.pause();
    this.#show(Math.max(0, Math.min(index, this.#last)), 120);
  }

  get #last() {
    return this.#frames.length - 1;
  }

  get #slider() {
    return byId(`${this.#id}-slider`);
  }

  #setTimer(timer) {
    clearTimeout(this.#timer);
    this.#timer = timer;
    const button = byId(`${this.#id}-play`);
    button.title = button.ariaLabel = this.playing ? "Pause" : "Play";
    button.querySelector("use").setAttribute("href", this.playing ? "#icon-pause" : "#icon-play");
    this.#listener.onPlaying();
  }

  #stopAhead(count) {
    return this.#stops.filter((index) => index > this.#index)[count - 1] ?? this.#last;
  }

  #stepLine(by) {
    if (this.#frames[this.#index + by]) this.seek(this.#index + by);
    else this.#listener.onTurn?.(by, by < 0 ? Infinity : 0);
  }

  #stepTurn(by) {
    if (this.#listener.onTurn) this.#listener.onTurn(by, Infinity);
    else if (by > 0) this.seek(this.#stopAhead(1));
    else this.seek(this.#stops.findLast((index) => index < this.#index) ?? 0);
  }

  #show(index, pace = 0) {
    this.#index = this.#slider.value = index;
    const isLast = index === this.#last;
    this.#slider.setAttribute("aria-valuetext", `${index} of ${this.#last}`);
    this.#stage.show(index, { pace, ending: isLast ? this.#ending : "" });
    this.#listener.onFrame(this.#frames[index], isLast);
  }
}
