// The files beside the program: those that are handed out, and those that the learner adds.

import { byId, count, html, onClick, picture } from "../dom.js";
import { chooseFile, download } from "../files.js";
import { Work } from "../storage.js";
import { UndoButtons } from "../undo.js";
import { errand } from "./errands.js";

const LINES_SHOWN = 300;

function button(icon, label, action) {
  const attributes = { type: "button", class: "button square", "aria-label": label, title: label };
  const element = html("button", attributes, picture(`icon-${icon}`, "icon"));
  element.addEventListener("click", action);
  return element;
}

function fileView({ name, start, lines }, isOpen, ...buttons) {
  const size = html("span", { class: "aside" }, count(lines, "line"));
  const shown = start.split("\n").slice(0, LINES_SHOWN);
  const more = lines - shown.length;
  return html(
    "details",
    { open: isOpen ? "" : undefined },
    html("summary", {}, html("code", {}, name), " ", size),
    html("div", { class: "file" }, html("pre", { tabindex: 0 }, shown.join("\n")), ...buttons),
    html("p", { class: "aside" }, more > 0 ? `The file goes on for ${count(more, "line")}.` : ""),
  );
}

export class Folder {
  #exercise;
  #fox;
  #works = new Map();
  #undoButtons = new UndoButtons(byId("bench-files-history"), null, {
    undo: "Undo a change of files",
    redo: "Redo a change of files",
    compact: true,
  });

  constructor(fox) {
    this.#fox = fox;
    const add = async (file) => {
      const [work, { exercise }] = [this.#work, this.#exercise];
      const text = await errand(fox, "exercises.read_own_file", { exercise, file });
      work.replace({ files: { ...work.get("files"), [file.name]: text } });
      fox.say("plain", `I have added ${file.name}.`, "Hand in takes it along with your program.");
    };
    onClick("bench-add", () =>
      chooseFile((file) => fox.attempt("I cannot add that.", () => add(file))),
    );
  }

  /** The text of each of the learner's own files, by its name. */
  get own() {
    const files = Object.entries(this.#work.get("files"));
    return Object.fromEntries(files.filter(([, text]) => typeof text === "string"));
  }

  show(exercise) {
    this.#exercise = exercise;
    if (!this.#work) {
      this.#works.set(exercise.topic, new Work(`${exercise.topic}.files`, { files: {} }));
      this.#work.observe(() => this.#draw());
    }
    this.#undoButtons.follow(this.#work);
    this.#draw();
  }

  get #work() {
    return this.#works.get(this.#exercise.topic);
  }

  #draw() {
    const { exercise, files } = this.#exercise;
    const { own } = this;
    const saving = (name, read) =>
      button("download", `Download ${name}`, async () => download(name, await read()));
    const givenView = (file, index) =>
      fileView(
        file,
        index === 0,
        saving(file.name, () =>
          errand(this.#fox, "exercises.data_file", { exercise, name: file.name }),
        ),
      );
    const ownView = ([name, text]) =>
      fileView(
        { name, start: text.trimEnd(), lines: text.trimEnd().split("\n").length },
        true,
        saving(name, () => text),
        button("cross", `Remove ${name}`, () => this.#remove(name)),
      );
    byId("bench-files").replaceChildren(
      ...files.filter(({ name }) => !Object.hasOwn(own, name)).map(givenView),
      ...Object.entries(own).map(ownView),
    );
  }

  #remove(name) {
    const files = this.own;
    delete files[name];
    byId("bench-add").focus();
    this.#work.replace({ files });
  }
}
