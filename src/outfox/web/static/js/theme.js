// Light or dark: the system's choice, until the player makes their own.

import { byId, onClick } from "./dom.js";
import { Saved } from "./storage.js";

const MEDIA = { system: "(prefers-color-scheme: dark)", dark: "all", light: "not all" };
const saved = new Saved("page", { theme: "system" });
const system = matchMedia(MEDIA.system);

const isDark = () => matchMedia(byId("dark-colours").media).matches;

function applyTheme() {
  byId("dark-colours").media = MEDIA[saved.get("theme")] ?? MEDIA.system;
  byId("theme").setAttribute("aria-pressed", isDark());
}

export function setUpTheme() {
  applyTheme();
  system.addEventListener("change", applyTheme);
  onClick("theme", () => {
    const dark = !isDark();
    saved.set({ theme: dark === system.matches ? "system" : dark ? "dark" : "light" });
    applyTheme();
  });
}
