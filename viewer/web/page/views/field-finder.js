// The search above the tree of fields, and its results, which take the tree's place.

import { el, fill, fillLazily, messageOf } from "../dom.js";
import { valueEditor } from "../editing/value.js";
import { oneAtATime } from "../engine.js";
import { isEditable, valueText } from "./field-node.js";
import { expand, MOST_FOUND, outline, search } from "./field-search.js";

/** @import { Session } from "../session.js" */
/** @import { Found } from "./field-search.js" */

export class FieldFinder {
  input = el("input", {
    type: "search",
    "aria-label": "Find a field",
    placeholder: "Find a field by its name or path",
    spellcheck: "false",
    autocapitalize: "off",
  });
  results = el("div", { class: "found", hidden: true });
  #session;
  #choose;
  /** @type {Promise<Found[]> | undefined} */
  #outline;

  /**
   * @param {Session} session
   * @param {(path: string) => unknown} choose
   */
  constructor(session, choose) {
    this.#session = session;
    this.#choose = choose;
    session.onChange(() => {
      this.#outline = undefined;
      this.#showValues();
    });
    this.input.addEventListener("input", this.#show);
    this.input.addEventListener("keydown", async ({ key }) => {
      if (key === "ArrowDown") this.results.querySelector("button")?.focus();
      const query = this.input.value.trim();
      if (key !== "Enter" || !query || query.includes("[*]")) return;
      const [first] = await this.#find(query).catch(() => []);
      if (first) this.#take(first.path);
    });
    this.results.addEventListener("keydown", (event) => {
      const row = /** @type {Element} */ (event.target).closest("li");
      const way = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling };
      if (!row || !(event.key in way)) return;
      event.preventDefault();
      const next = way[/** @type {keyof typeof way} */ (event.key)]?.querySelector("button");
      (next ?? this.input).focus();
    });
  }

  /** @param {string} path */
  #take(path) {
    this.close();
    this.#choose(path);
  }

  close() {
    this.input.value = "";
    this.results.hidden = true;
  }

  /** For a path that is not there, it fails with the library's word on what is.
   * @type {(query: string) => Promise<Found[]>} */
  async #find(query) {
    const session = this.#session;
    if (query.includes("[*]")) return expand(session, query);
    this.#outline ??= outline(session);
    const found = search(await this.#outline, query);
    const exact = await session.field(query).catch((error) => {
      if (found.length === 0 && /[.[]/.test(query)) throw error;
    });
    return exact
      ? [{ ...exact, words: exact.path }, ...found.filter(({ path }) => path !== exact.path)]
      : found;
  }

  /** @param {Found[]} found */
  #list(found) {
    const list = el("ul", { "aria-label": "Found" });
    fillLazily(list, found, (field) => {
      const value = el("span", { class: "value" }, field.type !== "record" && valueText(field));
      const row = el(
        "button",
        { type: "button" },
        el("code", {}, field.words),
        el("small", {}, field.label),
        value,
      );
      row.addEventListener("click", () => this.#take(field.path));
      return el("li", {}, row);
    });
    return list;
  }

  /** @type {(query: string, found: Found[]) => Element | false} */
  #setAll(query, found) {
    if (found.length > MOST_FOUND)
      return el("p", {}, `More than ${MOST_FOUND} fields match. The command sets them all.`);
    if (!found.every(isEditable)) return false;
    const field = { value: found[0].value, paths: found.map(({ path }) => path) };
    const { element } = valueEditor(this.#session, field, query);
    return el("p", { class: "all" }, `Set all ${found.length} to`, element);
  }

  #show = oneAtATime(async () => {
    const query = this.input.value.trim();
    try {
      const found = query ? await this.#find(query) : [];
      if (found.length === 0) throw new Error(`No field matches “${query}”.`);
      fill(this.results, query.includes("[*]") && this.#setAll(query, found), this.#list(found));
    } catch (error) {
      fill(this.results, el("p", { class: "nothing", role: "status" }, messageOf(error)));
    }
    this.results.hidden = !this.input.value.trim();
  });

  #showValues = oneAtATime(async () => {
    const found = this.results.hidden
      ? []
      : await this.#find(this.input.value.trim()).catch(() => []);
    if (found.length > 0) this.results.querySelector("ul")?.replaceWith(this.#list(found));
  });
}
