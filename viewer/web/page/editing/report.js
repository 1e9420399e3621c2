// What long work shows: its progress with a way to cancel it, and then what the library said.

import { button, el, fill, messageOf } from "../dom.js";
import { icon } from "../icons.js";
import { inTurn, workshop } from "./workshop.js";

/** @import { Heard } from "../engine.js" */
/** @import { Listener } from "./workshop.js" */

/** @param {string} text */
export const sentence = (text) =>
  text.replace(/^[a-z]+(?=[:,]? )/, (w) => w[0].toUpperCase() + w.slice(1));

export class Report {
  #bar = el("progress", { "aria-label": "Progress" });
  #step = el("span");
  #cancel = button({ label: "Cancel" }, () => this.cancel());
  #working = el("div", { class: "working", hidden: true }, this.#bar, this.#step, this.#cancel);
  #list = el("ul", { role: "log" });
  element = el("div", { class: "report" }, this.#working, this.#list);
  /** @type {{ started: boolean } | undefined} */
  #job;
  /** What was said of the last work. @type {string[]} */
  said = [];
  /** The library names a choice as the command does; these are the screen's words for them.
   * @type {Map<string, string>} */
  labels = new Map();

  /** @type {(level: Heard["level"], text: string) => void} */
  say(level, text) {
    if (this.said.includes(text)) return;
    this.said.push(text);
    const plain = text.replace(/--([a-z][a-z-]*)(?: [A-Z]{4,}\b)?/g, (option, name) =>
      this.labels.has(name) ? `“${this.labels.get(name)}”` : option,
    );
    const look = { class: level, role: level === "error" && "alert" };
    const mark = icon(level === "note" ? "check" : "warning");
    this.#list.append(el("li", look, mark, el("span", {}, sentence(plain))));
    if (level === "error") this.#list.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  clear() {
    this.said = [];
    fill(this.#list);
  }

  /** Clears what was said of work that is over. */
  expire() {
    if (!this.#job) this.clear();
  }

  cancel() {
    const job = this.#job;
    if (!job) return;
    this.#job = undefined;
    if (job.started) workshop.stop("Cancelled");
    this.#working.hidden = true;
    this.clear();
    this.say("warning", "Cancelled. Nothing was changed.");
  }

  /**
   * Takes the place of any earlier work. `finish` is called unless the work fails or is cancelled.
   * @template T
   * @param {(hear: Listener) => Promise<T>} work
   * @param {(result: T) => unknown} finish
   */
  run(work, finish) {
    this.cancel();
    this.clear();
    const job = { started: false };
    this.#job = job;
    this.#hear({ level: "progress", text: "Working", done: 0 });
    return inTurn(async () => {
      try {
        job.started = true;
        if (this.#job !== job) return;
        const result = await work((heard) => this.#job === job && this.#hear(heard));
        if (this.#job === job) await finish(result);
      } catch (error) {
        if (this.#job !== job) return;
        this.say("error", messageOf(error));
        // A module's memory never shrinks, and the failure may have been for want of it.
        workshop.stop("Cancelled");
      }
      if (this.#job !== job) return;
      this.#job = undefined;
      this.#working.hidden = true;
    });
  }

  /** @param {Heard} heard */
  #hear({ level, text, done }) {
    if (level !== "progress") return this.say(level, text);
    this.#working.hidden = false;
    this.#step.textContent = `${sentence(`${text} `)}…`.replace(" …", "…");
    if (done > 0) this.#bar.value = done;
    else this.#bar.removeAttribute("value");
  }
}
