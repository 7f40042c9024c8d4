// Trouble that belongs to no one game, shown at the top of the page until it is dismissed.

import { byId, html } from "./dom.js";

export function notify(text) {
  const notices = byId("notices");
  if ([...notices.children].some((notice) => notice.firstChild.textContent === text)) return;
  const dismiss = html("button", { type: "button", class: "button" }, "OK");
  const notice = html("p", { class: "notice" }, html("span", {}, text), dismiss);
  dismiss.addEventListener("click", () => notice.remove());
  notices.append(notice);
  notice.scrollIntoView({ block: "nearest" });
}
