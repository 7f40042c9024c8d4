// The player's own level, made by clicking tiles.

import { byId, html, onClick, onSubmit } from "../dom.js";
import { share } from "../links.js";
import { Saved } from "../storage.js";
import { drawTile, nameOfTile } from "./corridor.js";

const FIRST_MAP = "ROOBOOFO";

const saved = new Saved("own-level", { map: FIRST_MAP, time: "", hidden: false });
const form = byId("robot-maker");
const tiles = html("div", { class: "tiles" });
const track = byId("maker-corridor").appendChild(html("div", { class: "track" }, tiles));
let map = /^[ROBF]{2,}$/.test(saved.get("map")) ? saved.get("map") : FIRST_MAP;

/** The level as a line of a level file. */
export function ownLevel() {
  const { time, hidden } = form.elements;
  return [map, time.value && `time=${time.value}`, hidden.checked && "hidden"]
    .filter(Boolean)
    .join(" ");
}

/** A boulder comes and goes. The robot and the flag move, and swap places if they meet. */
function placed(piece, index) {
  const result = [...map];
  if (piece === "B") result[index] = { O: "B", B: "O" }[map[index]] ?? map[index];
  else {
    result[map.indexOf(piece)] = "RF".includes(map[index]) ? map[index] : "O";
    result[index] = piece;
  }
  return result.join("");
}

/** Shortening keeps the robot and the flag, by taking the last of the other tiles. */
function resized(length) {
  const result = [...map.padEnd(length, "O")];
  for (let index = result.length - 1; result.length > length; index--) {
    if (!"RF".includes(result[index])) result.splice(index, 1);
  }
  return result.join("");
}

/** Only one tile is a stop for the Tab key. The arrow keys reach the others. */
function draw(current = 0) {
  const buttons = Array.from(map, (tile, index) => {
    const number = index - map.indexOf("R");
    const button = drawTile(tile, number, "button");
    button.setAttribute("aria-label", `Tile ${number}: ${nameOfTile(tile)}`);
    button.tabIndex = index === current ? 0 : -1;
    return button;
  });
  tiles.replaceChildren(...buttons);
  track.style.setProperty("--tiles", map.length);
}

export function setUpMaker(onChange) {
  const changed = () => {
    saved.set({ map, time: form.elements.time.value, hidden: form.elements.hidden.checked });
    onChange();
  };
  form.elements.tiles.value = map.length;
  form.elements.time.value = saved.get("time");
  form.elements.hidden.checked = saved.get("hidden");
  draw();

  tiles.addEventListener("click", ({ target }) => {
    const index = [...tiles.children].indexOf(target.closest("button"));
    if (index < 0) return;
    map = placed(form.elements.piece.value, index);
    draw(index);
    tiles.children[index].focus();
    changed();
  });
  tiles.addEventListener("keydown", ({ key, target }) => {
    const next = {
      ArrowLeft: target.previousElementSibling,
      ArrowRight: target.nextElementSibling,
    }[key];
    if (!next) return;
    [target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });
  form.addEventListener("change", () => {
    if (!form.reportValidity()) return;
    map = resized(form.elements.tiles.valueAsNumber);
    draw();
    changed();
  });
  onSubmit(form, () => {});
  onClick("maker-edit", () => {
    onChange();
    tiles.querySelector("[tabindex='0']").focus();
  });
  onClick("robot-share", () => share("robot", ownLevel()));
}
