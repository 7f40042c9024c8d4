// The fox and its speech bubble, through which each game says what happened.

import { bringIntoView, byId, html, reducedMotion } from "./dom.js";
import { Refused } from "./errors.js";

const FACES = { plain: "calm", sly: "sly", good: "happy", bad: "puzzled" };
const NOTICEABLE_MS = 500;

export class Fox {
  #element;

  constructor(id) {
    this.#element = byId(id);
  }

  /** `tone` is a key of FACES. `details` are sentences or elements; empty ones are left out. */
  say(tone, headline, ...details) {
    const paragraphs = details
      .filter(Boolean)
      .map((detail) => (detail instanceof HTMLButtonElement ? detail : html("p", {}, detail)));
    this.#element.dataset.tone = tone;
    this.#element.querySelector("use").setAttribute("href", `#fox-${FACES[tone]}`);
    this.#element
      .querySelector(".bubble")
      .replaceChildren(html("p", { class: "headline" }, headline), ...paragraphs);
  }

  bringIntoView() {
    bringIntoView(this.#element);
  }

  /** Take back what was last said, without making a screen reader repeat this at every step. */
  settle(headline) {
    if (this.#element.querySelector(".bubble").textContent !== headline) {
      this.say("plain", headline);
    }
  }

  /** While hushed, what is said is shown but not read aloud. */
  hush(hushed) {
    this.#element.querySelector(".bubble").setAttribute("aria-live", hushed ? "off" : "polite");
  }

  /** Wait for an answer, and say `headline` if that takes long enough to notice. */
  async think(headline, answer) {
    const timer = setTimeout(() => this.say("plain", headline), NOTICEABLE_MS);
    return answer.finally(() => clearTimeout(timer));
  }

  /** The same, but add `sentence` to what was said, and only for as long as the wait lasts. */
  async meanwhile(sentence, answer) {
    const remark = html("p", {}, sentence);
    const timer = setTimeout(() => {
      this.#element.querySelector(".bubble").append(remark);
      bringIntoView(this.#element);
    }, NOTICEABLE_MS);
    return answer.finally(() => {
      clearTimeout(timer);
      remark.remove();
    });
  }

  /** Do something, and if its input is refused, say why. */
  async attempt(headline, action) {
    try {
      return await action();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.say("bad", headline, error.message);
    }
  }
}

/** A button for the bubble. The next speech removes it, so the focus moves on to the bubble. */
export function offer(label, action) {
  const button = html("button", { type: "button", class: "button" }, label);
  button.addEventListener("click", () => {
    button.parentElement.focus({ preventScroll: true });
    action();
  });
  return button;
}

export function celebrate() {
  if (reducedMotion()) return;
  const shower = html("div", { class: "confetti" });
  const falls = Array.from({ length: 60 }, (_, index) => {
    const piece = shower.appendChild(html("i"));
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.background = `var(--balloon-${index % 5})`;
    const landing = `translate(${Math.random() * 20 - 10}vw, 105vh) rotate(${Math.random() * 3}turn)`;
    const timing = {
      duration: 1300 + Math.random() * 900,
      delay: Math.random() * 400,
      easing: "ease-in",
    };
    return piece.animate({ transform: ["none", landing] }, timing).finished;
  });
  document.body.append(shower);
  Promise.allSettled(falls).then(() => shower.remove());
}
