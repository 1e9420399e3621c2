// What a person would ask about a car or a track, beside its picture and ready to be changed.

import * as address from "../address.js";
import { el, fill, fillLazily } from "../dom.js";
import { about } from "../kinds.js";
import {
  cell,
  cells,
  isEmpty,
  isPlain,
  labelOf,
  showFacts,
  textOf,
  titled,
  unitOf,
  watch,
} from "./facts.js";
import { pictureButton } from "./pictures.js";
import { table } from "./table.js";

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../session.js" */
/** @import { Fact, Facts } from "./facts.js" */

// The header has the first four, and the pages are shown as pictures.
const ELSEWHERE = ["kind", "version", "release", "size", "pages", "index"];

/** @type {(title: string, open: boolean, ...content: Child[]) => Element} */
const section = (title, open, ...content) =>
  el("details", { open }, el("summary", {}, el("h2", {}, title)), ...content);

/** @param {Facts} record @returns {[string, Facts][]} */
const entriesOf = (record) =>
  Object.entries(record).filter(([key, one]) => !ELSEWHERE.includes(key) && !isEmpty(one));

/** `whose` sets the editors of one item apart from the next's.
 * @type {(session: Session, entries: [string, Facts][], whose?: string) => Element} */
function values(session, entries, whose = "") {
  const rows = entries.map(([key, facts]) => {
    const [label, unit] = [labelOf(key, facts), unitOf(key, facts)];
    const title = el("dt", {}, label, unit && ` (${unit})`);
    return el(
      "div",
      {},
      title,
      el("dd", {}, cells(session, facts, whose ? `${label}, ${whose}` : label)),
    );
  });
  return el("dl", { class: "facts" }, ...rows);
}

/** @type {(session: Session, key: string, fact: Fact) => Element} */
function rating(session, key, fact) {
  const label = labelOf(key, fact);
  const slider = el("input", { type: "range", tabindex: "-1", "aria-hidden": "true" });
  const editor = cell(session, fact, label);
  const input = /** @type {HTMLInputElement} */ (editor.firstElementChild);
  watch(fact, () => Object.assign(slider, { value: fact.value }));
  slider.addEventListener("input", () => Object.assign(input, { value: slider.value }));
  slider.addEventListener("change", () => input.dispatchEvent(new Event("change")));
  return el("div", { class: "rating" }, el("span", {}, label), slider, editor);
}

/** An item goes by its first two texts, and its values are made when it is opened.
 * @type {(session: Session, item: Facts, index: number) => Element} */
function foldedItem(session, item, index) {
  const entries = entriesOf(item);
  const words = entries
    .slice(0, 2)
    .filter(([, { value, names }]) => typeof value === "string" || names);
  const summary = el("summary");
  const name = () =>
    words
      .map(([, fact]) => textOf(fact))
      .filter(Boolean)
      .join(" · ") || `${index}`;
  const element = el("details", { class: "item" }, summary);
  for (const [, fact] of words) watch(fact, () => fill(summary, titled(name())));
  const rest = entries.filter((entry) => !words.includes(entry) || entry[1].path);
  const open = () => element.append(values(session, rest, name().replaceAll("_", " ")));
  element.addEventListener("toggle", open, { once: true });
  return element;
}

/** @type {(session: Session, items: Facts[]) => Element} */
function list(session, items) {
  const entries = entriesOf(items[0]);
  if (entries.length > 3) {
    const element = el("div");
    fillLazily(element, items, (item, i) => foldedItem(session, item, i));
    return element;
  }
  /** @type {(key: string, facts: Facts) => Child} */
  const shown = (key, facts) =>
    Array.isArray(facts) ? facts.map(textOf).join(", ") : cell(session, facts, titled(key));
  return table(
    items,
    entries.map(([key, facts]) => [labelOf(key, facts), (item) => shown(key, item[key]), "prose"]),
  );
}

/** @type {(session: Session, key: string, facts: Facts) => Element} */
function block(session, key, facts) {
  if (Array.isArray(facts)) {
    const isEditable = facts.length <= 4 && Object.values(facts[0]).some((one) => one.path);
    return section(titled(key), isEditable, list(session, facts));
  }
  if (key !== "ratings") return section(titled(key), true, values(session, entriesOf(facts)));
  return section(titled(key), true, ...entriesOf(facts).map((entry) => rating(session, ...entry)));
}

/** @type {(session: Session, info: Facts) => Child[]} */
function describe(session, info) {
  const [plain, blocks] = [true, false].map((wanted) =>
    entriesOf(info).filter(([, one]) => isPlain(one) === wanted),
  );
  const pages = el("div", { class: "pages" });
  if (info.pages?.length > 0)
    session
      .pictures()
      .then((pictures) =>
        fillLazily(pages, pictures, (picture) =>
          pictureButton(session, picture, () =>
            address.go({ tab: "pictures", path: picture.path }),
          ),
        ),
      );
  return [
    section(titled(about(session.layout.kind).drawn), true, values(session, plain)),
    ...blocks.map(([key, facts]) => block(session, key, facts)),
    info.pages?.length > 0 && section("Texture pages", true, pages),
  ];
}

/** @param {Session} session */
export function detailsPane(session) {
  const aside = el("aside", { class: "details", "aria-label": "Details" });
  return showFacts(
    session,
    aside,
    () => session.info(),
    (info) => describe(session, info),
  );
}
