// What the robot's room and a lesson share: a program, its runs, and what the fox makes of each.

import { bringIntoView, byId, html, onClick } from "../dom.js";
import { celebrate, Fox, offer } from "../fox.js";
import * as python from "../python.js";
import { findBug } from "../workbench/find.js";
import { Jobs } from "../workbench/jobs.js";
import { ProgramPane } from "../workbench/program.js";
import { resultView } from "../workbench/result.js";
import { Playback } from "./playback.js";
import { Stage, stillPicture } from "./stage.js";

let isAwake = false;
python.call("robot").then(() => (isAwake = true), () => {}); // main.js tells of a failure

/** The value that follows `name` in a failure's command, such as "--map". */
export function optionOf({ command }, name) {
  return command.includes(name) ? command[command.indexOf(name) + 1] : undefined;
}

/** Commands that stand alone go into the new function. Otherwise it comes last, and is empty. */
function withFunction(text, defLine) {
  const code = text.trimEnd();
  if (/^\s*(def|import|from)\b/m.test(code) || !/^\s*[^#\s]/m.test(code)) {
    return `${code && `${code}\n\n\n`}${defLine}\n    pass\n`;
  }
  return `${defLine}\n${/^[^#\s]/m.test(code) ? code.replace(/^(?=.)/gm, "    ") : code}\n`;
}

export class Workshop {
  fox;
  pane;
  jobs;
  #id;
  #playback;
  #elsewhere;
  #run = null; // the run being played back
  #opensAtEnd = false; // where a failed check's run goes wrong
  #source = ""; // the program, when the last job began

  /**
   * `id` starts the ids in the room's template. `run()` is the job of the Run button.
   * `elsewhere(place)` gives `{title, link}` for a line that is not in the editor.
   * `words()` are completions beside the commands, and the rest is for the ProgramPane.
   */
  constructor(id, { run, elsewhere = () => null, words = () => [], ...forPane }) {
    [this.#id, this.#elsewhere] = [id, elsewhere];
    const onRun = () => this.attempt(run);
    this.fox = new Fox(`${id}-says`);
    this.jobs = new Jobs(`${id}-progress`);
    this.pane = new ProgramPane(id, {
      ...forPane,
      fox: this.fox,
      onRun,
      words: () => [...this.#commands(), ...words()],
    });
    this.#playback = new Playback(id, new Stage(id), {
      onFrame: (frame, isLast) => this.#onFrame(frame, isLast),
      onPlaying: () => this.#onPlaying(),
    });
    onClick(`${id}-run`, onRun);
    onClick(`${id}-stop`, () => {
      this.stop();
      this.fox.say("plain", "Stopped.", "Your program is just as you left it.");
    });
  }

  stop() {
    this.jobs.stop();
    this.#playback.pause();
  }

  /** Show a world that has not been run. */
  showStart(frame) {
    this.#run = null;
    this.#playback.load([frame]);
  }

  hideResult() {
    byId(`${this.#id}-result`).hidden = true;
  }

  /** Do something that runs the program. The run before it goes, for it may no longer be true. */
  async attempt(job) {
    this.#run = null;
    this.#opensAtEnd = false;
    this.#playback.clear();
    this.hideResult();
    this.#source = this.pane.text;
    this.fox.say("plain", "Running…", !isAwake && "Python is still waking up. That happens only once.");
    bringIntoView(byId(`${this.#id}-stage`));
    const outcome = this.fox.attempt("That did not run.", () => job(this.#source));
    this.#showStop();
    await outcome.finally(() => this.#showStop());
  }

  /**
   * Play a run of the bridge's. At its end the fox says the `headline`, then what is `before` the
   * run's own remarks, and what is `after` them. `onEnd` is for what must not spoil the ending.
   */
  play(run, { tone, headline, before = [], after = [], cheer = run.won, onEnd = () => {}, isUnfinished } = {}) {
    // Such a run was not meant to reach the flag, so it is not blamed for stopping short.
    if (isUnfinished) run = { ...run, line: null, remarks: run.notes };
    tone ??= run.won ? "good" : "bad";
    headline ??= run.won ? "Got the flag!" : "Not this time.";
    this.#run = { ...run, tone, headline, before, after, cheer, onEnd };
    this.#playback.load(run.frames, run.ending);
    if (this.#opensAtEnd) this.#playback.seek(Infinity);
    else this.#playback.start();
  }

  /**
   * Show what Check found. `watch(failure)` plays a failure's run, and `worldOf(failure)` gives
   * the `{frame, call}` of its world, if that may be drawn. `toSearch(id, text, place)` gives the work
   * in which Find my bug is to look, for the check that failed.
   */
  async showResult(result, { watch, worldOf, toSearch }) {
    const watchable = result.checks.flatMap(({ failures }) => failures).filter(({ command }) => command?.length);
    const worlds = new Map();
    for (const failure of watchable) {
      worlds.set(failure, await worldOf(failure));
      if (worlds.get(failure)) failure.given = worlds.get(failure).call; // in place of the map as text
    }
    const onLine = (line, place) => {
      const away = this.#elsewhere(place);
      if (away) location.hash = away.link;
      else this.pane.editor.goTo(line);
    };
    const watchEnd = (failure) => {
      byId(`${this.#id}-world`).focus({ preventScroll: true });
      watch(failure);
      this.#opensAtEnd = true;
    };
    const evidence = (failure) => {
      if (!worlds.has(failure)) return null;
      const button = offer("Watch it", () => watchEnd(failure));
      const world = worlds.get(failure);
      return html("div", { class: "lost-world" }, world ? stillPicture(world.frame) : "", button);
    };
    const card = byId(`${this.#id}-result`);
    const place = result.checks.find(({ id }) => id === result.first)?.failures[0]?.place;
    const mark = (where) => this.#elsewhere(where) || this.#mark(where.line, "fault");
    const room = { fox: this.fox, jobs: this.jobs, mark, onLine, watch: watchEnd };
    const onFind = (id) => this.attempt((text) => findBug(room, toSearch(id, text, place)));
    // The robot's own "Find my bug" looks for a world that it loses.
    card.replaceChildren(resultView(result, { onLine, onFind, findLabel: "Find the line", evidence }));
    card.hidden = false;
    if (place) mark(place);
    this.fox.say(result.score === result.max_score ? "good" : "plain", result.total, result.to_come);
    bringIntoView(card);
    if (result.score === result.max_score) celebrate();
  }

  #commands() {
    return Array.from(byId(`${this.#id}-commands`).querySelectorAll("div:not([hidden])"), (row) => ({
      label: row.querySelector("dt").textContent,
      info: row.querySelector("dd").textContent,
      takesValue: row.dataset.command.startsWith("move_"),
    }));
  }

  #onPlaying() {
    // A screen reader cannot keep up with an animation, but it reads a step that is taken by hand.
    this.fox.hush(this.#playback.playing);
    this.#showStop();
  }

  #showStop() {
    const stop = byId(`${this.#id}-stop`);
    const idle = !this.jobs.isWorking && !this.#playback.playing;
    if (idle && document.activeElement === stop) byId(`${this.#id}-run`).focus();
    stop.disabled = idle;
  }

  /** After an edit, a job's line numbers may point at other lines. */
  #mark(line, kind) {
    this.pane.editor.mark(this.#source === this.pane.text && line, kind);
  }

  #onFrame(frame, isLast) {
    const run = this.#run;
    if (!run) return this.#mark(null);
    const place = isLast ? run : frame;
    this.#mark(!this.#elsewhere(place) && place.line, isLast && !run.won ? "fault" : "step");
    if (isLast) this.#sayEnding(run);
    else if (frame.line) this.fox.say("plain", this.#name(frame), html("code", {}, frame.caption));
    else this.fox.say("plain", frame.minor ? frame.caption : "At the start");
  }

  #name(place) {
    const away = this.#elsewhere(place);
    return away ? `Line ${place.line} of ${away.title}` : `Line ${place.line}`;
  }

  /** Advice, under the learner's own line if it is about one. */
  #remark(remark) {
    const { line, code, advice } = remark;
    if (!line) return advice;
    const away = this.#elsewhere(remark);
    const name = away ? html("a", { href: away.link }, this.#name(remark)) : this.#name(remark);
    return html("span", {}, name, ": ", html("code", {}, code), `\n${advice}`);
  }

  #sayEnding(run) {
    const remarks = run.remarks.map((remark) => this.#remark(remark));
    if (run.missing) this.#offerFunction(run);
    else this.fox.say(run.tone, run.headline, ...run.before, ...remarks, ...run.after);
    if (run.hasEnded) return;
    run.hasEnded = true;
    run.onEnd();
    if (run.cheer) celebrate();
    // On a small screen the fox is below the fold. Someone who is typing again is left alone.
    if (this.#source === this.pane.text) bringIntoView(byId(`${this.#id}-says`));
  }

  #offerFunction({ missing, headline, remarks }) {
    const add = () => {
      this.pane.replace(withFunction(this.pane.text, missing));
      this.fox.say("plain", "There it is.", "Your commands go under it. Then press Run.");
      this.pane.editor.goTo(this.pane.text.split("\n").length - 1);
    };
    this.fox.say(
      "bad",
      headline,
      html("span", {}, "Your commands go under a line ", html("code", {}, missing), " and your program has none."),
      ...remarks.filter(({ line }) => line).map((remark) => this.#remark(remark)),
      offer("Add it for me", add),
    );
  }
}
