// The learner's program, in CodeMirror.

import * as completion from "../../vendor/codemirror-autocomplete.js";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
} from "../../vendor/codemirror-commands.js";
import { localCompletionSource, pythonLanguage } from "../../vendor/codemirror-lang-python.js";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "../../vendor/codemirror-language.js";
import { Annotation, StateEffect, StateField } from "../../vendor/codemirror-state.js";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "../../vendor/codemirror-view.js";
import { tagHighlighter, tags } from "../../vendor/lezer-highlight.js";
import { byId } from "../dom.js";

const KEYWORDS =
  "and break def elif else False for if in not or pass print range return True while";
const NUMBER_WORDS = "one two three four five six seven eight nine ten";

/** The commands come from the list on the page, so that the two always agree. */
function completions() {
  const commands = Array.from(byId("robot-commands").children, ({ children: [call, meaning] }) => ({
    label: call.textContent,
    info: meaning.textContent,
    boost: 2,
  }));
  const functions = ["any_level", ...NUMBER_WORDS.split(" ").map((word) => `level_${word}`)];
  const words = completion.completeFromList([...commands, ...functions, ...KEYWORDS.split(" ")]);
  return [completion.ifNotIn(["Comment", "String", "FormatString"], words), localCompletionSource];
}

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

const replaced = Annotation.define();
const setMark = StateEffect.define();
const markedLine = StateField.define({
  create: () => Decoration.none,
  update: (mark, { docChanged, effects }) =>
    effects.find((effect) => effect.is(setMark))?.value ?? (docChanged ? Decoration.none : mark),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  #view;

  /** `onEdit(text)` hears of the learner's own changes, and not of `replace`. */
  constructor(text, { onEdit, onRun }) {
    const keys = [
      { key: "Mod-Enter", run: () => (onRun(), true) },
      {
        key: "Tab",
        run: (view) => completion.acceptCompletion(view) || indentMore(view),
        shift: indentLess,
      },
      ...completion.closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ];
    this.#view = new EditorView({
      parent: byId("robot-editor"),
      doc: text,
      extensions: [
        [pythonLanguage, syntaxHighlighting(colours), indentUnit.of("    "), indentOnInput()],
        [lineNumbers(), highlightSpecialChars(), bracketMatching(), history(), markedLine],
        [
          completion.closeBrackets(),
          completion.autocompletion({ override: completions(), icons: false }),
        ],
        keymap.of(keys),
        EditorView.contentAttributes.of({
          "aria-label": "Your program",
          "aria-describedby": "robot-editor-keys",
          tabindex: 0,
        }),
        EditorView.updateListener.of(({ transactions }) => {
          if (transactions.some((change) => change.docChanged && !change.annotation(replaced))) {
            onEdit(this.text);
          }
        }),
      ],
    });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Undo brings back what was there. */
  replace(insert) {
    if (insert === this.text) return;
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, annotations: replaced.of(true) });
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
    if (top < scroller.scrollTop || bottom > scroller.scrollTop + scroller.clientHeight) {
      scroller.scrollTop = top - scroller.clientHeight / 2;
    }
  }
}
