// Opening and saving the player's own files.

import { html } from "./dom.js";

export function chooseFile(handler) {
  const input = html("input", { type: "file" });
  input.addEventListener("change", () => input.files.length && handler(input.files[0]));
  input.click();
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
