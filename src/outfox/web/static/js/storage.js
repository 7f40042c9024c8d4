// What survives a reload: one JSON object for each topic, in localStorage, with a format number.

import { notify } from "./notices.js";

const FORMAT = 1;

const sameKind = (one, other) => one?.constructor === other.constructor;

function parsed(text) {
  try {
    const stored = JSON.parse(text);
    return Number.isInteger(stored.format) ? stored : null;
  } catch {
    return null;
  }
}

export class Saved {
  #key;
  #defaults;
  #unsaved = {};

  /** A field that is missing, or is not the same kind of value as its default, reads as that. */
  constructor(topic, defaults) {
    this.#key = `outfox.${topic}`;
    this.#defaults = defaults;
  }

  get(field) {
    const stored = parsed(this.#text());
    const value = this.#unsaved[field] ?? (stored?.format === FORMAT ? stored[field] : undefined);
    return sameKind(value, this.#defaults[field]) ? value : this.#defaults[field];
  }

  /** Change some fields. The rest are read afresh, since another tab may have changed them. */
  set(changes) {
    Object.assign(this.#unsaved, changes);
    const text = this.#text();
    const stored = parsed(text);
    if (stored?.format > FORMAT) {
      notify(
        "A newer outfox saved work in this browser. It is left alone, so nothing you do here is saved.",
      );
      return;
    }
    try {
      if (text && !stored) localStorage.setItem(`${this.#key}.damaged`, text);
      localStorage.setItem(
        this.#key,
        JSON.stringify({ ...stored, ...this.#unsaved, format: FORMAT }),
      );
      this.#unsaved = {};
    } catch {
      notify(
        "This browser is not saving your work: its storage is full or turned off. Download what you want to keep.",
      );
    }
  }

  onChangeInAnotherTab(handler) {
    window.addEventListener(
      "storage",
      ({ key, newValue }) => key === this.#key && newValue && handler(),
    );
  }

  #text() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null;
    }
  }
}
