// A time limit that counts only the time for which the page has been awake.

const TICK_MS = 250;
const LONGEST_TICK_MS = 2000; // a tab that was hidden, frozen or asleep has had no more than this

export class Patience {
  #waited = 0;
  #timer;

  /**
   * @param {number} seconds
   * @param {() => void} onEnd
   */
  constructor(seconds, onEnd) {
    let last = performance.now();
    this.#timer = setInterval(() => {
      this.#waited += Math.min(performance.now() - last, LONGEST_TICK_MS);
      last = performance.now();
      if (this.#waited < seconds * 1000) return;
      this.cancel();
      onEnd();
    }, TICK_MS);
  }

  renew() {
    this.#waited = 0;
  }

  cancel() {
    clearInterval(this.#timer);
  }
}
