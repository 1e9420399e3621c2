// Tables, and the panel that holds them.

import { el, fill, fillLazily, messageOf, notice } from "../dom.js";
import { oneAtATime } from "../engine.js";

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../session.js" */

/**
 * @template T
 * @typedef {[title: string, cell: (row: T, index: number) => Child, className?: string]} Column
 */

/**
 * @template T
 * @param {T[]} rows
 * @param {Column<T>[]} columns
 * @param {"cards"} [narrow] what the rows become where there is no room for them
 */
export function table(rows, columns, narrow) {
  const titles = columns.map(([title, , style]) => el("th", { class: style, scope: "col" }, title));
  const body = el("tbody");
  fillLazily(body, rows, (row, i) =>
    el(
      "tr",
      {},
      ...columns.map(([title, cell, style]) =>
        el("td", { class: style, "data-title": title }, cell(row, i)),
      ),
    ),
  );
  const head = el("thead", {}, el("tr", {}, ...titles));
  return el("div", { class: `table ${narrow ?? ""}` }, el("table", {}, head, body));
}

/** @param {string} text */
export const nothing = (text) => el("p", { class: "nothing" }, text);

/** A panel that scrolls. */
export const sheet = () => el("div", { class: "sheet", tabindex: "0" });

/** A sheet that is filled anew after each edit.
 * @type {(session: Session, content: () => Promise<Child[]>) => HTMLElement} */
export function liveSheet(session, content) {
  const element = sheet();
  const failed = (/** @type {unknown} */ error) => [
    notice("This cannot be shown", messageOf(error)),
  ];
  const refresh = oneAtATime(async () => fill(element, ...(await content().catch(failed))));
  session.onChange(refresh);
  refresh();
  return element;
}
