// What hangman keeps in the browser: a game for each of its two addresses, and the sitting.

import { Saved, Work } from "../storage.js";

// Python has the defaults, so these are only the kinds of the fields. No seed means no game yet.
const NO_GAME = {
  length: 0,
  lives: 0,
  host: "",
  text: "", // the player's own list
  name: "", // of its file
  column: "", // if it is a table
  fingerprint: "", // in place of a text that is too long to save
  seed: "",
  shown: [], // the sitting as it was when the game began
  guessed: "",
  word: "", // answers the guesses as the host did, so it holds the board
  checksum: "", // of the words, in a game that 0.2.0 saved without a `word`
};
const SETTINGS = ["length", "lives", "host", "text", "column", "fingerprint"];

// Apart, so that a host chosen at #hangman never turns up in front of a class.
export const games = { hangman: new Work("hangman", NO_GAME), guess: new Work("guess", NO_GAME) };

/** What is in the word field of Settings, whether or not a game is started with it. */
export const drafts = {
  hangman: new Work("hangman-list", { text: "", name: "" }),
  guess: new Work("guess-list", { text: "", name: "" }),
};

/** The words that ended the last games. */
export const sitting = new Saved("hangman-sitting", { shown: [] });

/** The lists that are too long to save, as { text } or { file }, by their fingerprints. */
export const longLists = new Map();

export const hasOwnList = ({ text, fingerprint }) => Boolean(text.trim() || fingerprint);

export const lacksList = ({ fingerprint }) => Boolean(fingerprint) && !longLists.has(fingerprint);

/** Whether Undo should bring `old` back. A game that nobody has played is as good as its twin. */
export function isWorthKeeping(old, next) {
  const differs = SETTINGS.some((field) => old[field] !== next[field]);
  return Boolean(old.seed) && (differs || Boolean(old.guessed));
}

/** A saved game's setup, as the bridge takes it. */
export function setupOf({ length, lives, host, text, name, column, fingerprint, seed, shown, word }) {
  return { length, lives, host, text, name, column, seed, shown, word, ...longLists.get(fingerprint) };
}
