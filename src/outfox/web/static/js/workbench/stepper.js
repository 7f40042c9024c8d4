// Steps through a game, or a failure's witness. Python records one turn at a time, when it is wanted.

import { html, onSubmit } from "../dom.js";
import { Playback } from "../robot/playback.js";
import { Watch } from "./watch.js";

/** @typedef {{exercise: string, source: string, own: Record<string, string>}} Work */
/** @typedef {Work & {started: number, typed: [string, number][], call?: string}} Game */
/**
 * @typedef {object} Failure
 * @property {{files: Record<string, string>, typed: string[], seed: number | null, call: string, turn: number | null}} witness
 * @property {string} [expected]
 * @property {string} [happened]
 * @property {{line: number}} [place]
 * @property {boolean} [has_no_turn] its witness is just a new game
 */
/**
 * @typedef {object} Turn what `exercises.step` answers
 * @property {number} turn
 * @property {import("./watch.js").Frame[]} frames
 * @property {boolean} waiting
 * @property {boolean} cut
 * @property {Failure | null} failure
 */
/**
 * @typedef {object} Room
 * @property {import("../fox.js").Fox} fox
 * @property {import("./jobs.js").Jobs} jobs
 * @property {import("./program.js").ProgramPane} pane
 * @property {(job: () => Promise<void>) => Promise<void>} attempt
 * @property {() => void} onOpen
 */

const CUT = "This turn is too long to keep whole. Its first lines and its last ones are kept.";

/** @param {string} name */
const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`bench-${name}`));

export class Stepper {
  #room;
  #playback;
  #isLoading = false;
  /** @type {{game: Game, turn: Turn, failure?: Failure} | null} */
  #shown = null;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    this.#playback = new Playback("bench", new Watch("bench"), {
      onFrame: this.#onFrame.bind(this),
      onTurn: this.#onTurn.bind(this),
      onPlaying: () => part("now").setAttribute("aria-live", this.#playback.playing ? "off" : "polite"),
    });
    onSubmit(part("answer"), () => this.#answer());
  }

  /**
   * At the start of a turn, or at its error.
   * @param {Game} game
   * @param {Failure} [failure]
   */
  async open(game, failure) {
    const copy = { ...game, typed: [...game.typed] };
    if (!(await this.#load(copy, failure, failure?.witness.turn ?? game.typed.length, 0))) return;
    if (this.#shown?.turn.failure) this.#playback.seek(Infinity);
    part("next").focus({ preventScroll: true });
  }

  /**
   * @param {Work} work
   * @param {Failure} failure
   */
  watch(work, failure) {
    const { files, typed, seed, call } = failure.witness;
    const started = seed ?? 0;
    const own = { ...work.own, ...files };
    return this.open({ ...work, own, call, started, typed: typed.map((line) => [line, started]) }, failure);
  }

  pause() {
    this.#playback.pause();
  }

  clear() {
    this.#shown = null;
    part("stepper").hidden = true;
    part("no-steps").hidden = false;
  }

  showAge() {
    part("steps-stale").hidden = this.#shown?.game.source === this.#room.pane.text;
  }

  /**
   * @param {Game} game
   * @param {Failure | undefined} failure
   * @param {number} number of the turn
   * @param {number} index of the frame to show
   * @returns {Promise<boolean>} whether it is shown
   */
  async #load(game, failure, number, index) {
    const before = this.#shown;
    const job = async () => {
      const wanted = { ...game, typed: game.typed.slice(0, number), report: true };
      /** @type {Turn} */
      const turn = await this.#room.jobs.work("exercises.step", wanted);
      if (!turn.waiting) game.typed.length = turn.turn; // it asks for no more
      this.#shown = { game, turn, failure };
      part("stepper").hidden = false;
      part("no-steps").hidden = true;
      this.#room.onOpen();
      this.showAge();
      this.#playback.load(turn.frames);
      this.#playback.seek(index);
      this.#introduce(this.#shown);
    };
    this.#isLoading = true;
    await this.#room.attempt(job).finally(() => (this.#isLoading = false));
    return this.#shown !== before;
  }

  /** @param {{game: Game, turn: Turn, failure?: Failure}} shown */
  #introduce({ game, turn, failure }) {
    const cut = turn.cut && CUT;
    if (failure?.has_no_turn && !turn.turn && !turn.failure) {
      this.#room.fox.say("plain", "No one turn shows this failure.", "Step through a game, and see which lines run.", cut);
    } else if (failure && !failure.has_no_turn && turn.turn === (failure.witness.turn ?? failure.witness.typed.length)) {
      const headline = game.call ? "This call went wrong in the check." : "This turn went wrong in the check.";
      const { expected } = failure;
      const isShort = expected && !expected.includes("\n");
      this.#room.fox.say("bad", headline, isShort && `Expected: ${expected}`, turn.failure?.happened, cut);
    } else if (turn.failure) {
      this.#room.fox.say("bad", "This turn ends in an error.", turn.failure.happened, cut);
    } else {
      this.#room.fox.say("plain", "Each step shows the line that has just run.", cut);
    }
  }

  /**
   * @param {number} by
   * @param {number} index
   */
  async #onTurn(by, index) {
    if (!this.#shown || this.#isLoading) return;
    const { game, turn, failure } = this.#shown;
    const number = turn.turn + by;
    if (number < 0 || number > game.typed.length) this.#playback.seek(by * Infinity);
    else await this.#load(game, failure, number, index);
  }

  async #answer() {
    if (!this.#shown || this.#isLoading) return;
    const field = /** @type {HTMLInputElement} */ (part("answer-line"));
    this.#shown.game.typed.push([field.value, Date.now() / 1000]);
    field.value = "";
    part("next").focus({ preventScroll: true });
    await this.#onTurn(1, 0);
  }

  /**
   * @param {import("./watch.js").Frame} frame
   * @param {boolean} isLast
   */
  #onFrame({ line, caption }, isLast) {
    if (!this.#shown) return;
    const { game, turn } = this.#shown;
    const { editor, text } = this.#room.pane;
    const blamed = isLast && turn.failure?.place?.line;
    editor.mark(game.source === text && (blamed || line), blamed ? "fault" : "step");
    const typed = game.typed[turn.turn - 1]?.[0];
    const first = `Step forward to run ${game.call?.split("\n").at(-1) || "the first line"}.`;
    const start = turn.turn ? `You have typed “${typed}”.` : first;
    part("now").replaceChildren(
      html("b", {}, game.typed.length ? `Turn ${turn.turn} of ${game.typed.length}. ` : ""),
      ...(line ? [`Line ${line}: `, html("code", {}, caption)] : [caption || start]),
    );
    part("answer").hidden = !(isLast && turn.waiting && turn.turn === game.typed.length);
  }
}
