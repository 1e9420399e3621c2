// A file's edits. Each step keeps the whole file, outside the WebAssembly module: so undo is exact,
// and neither a crash nor a cancelled job can lose one.

/** @import { Entry } from "./sources.js" */

/** @typedef {{ label: string, blob: Blob }} Step */

/** One without edits lasts only while it is in use, as for a thumbnail.
 * @type {WeakMap<Entry, { deref: () => Draft | undefined }>} */
const drafts = new WeakMap();
/** @type {Set<Draft>} */
const unsaved = new Set();
const anyDraft = new EventTarget();

/** Fires "change" when its bytes do. */
export class Draft extends EventTarget {
  #entry;
  /** The first is the file as it was opened. @type {Step[]} */
  #steps = [];
  #at = 0;
  /** The last bytes that the user has on their disk. @type {Blob | undefined} */
  #saved;

  /** @param {Entry} entry */
  constructor(entry) {
    super();
    this.#entry = entry;
  }

  async load() {
    if (this.#steps.length > 0) return this;
    const blob = await this.#entry.read();
    // A copy, since a browser refuses to read a file that has been saved over.
    const copy = blob instanceof File ? new Blob([await blob.arrayBuffer()]) : blob;
    if (this.#steps.length === 0) this.#steps.push({ label: "", blob: copy });
    return this;
  }

  get blob() {
    return this.#steps[this.#at].blob;
  }

  get original() {
    return this.#steps[0].blob;
  }

  get isEdited() {
    return this.#at > 0 && this.blob !== this.original;
  }

  get isUnsaved() {
    return unsaved.has(this);
  }

  /** The names of the steps that undo and redo would take, or "". */
  get labels() {
    return { undo: this.#steps[this.#at].label, redo: this.#steps[this.#at + 1]?.label ?? "" };
  }

  /** @param {Step} step */
  push(step) {
    this.#steps.splice(this.#at + 1, Infinity, step);
    this.move(1);
  }

  /** Undoes with -1, and redoes with 1. @param {number} steps */
  move(steps) {
    if (!this.#steps[this.#at + steps]) return;
    this.#at += steps;
    this.mark(this.blob !== (this.#saved ?? this.original));
    this.dispatchEvent(new Event("change"));
  }

  /** For a file that was made here, which is on no disk yet. */
  markNew() {
    this.#saved = new Blob();
    this.mark(true);
  }

  markSaved() {
    this.#saved = this.blob;
    this.mark(false);
  }

  /** @param {boolean} isUnsaved */
  mark(isUnsaved) {
    drafts.set(this.#entry, { deref: () => this });
    if (isUnsaved) unsaved.add(this);
    else unsaved.delete(this);
    anyDraft.dispatchEvent(new CustomEvent("mark", { detail: this.#entry }));
  }
}

/** @param {Entry} entry */
export function draftOf(entry) {
  const known = drafts.get(entry)?.deref();
  const draft = known ?? new Draft(entry);
  if (!known) drafts.set(entry, new WeakRef(draft));
  return draft;
}

export const hasUnsavedEdits = () => unsaved.size > 0;

/** Hears of each file that is edited or saved.
 * @type {(listener: (entry: Entry) => void, signal?: AbortSignal) => void} */
export function onEdits(listener, signal) {
  const hear = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
  anyDraft.addEventListener("mark", hear, { signal });
}
