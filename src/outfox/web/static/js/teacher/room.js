// The teacher's room. An address is #teacher, or #teacher/SCREEN/KEY.

import { Refused } from "../errors.js";
import { all, kindOf, own } from "./assignments.js";
import * as wholeClass from "./class.js";
import * as intake from "./intake.js";
import * as link from "./link.js";
import { address } from "./page.js";
import * as setting from "./setting.js";
import * as start from "./start.js";

const NOT_HERE = "This browser has no such page for teachers. If the assignment was set on another computer, paste its link below.";

let visit = new AbortController();

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} rest */
export async function enter(rest) {
  const { signal } = (visit = new AbortController());
  const [screen, key = "", more] = rest.split("/").map(decoded);
  const ours = own().find((each) => each.key === key);
  const listed = all().find((each) => each.key === key && kindOf(each.kind));
  if (!screen) return start.show();
  if (screen === "set") return setting.show(signal, screen);
  if (screen === "correct" && ours) return setting.show(signal, screen, ours);
  if (screen === "continue" && listed) return setting.show(signal, screen, listed);
  if (screen === "link" && ours) return link.show(ours);
  if (screen === "class") return wholeClass.show(signal, key, more === "student");
  if (["mark", "open", "add"].includes(screen)) return intake.show(signal, screen, key);
  location.replace(address());
  throw new Refused(NOT_HERE);
}

export function leave() {
  visit.abort();
  setting.leave();
  wholeClass.leave();
}
