// A saved program in the editor, with the buttons under it: `program` in workbench-parts.html.

import { byId, onClick } from "../dom.js";
import { Refused } from "../errors.js";
import { chooseFile, download } from "../files.js";
import { handIn } from "../pupils/hand-in.js";
import { Work } from "../storage.js";
import { UndoButtons } from "../undo.js";
import { Editor } from "./editor.js";
import { errand } from "./errands.js";

const UNDO = "Undo brings back what was here before.";
const works = new Map();

/** The saved program of a topic, in the field `source`. All who need it must share the one. */
export function savedProgram(topic, starter) {
  if (works.get(topic)?.starter !== starter) works.set(topic, { starter, work: new Work(topic, { source: starter }) });
  return works.get(topic).work;
}

export class ProgramPane {
  editor;
  #id;
  #file;
  #work;
  #followed = new Set();
  #undoButtons;
  #onChange;
  #onHandIn;

  /**
   * `onChange()` hears of every change to the text, and `fox` says how opening a file went.
   * `toFile()`, `fromFile(text, name)` and `onHandIn()` are for a file that holds more than the editor shows.
   * `fromFile` may return sentences for the fox to say.
   */
  constructor(id, { fox, onRun, onChange = () => {}, words, toFile, fromFile, onHandIn }) {
    this.#id = id;
    this.#onChange = onChange;
    this.#onHandIn = onHandIn ?? (() => handIn(fox, this.#file, this.text));
    this.#undoButtons = new UndoButtons(byId(`${id}-history`), null, { compact: true });
    this.editor = new Editor(byId(`${id}-editor`), {
      onEdit: (source) => {
        this.#work.edit({ source });
        onChange();
      },
      onRun,
      onUndo: () => this.#work.undo(),
      onRedo: () => this.#work.redo(),
      words,
      describedBy: `${id}-editor-keys`,
    });
    const open = async (file) => {
      // Python may take a while to wake, and what is typed or undone meanwhile would be replaced.
      const [work, held] = [this.#work, [byId(`${id}-editor`), byId(`${id}-history`)]];
      fox.say("plain", `Opening ${file.name}…`);
      for (const element of held) element.inert = true;
      const text = await errand(fox, "files.read_program", { file }).finally(() => {
        for (const element of held) element.inert = false;
      });
      if (!fromFile && work !== this.#work) throw new Refused("You moved on before it was read. Open it again.");
      const details = await (fromFile ? fromFile(text, file.name) : this.replace(text));
      fox.say("plain", `I have opened ${file.name}.`, ...(details ?? [UNDO]));
    };
    onClick(`${id}-open`, () =>
      chooseFile((file) => fox.attempt("I cannot open that.", () => open(file))),
    );
    onClick(`${id}-download`, async () =>
      download(this.#file.name, toFile ? await toFile() : this.text),
    );
    onClick(`${id}-hand-in`, () => this.handIn());
    onClick(`${id}-reset`, () => {
      this.replace(this.#file.starter);
      fox.say("plain", "This is the starting program.", UNDO);
    });
  }

  /** Edit the program that is saved under `topic`, and that Download calls `name`. */
  show(file) {
    const { topic, name, starter } = file;
    const shown = this.#file;
    this.#file = file;
    if (topic === shown?.topic && starter === shown.starter) return;
    const work = (this.#work = savedProgram(topic, starter));
    if (!this.#followed.has(work)) work.observe(() => work === this.#work && this.#follow());
    this.#followed.add(work);
    this.#undoButtons.follow(work);
    this.editor.load(work.get("source"));
    const button = byId(`${this.#id}-download`);
    button.title = button.ariaLabel = `Download ${name}`;
  }

  get text() {
    return this.editor.text;
  }

  handIn() {
    return this.#onHandIn();
  }

  /** Undo brings back what was there. */
  replace(source) {
    this.#work.replace({ source });
  }

  #follow() {
    if (this.editor.replace(this.#work.get("source"))) this.#onChange();
  }
}
