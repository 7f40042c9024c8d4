// The learner's program, in CodeMirror.

import { closeBrackets, closeBracketsKeymap } from "../../vendor/codemirror-autocomplete.js";
import { defaultKeymap, indentLess, indentMore } from "../../vendor/codemirror-commands.js";
import { pythonLanguage } from "../../vendor/codemirror-lang-python.js";
import {
  bracketMatching,
  indentOnInput,
  indentService,
  indentUnit,
  syntaxHighlighting,
} from "../../vendor/codemirror-language.js";
import {
  Annotation,
  EditorState,
  Prec,
  StateEffect,
  StateField,
} from "../../vendor/codemirror-state.js";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "../../vendor/codemirror-view.js";
import { tagHighlighter, tags } from "../../vendor/lezer-highlight.js";
import { completions } from "./completions.js";
import { indentByLineAbove, passClosingBrackets } from "./enter.js";
import { wrapping } from "./wrapping.js";

const SMALL_CHANGE = 2000; // characters

const colours = tagHighlighter([
  { tag: tags.keyword, class: "tok-keyword" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))],
    class: "tok-function",
  },
  { tag: [tags.number, tags.bool, tags.null], class: "tok-literal" },
  { tag: tags.string, class: "tok-string" },
  { tag: tags.comment, class: "tok-comment" },
]);

// Three quotes are not closed for the typist, whose own three would then be two too many.
const [pythonPairs] = EditorState.create({ extensions: pythonLanguage }).languageDataAt("closeBrackets", 0);
const pairs = { ...pythonPairs, brackets: pythonPairs.brackets.filter(({ length }) => length === 1) };
const singleQuotesOnly = Prec.high(EditorState.languageData.of(() => [{ closeBrackets: pairs }]));

const replaced = Annotation.define();
const setMark = StateEffect.define();
const markedLine = StateField.define({
  create: () => Decoration.none,
  update: (mark, { docChanged, effects }) =>
    effects.find((effect) => effect.is(setMark))?.value ?? (docChanged ? Decoration.none : mark),
  provide: (field) => EditorView.decorations.from(field),
});

/** New lines are indented as the program's first block is: with a tab, or with so many spaces. */
const indentLikeTheRest = indentUnit.compute(["doc"], ({ doc }) => {
  let opensBlock = false;
  for (const line of doc.iterLines()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const indent = opensBlock && line.match(/^(\t| {2,8})(?=\S)/);
    if (indent) return indent[1];
    opensBlock = /^(def|class|if|for|while|with|try)\b[^#]*:\s*(#.*)?$/.test(line);
  }
  return "    ";
});

const placeholderIn = ({ text, to }) => /^\s+pass$/.test(text) && { anchor: to - "pass".length, head: to };

/** A click beside a `pass`, or below a program that ends in one, selects it to be typed over. */
const clickOnPlaceholder = EditorState.transactionFilter.of((click) => {
  const { newDoc, newSelection } = click;
  const { empty, head } = newSelection.main;
  if (!click.isUserEvent("select.pointer") || !empty) return click;
  const isBelow = head === newDoc.length && newDoc.sliceString(head - 1) === "\n";
  const line = newDoc.lineAt(isBelow ? head - 1 : head);
  const selection = head >= line.to && placeholderIn(line);
  return selection ? [click, { selection }] : click;
});

/** The smallest one change that turns `before` into `after`, so that the cursor keeps its place. */
function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (tail < most - head && before.at(-tail - 1) === after.at(-tail - 1)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

export class Editor {
  #view;
  #extensions;

  /**
   * `onEdit(text)` hears of the learner's own changes, and not of `replace` or `load`.
   * The history is the store's, which outlasts a reload, so `onUndo` and `onRedo` ask for it.
   * `words()` gives more completions, each a string or a `{label, info}`.
   */
  constructor(parent, { onEdit, onRun, onUndo, onRedo, words = () => [], describedBy }) {
    const keys = [
      { key: "Mod-Enter", run: () => (onRun(), true) },
      { key: "Mod-z", run: () => (onUndo(), true) },
      { key: "Mod-y", run: () => (onRedo(), true) },
      { key: "Mod-Shift-z", run: () => (onRedo(), true) },
      { key: "Tab", run: indentMore, shift: indentLess },
      { key: "Enter", run: passClosingBrackets },
      ...closeBracketsKeymap,
      ...defaultKeymap,
    ];
    this.#extensions = [
      [pythonLanguage, syntaxHighlighting(colours), indentLikeTheRest, indentOnInput()],
      indentService.of(indentByLineAbove),
      [lineNumbers(), highlightSpecialChars(), bracketMatching(), wrapping, markedLine, clickOnPlaceholder],
      [closeBrackets(), singleQuotesOnly, completions(words), keymap.of(keys)],
      EditorView.domEventHandlers({
        // The browser's own Edit menu, and a shaken phone.
        beforeinput: ({ inputType }) => {
          const action = { historyUndo: onUndo, historyRedo: onRedo }[inputType];
          return Boolean(action && (action(), true));
        },
      }),
      EditorView.contentAttributes.of({
        "aria-label": "Your program",
        "aria-describedby": describedBy,
        tabindex: 0,
      }),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((change) => change.docChanged && !change.annotation(replaced))) {
          onEdit(this.text);
        }
      }),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Show another program. */
  load(doc) {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /** Show another version of the same program. Returns whether it differs. */
  replace(text) {
    const changes = difference(this.text, text.replace(/\r\n?/g, "\n"));
    if (changes.from === changes.to && !changes.insert) return false;
    const isSmall = changes.to - changes.from + changes.insert.length < SMALL_CHANGE;
    // Someone who presses Ctrl-Z has to see what it did.
    const cursor = { selection: { anchor: changes.from + changes.insert.length }, scrollIntoView: true };
    this.#view.dispatch({
      changes,
      annotations: replaced.of(true),
      ...(isSmall && this.#view.hasFocus && cursor),
    });
    return true;
  }

  /** Put the cursor at the end of a line, or over its `pass`, ready for typing. */
  goTo(line) {
    const { doc } = this.#view.state;
    const target = doc.line(Math.min(line, doc.lines));
    const { to } = target;
    this.#view.focus();
    this.#view.dispatch({
      selection: placeholderIn(target) || { anchor: to },
      effects: EditorView.scrollIntoView(to, { y: "nearest", yMargin: 80 }),
    });
  }

  /** Highlight one line as "step" or "fault". With no line, highlight none. */
  mark(line, kind) {
    const { doc } = this.#view.state;
    if (!line || line > doc.lines) {
      return this.#view.dispatch({ effects: setMark.of(Decoration.none) });
    }
    const { from } = doc.line(line);
    this.#view.dispatch({
      effects: setMark.of(Decoration.set(Decoration.line({ class: `${kind}-line` }).range(from))),
    });
    // The editor's own scrolling would also move the page, away from the robot on a phone.
    const { top, bottom } = this.#view.lineBlockAt(from);
    const scroller = this.#view.scrollDOM;
    const margin = this.#view.defaultLineHeight;
    if (top < scroller.scrollTop || bottom + margin > scroller.scrollTop + scroller.clientHeight) {
      scroller.scrollTop = top - scroller.clientHeight / 3;
    }
  }
}
