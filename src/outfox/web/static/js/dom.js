// Builds elements. A string child always becomes a text node, so no text is ever read as markup.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** One of the pictures in sprites.svg, as decoration. */
export function picture(name, className = "picture") {
  return svg("svg", { class: className, "aria-hidden": true }, svg("use", { href: `#${name}` }));
}

export function onClick(id, handler) {
  byId(id).addEventListener("click", () => handler());
}

export function onSubmit(form, handler) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handler(event.submitter);
  });
}

/** Single keys play a game while it is on show, unless they are meant for a field or the browser. */
export function onGameKey(game, handler) {
  document.addEventListener("keydown", (event) => {
    const shortcut =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const elsewhere = event.target.closest("input, select, textarea, dialog");
    if (!shortcut && !elsewhere && !game.closest("[hidden]")) handler(event);
  });
}

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** On a small screen, what a button does may happen out of sight. */
export const bringIntoView = (element) =>
  element.scrollIntoView({ block: "nearest", behavior: reducedMotion() ? "instant" : "smooth" });

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** "1 move", "20,481 corridors". */
export function count(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}
