// What the library tells of a file (podfmt_info, annotated), as labels and editors that follow the
// edits. The keys and their order are the library's.

import { el, fill, messageOf, notice } from "../dom.js";
import { spelled, valueEditor } from "../editing/value.js";
import { oneAtATime } from "../engine.js";
import { formatCount } from "../format.js";

/** @import { Child } from "../dom.js" */
/** @import { Value } from "../editing/value.js" */
/** @import { Session } from "../session.js" */

/**
 * @typedef {Value & { isFact: true, watchers: (() => void)[] }} Fact one number or text
 * @typedef {any} Facts records and lists, with a Fact for each value
 */

/** @type {(json: any) => Facts} */
function asFacts(json) {
  if (Array.isArray(json)) return json.map(asFacts);
  const isRecord = typeof json === "object" && json !== null;
  if (isRecord && !("value" in json))
    return Object.fromEntries(Object.entries(json).map(([key, one]) => [key, asFacts(one)]));
  return { ...(isRecord ? json : { value: json }), isFact: true, watchers: [] };
}

/** Whether the two differ only in their values. @type {(old: Facts, now: Facts) => boolean} */
function areAlike(old, now) {
  if (old.isFact || now.isFact)
    return old.isFact === now.isFact && old.path === now.path && old.offset === now.offset;
  const keys = Object.keys(old);
  return (
    keys.join() === Object.keys(now).join() && keys.every((key) => areAlike(old[key], now[key]))
  );
}

/** @type {(old: Facts, now: Facts) => void} */
function takeValues(old, now) {
  if (!old.isFact) for (const key of Object.keys(old)) takeValues(old[key], now[key]);
  else if (old.value !== now.value) {
    old.value = now.value;
    for (const watcher of old.watchers) watcher();
  }
}

/**
 * Fills `element`. After an edit only the values are replaced, so that the focus stays.
 * @param {Session} session
 * @param {HTMLElement} element
 * @param {() => Promise<unknown>} load gives JSON
 * @param {(facts: Facts) => Child[]} render
 */
export function showFacts(session, element, load, render) {
  /** @type {Facts} */
  let shown;
  const refresh = oneAtATime(async () => {
    try {
      const now = asFacts(await load());
      if (shown && areAlike(shown, now)) return takeValues(shown, now);
      shown = now;
      fill(element, ...render(now));
    } catch (error) {
      shown = undefined;
      fill(element, notice("This cannot be shown", messageOf(error)));
    }
  });
  session.onChange(refresh);
  refresh();
  return element;
}

/** Calls `show` now, and after each change. @type {(fact: Fact, show: () => void) => void} */
export function watch(fact, show) {
  fact.watchers.push(show);
  show();
}

const UNITS = /_(meters|seconds)$/;

/** @param {string} text */
export const titled = (text) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");

/** @param {Facts} facts of one value, or of a list of them @returns {Fact | undefined} */
const firstOf = (facts) => (Array.isArray(facts) ? facts[0] : facts);

/** @type {(key: string, facts: Facts) => string} */
export const labelOf = (key, facts) => firstOf(facts)?.label || titled(key.replace(UNITS, ""));

/** @type {(key: string, facts: Facts) => string} */
export const unitOf = (key, facts) =>
  firstOf(facts)?.unit || (key.match(UNITS)?.[1].charAt(0) ?? "");

/** Whether it is one value, or a list of values. @param {Facts} facts */
export const isPlain = (facts) => Boolean(firstOf(facts)?.isFact);

/** @param {Facts} facts */
export const isEmpty = (facts) =>
  Array.isArray(facts) ? facts.length === 0 : facts.isFact && !facts.path && facts.value === null;

/** @param {Fact} fact */
export function textOf({ value, names }) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "number" ? names?.[value] || formatCount(value) : spelled(value);
}

/** An editor if the value is a field, and otherwise its text.
 * @type {(session: Session, fact: Fact, label: string) => HTMLElement} */
export function cell(session, fact, label) {
  if (fact.path === undefined && fact.offset === undefined) {
    const text = el("span");
    watch(fact, () => fill(text, textOf(fact)));
    return text;
  }
  const { element, show } = valueEditor(session, fact, label);
  fact.watchers.push(show);
  return element;
}

/** The same for one value or several. A hint that has a word for each names them.
 * @type {(session: Session, facts: Facts, label: string) => HTMLElement} */
export function cells(session, facts, label) {
  if (!Array.isArray(facts)) return cell(session, facts, label);
  const words = facts[0]?.hint?.split(", ") ?? [];
  const parts = facts.map((fact, i) => {
    const word = words.length === facts.length && words[i];
    return el(
      "span",
      {},
      word && el("small", {}, word),
      cell(session, fact, `${label} ${word || i + 1}`),
    );
  });
  return el("span", { class: "several" }, ...parts);
}
