// The frame of each task, and the controls for the library's choices.

import { button, el, fill } from "../dom.js";
import { Report } from "./report.js";

/** @import { Child } from "../dom.js" */
/** @import { Options } from "../session.js" */

/**
 * @typedef {object} Choice
 * @property {string} name as the command has it
 * @property {string} label
 * @property {string} [hint] what happens without it
 * @property {[value: string, label: string][]} [among]
 * @property {boolean} [isSwitch]
 */

const TYPING_PAUSE_MS = 600;

export class Dialog {
  report = new Report();
  body = el("div", { class: "body" });
  foot = el("footer");
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
  #controls = new Map();

  /**
   * @param {string} title
   * @param {string} intro
   */
  constructor(title, intro) {
    const close = button({ label: "Close", icon: "close", className: "bare" }, () => this.close());
    const head = el("header", {}, el("h2", {}, title), close, el("p", {}, intro));
    this.element = el("dialog", { class: "task", "aria-label": title }, head, this.body, this.foot);
    this.element.addEventListener("close", () => {
      this.report.cancel();
      this.element.remove();
    });
    // The keys of the page behind it must rest.
    this.element.addEventListener("keydown", (event) => event.stopPropagation());
  }

  /** @type {(body: Child[], buttons: Child[]) => void} */
  open(body, buttons) {
    fill(this.body, ...body);
    fill(this.foot, ...buttons);
    for (const other of document.querySelectorAll("dialog")) other.close();
    document.body.append(this.element);
    this.element.showModal();
    const controls = this.body.querySelectorAll("button, select, input");
    [.../** @type {NodeListOf<HTMLElement>} */ (controls)].find((one) => one.offsetParent)?.focus();
  }

  /** Called when the user changes a choice. @param {string} [_name] */
  onChoice(_name) {}

  close() {
    this.element.close();
  }

  /** A labelled control. @param {Choice} choice */
  field({ name, label, hint, among, isSwitch }) {
    const control = among
      ? el("select")
      : el("input", { type: isSwitch && "checkbox", placeholder: hint, spellcheck: "false" });
    control.setAttribute("aria-label", label);
    this.#listenTo(control, name);
    this.#controls.set(name, control);
    this.report.labels.set(name, label);
    if (among) this.offer(name, among);
    const look = { class: isSwitch ? "switch" : "field" };
    return el("label", look, el("span", {}, label), control);
  }

  /** A pause in typing counts as a choice, so that the result is there when the hand reaches Save.
   * @type {(control: HTMLElement, name: string) => void} */
  #listenTo(control, name) {
    let timer = 0;
    const tell = () => {
      if (!timer) return;
      clearTimeout(timer);
      timer = 0;
      if (this.element.open) this.onChoice(name);
    };
    control.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(tell, TYPING_PAUSE_MS);
    });
    control.addEventListener("change", tell);
  }

  /** Gives a menu other items, and keeps the chosen one if it is among them.
   * @type {(name: string, among: [value: string, label: string][]) => void} */
  offer(name, among) {
    const [control, chosen] = [this.#controls.get(name), this.get(name)];
    const items = among.map(([value, label]) => new Option(label, value, false, value === chosen));
    control?.replaceChildren(...items);
  }

  /** @param {string} name */
  get(name) {
    const control = this.#controls.get(name);
    if (control instanceof HTMLInputElement && control.type === "checkbox")
      return control.checked ? "1" : "";
    return control?.value.trim() ?? "";
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    Object.assign(this.#controls.get(name) ?? {}, { value });
  }

  /** Shows or hides a control. A hidden one makes no choice.
   * @type {(name: string, shown: boolean) => void} */
  reveal(name, shown) {
    this.#controls.get(name)?.parentElement?.toggleAttribute("hidden", !shown);
  }

  /** @type {(choices: Choice[]) => Options} */
  chosen(choices) {
    const shown = choices.filter(({ name }) => !this.#controls.get(name)?.parentElement?.hidden);
    return shown.map(({ name }) => [name, this.get(name)]);
  }
}

/** Controls that few need. @param {Child[]} fields */
export const moreOptions = (...fields) =>
  el("details", {}, el("summary", {}, "More options"), el("div", { class: "form" }, ...fields));

/** A menu's items, after one that leaves the choice to the library.
 * @type {(values: string[], usual?: string) => [string, string][]} */
export const orUsual = (values, usual = "Automatic") =>
  ["", ...values].map((value) => [value, value || usual]);
