// Hangman: setting up a game, and taking its guesses.

import { bringIntoView, byId, count, html, onClick, onGameKey, onSubmit, pause } from "../dom.js";
import { Refused } from "../errors.js";
import { chooseFile } from "../files.js";
import { celebrate, Fox, offer } from "../fox.js";
import * as python from "../python.js";
import { Saved } from "../storage.js";
import { takingTurns } from "../turns.js";
import { drawBoard, drawKeys, markKeys, pressKey, spelled } from "./board.js";
import { drawDodges } from "./dodges.js";
import { drawSky } from "./sky.js";

const PACE_MS = 300; // every host answers after this long, so a pause gives none of them away
const FIRST_SETUP = { length: 5, lives: 10, host: "evil", text: "", seed: "" };
const LETTER = /^[\p{L}\p{M}]$/u;

const saved = new Saved("hangman", { ...FIRST_SETUP, guessed: "" });
const fox = new Fox("hangman-says");
const fields = byId("hangman-new").elements;
const inTurn = takingTurns();
let file = null; // a list that was opened. It can be too large to save, so it lasts until a reload.
let setup = null;
let game = null;

const ask = (name, more) =>
  python.call(`hangman.${name}`, { setup, guessed: game.guessed, ...more });

function showDodges() {
  byId("hangman-reveal-title").focus();
  byId("hangman-reveal-title").scrollIntoView();
}

async function show(next, { missed = false } = {}) {
  game = next;
  if (!setup.file) saved.set({ ...setup, guessed: game.guessed });
  byId("hangman-lives").textContent = game.lives;
  drawBoard(game.board);
  markKeys(game);
  drawSky(game, { missed });
  if (!game.over) return drawDodges([]);
  const { word, ending, dodges } = await ask("reveal");
  drawBoard(game.board, word);
  drawDodges(dodges);
  byId("hangman-seed").textContent = setup.seed;
  const offers = [offer("See how I dodged", showDodges), offer("Play again", newGame)];
  fox.say(
    game.won ? "good" : "sly",
    game.won ? "You outfoxed me!" : "Outfoxed!",
    ending,
    ...offers,
  );
}

function start(wanted, guessed = "") {
  return inTurn(async () => {
    const first = await fox.think(
      "Choosing a word…",
      python.call("hangman.start", { setup: wanted, guessed }),
    );
    setup = { ...wanted, seed: first.seed };
    drawKeys(first.keys, guess);
    byId("hangman-other").hidden = !setup.text && !setup.file;
    fox.say(
      "sly",
      `I am thinking of a word of ${count(setup.length, "letter")}.`,
      "Type a letter, or tap one.",
      ...first.warnings,
    );
    await show(first);
  });
}

function guess(typed) {
  return inTurn(async () => {
    if (!game || game.over) return;
    pressKey(typed);
    const [next] = await Promise.all([ask("guess", { typed }), pause(PACE_MS)]);
    const hit = next.hits.length > game.hits.length;
    const lives = `${count(next.lives, "life", "lives")} left.`;
    const board = html("span", { class: "unseen" }, ` The word: ${spelled(next.board)}`);
    if (!next.over) fox.say(hit ? "good" : "sly", next.message, html("span", {}, lives, board));
    await show(next, { missed: next.misses > game.misses });
    if (next.won) celebrate();
  });
}

function setupInForm() {
  const { letters, lives, host, words, seed } = fields;
  const chosen = {
    length: letters.valueAsNumber,
    lives: lives.valueAsNumber,
    host: host.value,
    text: words.value,
    seed: seed.value,
  };
  return file ? { ...chosen, file } : chosen;
}

function newGame() {
  bringIntoView(byId("hangman-game"));
  return fox.attempt("I cannot start that game.", () => start(setupInForm()));
}

function useFile(chosen) {
  file = chosen;
  fields.words.disabled = file !== null;
  Object.assign(byId("hangman-close"), { hidden: !file, textContent: `Stop using ${file?.name}` });
  if (file) newGame();
  else byId("hangman-open").focus();
}

export async function enter() {
  if (game) return;
  const last = Object.fromEntries(
    Object.keys(FIRST_SETUP).map((field) => [field, saved.get(field)]),
  );
  [fields.letters.value, fields.lives.value, fields.host.value, fields.words.value] = [
    last.length,
    last.lives,
    last.host,
    last.text,
  ];
  await start(last, saved.get("guessed")).catch((error) => {
    if (!(error instanceof Refused)) throw error;
    return start(FIRST_SETUP);
  });
}

onGameKey(byId("hangman-room"), ({ key, repeat }) => LETTER.test(key) && !repeat && guess(key));
onSubmit(byId("hangman-new"), (button) => {
  button?.focus(); // out of the fields, so that typing guesses
  newGame();
});
onSubmit(byId("hangman-other"), () => {
  guess(byId("hangman-other").elements.letter.value);
  byId("hangman-other").reset();
});
onClick("hangman-open", () => chooseFile(useFile));
onClick("hangman-close", () => useFile(null));
