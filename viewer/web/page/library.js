// The list of files. The style sheet lays it out as a gallery, or as a sidebar beside an open file.

import * as address from "./address.js";
import { preferredBackdrop } from "./backdrop.js";
import { el, fill } from "./dom.js";
import { counted, formatSize } from "./format.js";
import { icon } from "./icons.js";
import { about, GROUPS } from "./kinds.js";
import { baseName } from "./names.js";
import { logoAddress } from "./runtime.js";
import { showThumbnail } from "./thumbnails.js";

/** @import { Entry } from "./sources.js" */

const { compare } = new Intl.Collator("en", { numeric: true });

/** @param {Entry} entry */
export const hrefOfEntry = ({ path, kind }) =>
  address.hrefOfFile(path, { background: about(kind).drawn ? preferredBackdrop() : null });

/** As few of its last folders as tell a file from the others of its name.
 * @type {(entry: Entry, namesakes: Entry[]) => string} */
function whereabouts(entry, namesakes) {
  const parts = entry.path.split("/");
  /** @param {string} end */
  const isShared = (end) => namesakes.some((one) => one !== entry && `/${one.path}`.endsWith(end));
  let first = parts.length - 1;
  while (first > 0 && isShared(`/${parts.slice(first).join("/")}`)) first--;
  return parts.slice(first, -1).join("/");
}

/** @type {(entry: Entry, entries: Entry[], namesakes: Entry[]) => HTMLAnchorElement} */
function card(entry, entries, namesakes) {
  const kind = about(entry.kind);
  const picture = el("span", { class: "thumb" }, icon(kind.icon));
  const dropped = entry.local && namesakes.some(({ local }) => !local) && "dropped";
  const detail = [formatSize(entry.size), whereabouts(entry, namesakes), dropped];
  const anchor = el(
    "a",
    { class: "card", href: hrefOfEntry(entry), title: entry.path },
    picture,
    el("span", { class: "name" }, baseName(entry.path)),
    el("span", { class: "detail" }, detail.filter(Boolean).join(" · ")),
  );
  if (kind.drawn) showThumbnail(picture, entry, entries);
  return anchor;
}

export class Library {
  /** @type {Map<Entry, HTMLAnchorElement>} */
  #cards = new Map();
  #filter = el("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter the files",
    spellcheck: "false",
  });
  #nothing = el("p", { class: "nothing", role: "status" });
  #groups = el("div", { class: "groups" });
  #home = el("a", { class: "brand" }, el("img", { src: logoAddress, alt: "" }), "pod-viewer");
  #galleryScroll = 0;

  /** @param {Element[]} choosers */
  constructor(...choosers) {
    const search = el("label", { class: "search" }, icon("search"), this.#filter);
    const head = el("header", {}, this.#home, search, el("div", { class: "open" }, ...choosers));
    this.element = el("nav", { class: "library", "aria-label": "Files" }, head, this.#groups);
    this.#filter.addEventListener("input", () => this.#applyFilter());
    this.#groups.addEventListener("scroll", () => {
      if (!address.get("file")) this.#galleryScroll = this.#groups.scrollTop;
    });
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    window.addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      this.#filter.focus();
    });
  }

  /** @param {Entry[]} entries */
  setEntries(entries) {
    const uses = Map.groupBy(entries, ({ path }) => baseName(path));
    const sorted = entries.toSorted((a, b) => compare(baseName(a.path), baseName(b.path)));
    const byGroup = Map.groupBy(sorted, ({ kind }) => about(kind).group);
    this.#cards.clear();
    const sections = GROUPS.map((group) => {
      const members = byGroup.get(group);
      if (!members) return null;
      const items = members.map((entry) => {
        const anchor = card(entry, entries, uses.get(baseName(entry.path)) ?? []);
        this.#cards.set(entry, anchor);
        return el("li", {}, anchor);
      });
      const layout = about(members[0].kind).drawn ? "gallery" : "rows";
      const heading = el("h2", {}, group, el("span", { class: "count" }));
      return el("section", {}, heading, el("ul", { class: layout }, ...items));
    });
    fill(this.#groups, ...sections, this.#nothing);
    this.#filter.placeholder = `Filter ${counted(entries.length, "file")}`;
    this.#applyFilter();
  }

  /** Marks the open file, or with none shows the gallery as it was left. @param {Entry} [entry] */
  mark(entry) {
    this.#home.href = address.hrefOfFile(null);
    const left = this.#groups.querySelector("[aria-current]");
    left?.removeAttribute("aria-current");
    const anchor = entry && this.#cards.get(entry);
    anchor?.setAttribute("aria-current", "page");
    const [card, list] = [anchor, this.#groups].map((part) => part?.getBoundingClientRect());
    if (card && list && (card.top < list.top || card.bottom > list.bottom))
      anchor?.scrollIntoView({ block: "center" });
    if (address.get("file")) return;
    this.#groups.scrollTop = this.#galleryScroll;
    if (left instanceof HTMLElement) left.focus({ preventScroll: true });
  }

  #applyFilter() {
    const words = this.#filter.value.toLowerCase().split(/\s+/);
    for (const [{ path, kind }, anchor] of this.#cards) {
      const text = `${path} ${kind} ${about(kind).name}`.toLowerCase();
      const item = /** @type {HTMLElement} */ (anchor.parentElement);
      item.hidden = !words.every((word) => text.includes(word));
    }
    for (const section of this.#groups.querySelectorAll("section")) {
      const count = section.querySelectorAll("li:not([hidden])").length;
      section.hidden = count === 0;
      section.querySelector(".count")?.replaceChildren(String(count));
    }
    const none = this.#shown().length === 0;
    this.#nothing.textContent = none ? `No file matches “${this.#filter.value}”.` : "";
  }

  #shown() {
    return [...this.#cards.values()].filter((anchor) => !anchor.parentElement?.hidden);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const shown = this.#shown();
    const at = shown.indexOf(/** @type {HTMLAnchorElement} */ (event.target));
    const inFilter = event.target === this.#filter;
    if (event.altKey || (at < 0 && !inFilter)) return;
    const columns = shown.filter(({ offsetTop }) => offsetTop === shown[at]?.offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (inFilter && event.key === "Enter") shown[0]?.click();
    else if (inFilter && event.key === "ArrowDown")
      (shown.find((anchor) => anchor.hasAttribute("aria-current")) ?? shown[0])?.focus();
    else if (!inFilter && step) (at + step < 0 ? this.#filter : shown[at + step])?.focus();
    else return;
    event.preventDefault();
  }
}
