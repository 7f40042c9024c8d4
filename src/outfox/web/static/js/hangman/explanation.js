// What really happened. It stays out of the page until someone asks for it, after the game.

import { byId, count } from "../dom.js";
import { drawDodges } from "./dodges.js";

export function hideExplanation() {
  byId("hangman-reveal").hidden = true;
}

/** `told` is the bridge's explanation of `saved`. `playWith(lives)` starts another game. */
export function showExplanation(told, saved, playWith) {
  const write = (id, text) => (byId(`hangman-${id}`).textContent = text);
  write("reveal-title", told.dodged ? "The trick: there was no word" : "No trick this time");
  write("trick", told.trick);
  byId("hangman-could-be-won").parentElement.hidden = told.won;
  write("could-be-won", told.could_be_won);
  write("lives-needed", told.lives_needed);
  write("dodges-title", told.heading);
  write("seed", `This game had the seed ${saved.seed}.`);
  // Later in a sitting, the seed alone would give another game.
  byId("hangman-seed").hidden = saved.shown.length > 0;
  byId("hangman-culprit").setAttribute("href", told.dodged ? "#fox-sly" : "#fox-calm");
  Object.assign(byId("hangman-fair"), {
    hidden: saved.lives >= told.enough_lives,
    textContent: `Play with ${count(told.enough_lives, "life", "lives")}`,
    onclick: () => playWith(told.enough_lives),
  });
  drawDodges(told);
  byId("hangman-reveal").hidden = false;
  byId("hangman-reveal-title").focus({ preventScroll: true });
  byId("hangman-reveal").scrollIntoView();
}
