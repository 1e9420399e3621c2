// The list of files. The style sheet lays it out as a gallery, or as a sidebar beside an open file.

import * as address from "./address.js";
import { Card } from "./card.js";
import { button, el, fill } from "./dom.js";
import { onEdits } from "./draft.js";
import { search } from "./filter.js";
import { counted, formatCount } from "./format.js";
import { icon } from "./icons.js";
import { about, GROUPS } from "./kinds.js";
import { baseName, withoutExtension } from "./names.js";
import { logoAddress } from "./runtime.js";
import { addSamples, entries, takeOff } from "./shelf.js";

/** @import { Entry } from "./sources.js" */

const { compare } = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

/** XR comes before XR_mod. @type {(a: Entry, b: Entry) => number} */
function byName(a, b) {
  const [one, other] = [baseName(a.path), baseName(b.path)];
  return compare(withoutExtension(one), withoutExtension(other)) || compare(one, other);
}

/** @param {Entry} entry */
const canLeave = ({ origin }) => origin !== "served";

/** @param {EventTarget | null} target */
const keepsItsKeys = (target) =>
  target instanceof Element &&
  target.closest("input:not([type=range], [type=checkbox], [type=radio]), textarea, dialog");

export class Library {
  /** In the order of their names. @type {Map<Entry, Card>} */
  #cards = new Map();
  /** What the filter lets through, in the order of the page. @type {Card[]} */
  #shown = [];
  #filter = el("input", { type: "search", "aria-label": "Filter the files", spellcheck: "false" });
  #nothing = el("p", { class: "nothing", role: "status" });
  #groups = el("div", { class: "groups" });
  #home = el("a", { class: "brand" }, el("img", { src: logoAddress, alt: "" }), "pod-viewer");
  #empty = button({ label: "Empty the list" }, () => this.#takeOff(entries.filter(canLeave)));
  #samples = button({ label: "Add the samples" }, addSamples);
  #foot = el("footer", {}, this.#samples, this.#empty);
  #galleryScroll = 0;

  /**
   * @param {Element[]} makers buttons for new files
   * @param {Element[]} choosers
   */
  constructor(makers, choosers) {
    const search = el("label", { class: "search" }, icon("search"), this.#filter);
    const make = el("div", { class: "makers" }, ...makers);
    const head = el(
      "header",
      {},
      this.#home,
      search,
      make,
      el("div", { class: "open" }, ...choosers),
    );
    this.element = el("nav", { class: "library", "aria-label": "Files" }, head, this.#groups);
    this.#filter.addEventListener("input", () => {
      this.#applyFilter();
      this.#groups.scrollTop = 0;
    });
    this.#groups.addEventListener("scroll", () => {
      if (!address.get("file")) this.#galleryScroll = this.#groups.scrollTop;
    });
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    window.addEventListener("keydown", (event) => this.#onSlash(event));
    onEdits((entry) => this.#cards.get(entry)?.followEdits());
  }

  /** Follows the shelf. */
  update() {
    const old = this.#cards;
    const fresh = entries.filter((entry) => !old.has(entry));
    const families = new Set(fresh.map(({ family }) => family));
    const uses = Map.groupBy(entries, ({ path }) => baseName(path).toLowerCase());
    this.#cards = new Map();
    for (const entry of entries.toSorted(byName)) {
      const leave = canLeave(entry) ? () => this.#takeOff([entry]) : undefined;
      const card = old.get(entry) ?? new Card(entry, entries, leave);
      // Another version may have brought its colors.
      if (old.has(entry) && entry.family && families.has(entry.family)) card.redraw();
      card.describe(uses.get(baseName(entry.path).toLowerCase()) ?? []);
      this.#cards.set(entry, card);
    }
    this.#filter.placeholder = `Filter ${counted(entries.length, "file")}`;
    this.#empty.hidden = !entries.some(canLeave);
    fill(this.#empty, entries.every(canLeave) ? "Empty the list" : "Keep only the served files");
    this.#samples.hidden = entries.some(({ origin }) => origin === "sample");
    this.#applyFilter();
  }

  clearFilter() {
    this.#filter.value = "";
    this.#applyFilter();
  }

  /** Marks the open file, or with none shows the gallery as it was left. @param {Entry} [entry] */
  mark(entry) {
    this.#home.href = address.hrefOfFile(null);
    const left = [...this.#cards.values()].find(({ link }) => link.hasAttribute("aria-current"));
    left?.link.removeAttribute("aria-current");
    left?.redrawIfFailed();
    const open = entry && this.#cards.get(entry);
    open?.link.setAttribute("aria-current", "page");
    open?.redrawIfFailed();
    const [card, list] = [open?.link, this.#groups].map((part) => part?.getBoundingClientRect());
    if (card && list && (card.top < list.top || card.bottom > list.bottom))
      open?.link.scrollIntoView({ block: "center" });
    if (address.get("file")) return;
    this.#groups.scrollTop = this.#galleryScroll;
    left?.link.focus({ preventScroll: true });
  }

  /** @param {Entry[]} leaving */
  #takeOff(leaving) {
    const at = this.#shown.findIndex(({ entry }) => entry === leaving[0]);
    const closes = leaving.some(({ name }) => name === address.get("file"));
    if (!takeOff(leaving)) return;
    if (closes) address.visit(address.hrefOfFile(null));
    (this.#shown[at] ?? this.#shown.at(-1))?.link.focus();
  }

  #applyFilter() {
    const typed = this.#filter.value;
    const { found, exact } = search(typed, [...this.#cards.keys()]);
    const cards = [...new Set([...exact, ...found])].flatMap((one) => this.#cards.get(one) ?? []);
    const byGroup = Map.groupBy(cards, ({ entry }) => about(entry.kind).group);
    const groups = new Set([...exact.map(({ kind }) => about(kind).group), ...GROUPS]);
    const filled = [...groups].map((group) => byGroup.get(group)).filter((members) => !!members);
    this.#shown = filled.flat();
    this.#nothing.textContent = typed && found.length === 0 ? `No file matches “${typed}”.` : "";
    fill(this.#groups, ...filled.map(section), this.#nothing, !typed && this.#foot);
  }

  /** @param {KeyboardEvent} event */
  #onSlash(event) {
    if (event.key !== "/" || event.metaKey || keepsItsKeys(event.target)) return;
    event.preventDefault();
    // A narrow window has no room for the list beside a file.
    if (!this.#filter.offsetParent && entries.length > 0) address.visit(address.hrefOfFile(null));
    this.#filter.focus();
    this.#filter.select();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey) return;
    const at = this.#shown.findIndex(({ link }) => link === event.target);
    const act =
      event.target === this.#filter ? this.#filterKey(event.key) : this.#cardKey(event.key, at);
    if (!act) return;
    event.preventDefault();
    act();
  }

  /** @param {string} key */
  #filterKey(key) {
    const links = this.#shown.map(({ link }) => link);
    const current = links.find((link) => link.hasAttribute("aria-current"));
    return {
      Enter: () => links[0]?.click(),
      ArrowDown: () => (current ?? links[0])?.focus(),
      Escape: () => this.clearFilter(),
    }[key];
  }

  /** @type {(key: string, at: number) => (() => void) | undefined} */
  #cardKey(key, at) {
    if (at < 0) return undefined;
    const { entry } = this.#shown[at];
    const links = this.#shown.map(({ link }) => link);
    return {
      ArrowLeft: () => (links[at - 1] ?? this.#filter).focus(),
      ArrowRight: () => links[at + 1]?.focus(),
      ArrowUp: () => (inNextRow(links.slice(0, at).reverse(), links[at]) ?? this.#filter).focus(),
      ArrowDown: () => inNextRow(links.slice(at + 1), links[at])?.focus(),
      Delete: () => canLeave(entry) && this.#takeOff([entry]),
    }[key];
  }
}

/** The nearest to `from` in the first other row of `links`.
 * @type {(links: HTMLElement[], from: HTMLElement) => HTMLElement | undefined} */
function inNextRow(links, from) {
  const { top, left } = from.getBoundingClientRect();
  const near = links.slice(0, 16).map((link) => ({ link, box: link.getBoundingClientRect() }));
  const rowTop = near.find(({ box }) => box.top !== top)?.box.top;
  const row = near.filter(({ box }) => box.top === rowTop);
  return row.sort((a, b) => Math.abs(a.box.left - left) - Math.abs(b.box.left - left))[0]?.link;
}

/** @param {Card[]} members of one group */
function section(members) {
  const { group, drawn } = about(members[0].entry.kind);
  const heading = el("h2", {}, group, el("span", { class: "count" }, formatCount(members.length)));
  const list = el("ul", { class: drawn ? "gallery" : "rows" });
  for (const { element } of members) list.append(element);
  return el("section", {}, heading, list);
}
