// One file in the list: its picture, its name, and what tells it from others of that name.

import * as address from "./address.js";
import { preferredBackdrop } from "./backdrop.js";
import { button, el, fill } from "./dom.js";
import { draftOf } from "./draft.js";
import { formatSize } from "./format.js";
import { icon } from "./icons.js";
import { about } from "./kinds.js";
import { baseName, provenance } from "./names.js";
import { showThumbnail } from "./thumbnails.js";

/** @import { Entry } from "./sources.js" */

// A run of edits costs one new thumbnail.
const REDRAW_AFTER_MS = 700;

/** @param {Entry} entry */
export const hrefOfEntry = ({ name, kind }) =>
  address.hrefOfFile(name, { background: about(kind).drawn ? preferredBackdrop() : null });

/** As few of its last folders as tell a file from those of its name in other folders.
 * @type {(entry: Entry, namesakes: Entry[]) => string} */
function whereabouts({ path }, namesakes) {
  const parts = path.split("/");
  /** @param {string} end */
  const isShared = (end) =>
    namesakes.some((one) => one.path !== path && `/${one.path}`.endsWith(end));
  let first = parts.length - 1;
  while (first > 0 && isShared(`/${parts.slice(first).join("/")}`)) first--;
  return parts.slice(first, -1).join("/");
}

export class Card {
  #entries;
  #picture = el("span", { class: "thumb" });
  #detail = el("span", { class: "detail" });
  #mark = el("span", { class: "edit-mark" });
  #timer = 0;

  /**
   * @param {Entry} entry
   * @param {Entry[]} entries where a twin may be
   * @param {() => void} [takeOff] the list
   */
  constructor(entry, entries, takeOff) {
    this.entry = entry;
    this.#entries = entries;
    const name = el("span", { class: "name" }, baseName(entry.path));
    const link = { class: "card", href: hrefOfEntry(entry), title: entry.path };
    this.link = el(
      "a",
      link,
      this.#picture,
      name,
      el("span", { class: "under" }, this.#detail, this.#mark),
    );
    const label = `Take ${baseName(entry.path)} off the list`;
    const off = takeOff && button({ label, icon: "close", className: "bare take-off" }, takeOff);
    this.element = el("li", {}, this.link, off);
    fill(this.#picture, icon(about(entry.kind).icon));
    this.redraw();
  }

  redraw() {
    if (about(this.entry.kind).drawn) showThumbnail(this.#picture, this.entry, this.#entries);
  }

  /** A server may have failed only once. */
  redrawIfFailed() {
    if (this.#picture.title) this.redraw();
  }

  /** @param {string} text */
  caption(text) {
    this.#detail.textContent = text;
  }

  /** @param {Entry[]} namesakes with this file among them */
  describe(namesakes) {
    const { entry } = this;
    // In a chosen folder the word would stand on every card, and say nothing.
    const isPlain =
      entry.root && namesakes.every(({ origin, copy }) => origin === "dropped" && copy === 1);
    const parts = [
      formatSize(entry.size),
      whereabouts(entry, namesakes),
      !isPlain && provenance(entry),
    ];
    this.caption(parts.filter(Boolean).join(" · "));
    this.link.href = hrefOfEntry(entry);
    this.#showMark();
  }

  followEdits() {
    this.#showMark();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.redraw(), REDRAW_AFTER_MS);
  }

  #showMark() {
    const { isEdited, isUnsaved } = draftOf(this.entry);
    const words = [isEdited && "edited", isUnsaved ? "not saved" : isEdited && "saved"];
    this.#mark.textContent = words.filter(Boolean).join(", ");
    this.#mark.classList.toggle("unsaved", isUnsaved);
  }
}
