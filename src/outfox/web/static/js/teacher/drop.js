// A place to drop or choose files.

import { count, html } from "../dom.js";
import { dropped } from "../marking/classes.js";

/** @typedef {import("../marking/dropping.js").Dropped} Dropped */

const NAMES_SHOWN = 4;

/** @param {Dropped} given */
const fileOf = (given) => (given instanceof File ? given : given.file);

export class Drop {
  /** @type {Dropped[]} */
  files = [];
  #onChange;
  #takesMany;

  /**
   * @param {HTMLElement} element as the template's `drop` writes it
   * @param {() => void} onChange
   * @param {boolean} takesMany whether files add to those that it has
   */
  constructor(element, onChange, takesMany = false) {
    this.element = element;
    this.#onChange = onChange;
    this.#takesMany = takesMany;
    for (const button of element.querySelectorAll("button")) {
      button.addEventListener("click", () => {
        if (button.value !== "clear") return this.#choose(button.value === "folder");
        this.set([]);
        element.querySelector("button")?.focus();
      });
    }
    element.addEventListener("dragover", () => element.classList.add("over"));
    element.addEventListener("dragleave", () => element.classList.remove("over"));
    element.addEventListener("drop", async ({ dataTransfer }) => {
      element.classList.remove("over");
      if (dataTransfer) this.#add(await dropped(dataTransfer));
    });
  }

  /** @param {Dropped[]} files */
  set(files) {
    this.files = files;
    const names = files.slice(0, NAMES_SHOWN).map((each) => fileOf(each).name);
    const listed = [...names, ...(files.length > NAMES_SHOWN ? ["…"] : [])].join(", ");
    this.element.querySelector(".chosen")?.replaceChildren(...(files.length ? [`${count(files.length, "file")}: ${listed}`] : []));
    this.element.querySelector("[value=clear]")?.toggleAttribute("hidden", !files.length);
    this.#onChange();
  }

  get first() {
    return this.files.length ? fileOf(this.files[0]) : null;
  }

  /** @param {Dropped[]} files */
  #add(files) {
    /** @type {(given: Dropped) => string} */
    const stamp = (given) => {
      const { name, webkitRelativePath, size, lastModified } = fileOf(given);
      return [given instanceof File ? webkitRelativePath : given.path, name, size, lastModified].join();
    };
    // A file that is chosen twice would be two students.
    const earlier = this.#takesMany ? this.files : [];
    const held = new Set(earlier.map(stamp));
    if (files.length) this.set([...earlier, ...files.filter((each) => !held.has(stamp(each)))]);
  }

  /** @param {boolean} isFolder */
  #choose(isFolder) {
    const input = Object.assign(html("input", { type: "file" }), { multiple: this.#takesMany, webkitdirectory: isFolder });
    input.addEventListener("change", () => this.#add([...input.files]));
    input.click();
  }
}
