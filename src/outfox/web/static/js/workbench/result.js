// Shows what `exercises.check` answers: each check, the evidence of each failure, and the total.

import { html, picture } from "../dom.js";
import { offer } from "../fox.js";

const ICONS = { passed: "tick", failed: "cross", skipped: "minus", undecided: "question", "to do": "pencil" };

/**
 * `onLine(number, place)` is for a click on a line of the program. `evidence(failure)` may give an
 * element that draws its `picture`, or a button that does what its `command` would.
 * `action(failure)` may give a button to go above that, where a tall picture does not hide it.
 * `onFind(id)` looks for the bug behind the check to mend first.
 */
export function resultView({ checks, first, hint, undecided, repair, total, to_come }, { onLine, onFind, findLabel = "Find my bug", action = () => null, evidence = () => null }) {
  const place = (where) => {
    const { line, code } = where;
    const button = html("button", { type: "button", class: "place" }, `Line ${line}: `);
    button.append(html("code", {}, code));
    button.addEventListener("click", () => onLine(line, where));
    return button;
  };

  const sentences = (text, className) => text && html("p", { class: className }, text);

  // A text of several lines holds a map or a dialog, which must keep its columns.
  const row = (label, text, lead) => {
    const shown = text?.includes("\n") ? html("pre", {}, text) : sentences(text);
    const content = [lead, shown].filter(Boolean);
    return content.length && html("div", {}, html("dt", {}, label), html("dd", {}, ...content));
  };

  const explanation = (failure, find) => {
    const { summary, cause, inputs = [], expected, happened, advice, notes = [] } = failure;
    const where = failure.place && place(failure.place);
    const isComparison = inputs.length || expected || (cause && happened);
    const rows = [
      ...inputs.map(([label, text]) => row(label, text)),
      row("Expected", expected),
      row("Happened", happened, !cause && where),
      row("Try", advice),
    ];
    const parts = isComparison
      ? [cause && where, sentences(cause, "cause"), html("dl", {}, ...rows.filter(Boolean))]
      : [where, sentences(cause || happened), sentences(advice)];
    const buttons = [action(failure), find].filter(Boolean);
    const offers = buttons.length && html("div", { class: "row" }, ...buttons);
    const all = [sentences(summary), ...parts, offers, evidence(failure), ...notes.map((note) => explanation(note))];
    return html("div", { class: "failure" }, ...all.filter(Boolean));
  };

  const entry = (check) => {
    const heading = [
      picture(`icon-${ICONS[check.status]}`, "icon"),
      html("span", { class: "name" }, html("span", { class: "unseen" }, `${check.status}: `), check.name),
      html("span", { class: "points" }, check.max_score ? `${check.status === "undecided" ? "?" : check.score}/${check.max_score}` : ""),
    ];
    const find = onFind && check.id === first && check.status === "failed" && offer(findLabel, () => onFind(check.id));
    const failures = check.failures.map((failure, index) => explanation(failure, index === 0 && find));
    const said = [sentences(check.remark), ...failures].filter(Boolean);
    const isOpen = check.id === first || check.status === "passed";
    const content = said.length
      ? html("details", { open: isOpen ? "" : undefined }, html("summary", {}, ...heading), ...said)
      : html("div", { class: "heading" }, ...heading);
    const attributes = { "data-status": check.status, class: check.id === first ? "first" : undefined };
    return html("li", attributes, content);
  };

  return html(
    "div",
    { class: "result" },
    html("ol", {}, ...checks.map(entry)),
    ...(hint ? [sentences(hint, "aside")] : []),
    ...(undecided ? [sentences(undecided, "aside")] : []),
    ...(repair ? [explanation(repair)] : []),
    html("p", { class: "total" }, total),
    ...(to_come ? [sentences(to_come, "aside")] : []),
  );
}
