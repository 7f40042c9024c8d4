// Hangman: starting a game, taking it up again, and its guesses. At #guess, nothing hints at a trick.

import { byId, count, html, onClick, onGameKey, onSubmit, pause } from "../dom.js";
import { celebrate, Fox, offer } from "../fox.js";
import * as python from "../python.js";
import { takingTurns } from "../turns.js";
import { UndoButtons } from "../undo.js";
import { drawBoard, drawKeys, drawMisses, markKeys, pressKey, spelled } from "./board.js";
import { hideExplanation, showExplanation } from "./explanation.js";
import { drafts, games, hasOwnList, isWorthKeeping, lacksList, setupOf, sitting } from "./saved.js";
import { closeSettings, openSettings } from "./settings.js";
import { drawSky } from "./sky.js";

const LETTER = /^[\p{L}\p{M}]$/u;
const LOOK_BACK = "Look back at the game";
const VOICES = {
  hangman: {
    title: "Evil hangman",
    won: "You outfoxed me!",
    lost: "Outfoxed!",
    explain: "Could I have won?",
  },
  guess: { title: "Hangman", won: "Well done!", lost: "Game over", explain: LOOK_BACK },
};
const CAUSES = {
  undo: "Here is the earlier game.",
  redo: "Here is the later game.",
  tab: "This game was changed in another tab.",
  restore: "This game came from your file.",
};
const OTHER_WORDS =
  "The word list has changed since this game was saved. Your guesses are kept, but their answers may differ.";

const fox = new Fox("hangman-says");
const undoButtons = new UndoButtons(byId("hangman-tools"), null, {
  undo: "Undo: the game before",
  redo: "Redo: the game after",
  compact: true,
});
const inTurn = takingTurns();
let route = null; // a key of `games`, while the room is open
let game = null; // what Python last said, and as `saved` the game that it spoke of

const work = () => games[route];

const ask = (name, saved, more) =>
  python.call(`hangman.${name}`, { setup: setupOf(saved), guessed: saved.guessed, ...more });

/** Another tab, Undo or a link may take the game away while Python is at work. */
const isOnShow = (saved) => work()?.value === saved;

/** An action on the saved game, once those before it are done. It is dropped if the room is left. */
function take(action) {
  const asked = route;
  return inTurn(() => route && route === asked && action(work().value));
}

/** Enter and Space must not press a button that was last used for something else. */
const focusBoard = () => byId("hangman-board").focus({ preventScroll: true });

function clear() {
  game = null;
  hideExplanation();
  byId("hangman-lives").textContent = "–";
  byId("hangman-other").hidden = true;
  drawBoard([]);
  drawMisses([]);
  drawKeys({ keys: [] });
}

/** The same for every host: no answer comes sooner than the slowest one's would. */
async function paced(answering) {
  const began = performance.now();
  const answer = await answering;
  await pause((answer.pause ?? game?.pause ?? 0) * 1000 - (performance.now() - began));
  return answer;
}

async function withEnding(view, saved) {
  if (!view.over) return view;
  const more = { guessed: view.guessed, sitting: sitting.get("shown") };
  return { ...view, ...(await ask("reveal", { ...saved, word: view.fitting }, more)) };
}

function draw({ missed = false } = {}) {
  byId("hangman-lives").textContent = game.lives;
  drawBoard(game.board, game.word);
  drawMisses(game.missed);
  markKeys(game);
  drawSky(game, { missed, pond: route === "guess" });
}

function sayEnding(...notes) {
  const { won, lost, explain: label } = VOICES[route];
  const offers = [offer("Play again", () => playAgain()), offer(game.won ? LOOK_BACK : label, explain)];
  fox.say(game.won ? "good" : "sly", game.won ? won : lost, ...notes, game.ending, ...offers);
}

function present(view, saved, ...notes) {
  game = { ...view, saved };
  hideExplanation();
  drawKeys(game, guess);
  draw();
  byId("hangman-other").hidden = !hasOwnList(saved);
  if (game.over) return sayEnding(...notes);
  if (game.stuck) {
    const why = "The word list has changed since it was saved, and no word fits this board now.";
    return fox.say("plain", "This game cannot go on.", why, offer("Play again", () => playAgain()));
  }
  const headline = `I am thinking of a word of ${count(saved.length, "letter")}.`;
  fox.say("sly", headline, ...notes, game.sampled, "Type a letter, or tap one.");
}

/** A game with a seed of the player's choosing stands outside the sitting, so it can be repeated. */
async function begin(settings) {
  const [asked, shown] = [route, settings.seed ? [] : sitting.get("shown")];
  const wanted = { ...settings, shown, guessed: "", word: "", checksum: "" };
  const first = await paced(ask("start", wanted));
  if (route !== asked) return;
  const saved = { ...wanted, seed: first.seed, word: first.fitting };
  if (isWorthKeeping(work().value, saved)) work().replace(saved);
  else work().update(saved);
  present(first, work().value);
}

async function firstSettings() {
  const { setup, hosts } = await python.call("hangman.first_setup");
  const { length, lives, host } = setup;
  return { hosts, usual: { length, lives, host } };
}

function askForList({ name }) {
  const why = `${name || "Your list"} is too long to keep in this browser. Open it again, and the game goes on.`;
  fox.say("plain", "This game needs its word list.", why, offer("Open it again", settings));
}

async function takeUp(saved, cause) {
  const isOld = !saved.word && (saved.guessed || hasOwnList(saved));
  const old = { setup: setupOf(saved), guessed: saved.guessed, checksum: saved.checksum };
  const whole = { ...saved, ...(isOld && (await python.call("old_hangman.upgrade", old))) };
  const view = await withEnding(await ask("start", whole), whole);
  if (!isOnShow(saved)) return;
  work().update({ column: whole.column, word: view.fitting });
  present(view, work().value, CAUSES[cause], !whole.word && saved.guessed && OTHER_WORDS);
}

/** Show the saved game, or the first one. */
const resume = (cause) =>
  take(async (saved) => {
    if (!saved.seed) {
      const { usual } = await firstSettings();
      return isOnShow(saved) && begin({ ...saved, ...usual });
    }
    game = null;
    if (lacksList(saved)) askForList(saved);
    else await fox.attempt("I cannot open the saved game.", () => takeUp(saved, cause));
    if (!game) clear();
  });

const guess = (typed) =>
  take(async (saved) => {
    if (game?.saved !== saved || game.over || game.stuck) return;
    const before = game;
    pressKey(typed);
    const next = await paced(ask("guess", saved, { typed }).then((view) => withEnding(view, saved)));
    if (!isOnShow(saved) || game !== before) return;
    work().update({ guessed: next.guessed, word: next.fitting });
    game = { ...before, ...next, saved: work().value };
    draw({ missed: game.misses > before.misses });
    if (game.won) celebrate();
    if (game.over) {
      sitting.set({ shown: game.shown });
      return sayEnding();
    }
    const lives = `${count(game.lives, "life", "lives")} left.`;
    const board = html("span", { class: "unseen" }, ` The word: ${spelled(game.board)}`);
    const tone = game.hits.length > before.hits.length ? "good" : "sly";
    fox.say(tone, game.message, html("span", {}, lives, board));
  });

/** Another game like this one. */
function playAgain(changes) {
  focusBoard();
  scrollTo(0, 0);
  return take(async (saved) => {
    if (!game) return void settings();
    hideExplanation();
    fox.say("plain", "Here comes a new game…");
    await fox.attempt("I cannot start that game.", async () => {
      const asked = { setup: setupOf(saved), sitting: sitting.get("shown") };
      const movesOn = hasOwnList(saved) && !changes;
      const length = movesOn ? await python.call("hangman.length_after", asked) : saved.length;
      if (isOnShow(saved)) await begin({ ...saved, length, ...changes, seed: "" });
    });
  });
}

const explain = () =>
  take(async (saved) => {
    if (game?.saved !== saved || !game.over) return;
    byId("hangman-game").ariaBusy = true;
    const told = await ask("explain", saved).finally(() => (byId("hangman-game").ariaBusy = null));
    if (isOnShow(saved)) showExplanation(told, saved, (lives) => playAgain({ lives }));
  });

const settings = () =>
  take(async (saved) => {
    const { hosts, usual } = await firstSettings();
    if (!isOnShow(saved)) return;
    openSettings(saved.seed ? saved : { ...saved, ...usual }, {
      hosts,
      draft: drafts[route],
      hideWords: route === "guess",
      async onStart(chosen) {
        await take(() => begin(chosen));
        closeSettings();
        focusBoard();
      },
      onLongList(fingerprint) {
        const awaited = !game && fingerprint === work()?.get("fingerprint");
        if (awaited) resume();
        return awaited;
      },
    });
  });

export function enter(_, name) {
  route = name;
  byId("hangman-title").textContent = VOICES[route].title;
  undoButtons.follow(work());
  resume();
}

/** The next visit may be in front of a class, so nothing of this one stays. */
export function leave() {
  route = null;
  closeSettings();
  clear();
  fox.say("plain", "One moment…");
  byId("hangman-title").textContent = VOICES.guess.title;
  byId("hangman-sky").setAttribute("aria-label", "A hen, held up by balloons");
}

for (const [name, saved] of Object.entries(games)) {
  saved.onChange((_, cause) => name === route && resume(cause));
}
onGameKey(byId("hangman-room"), ({ key, repeat, target }) => {
  if (!LETTER.test(key) || repeat) return;
  if (!byId("hangman-letters").contains(target)) focusBoard();
  guess(key);
});
onSubmit(byId("hangman-other"), () => {
  guess(byId("hangman-other").elements.letter.value);
  byId("hangman-other").reset();
});
onClick("hangman-again", playAgain);
onClick("hangman-set-up", settings);
