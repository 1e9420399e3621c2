// One file, open in an engine: all that the views can ask about it.

import { draftOf } from "./draft.js";
import { toImage } from "./studio.js";
import { otherVersions } from "./versions.js";

/** @import { Call, Engine } from "./engine.js" */
/** @import { Entry } from "./sources.js" */

/**
 * @typedef {{ kind: string, version: number, release: string, wantsTwin?: number }} Layout
 * @typedef {{ path: string, message: string }} Warning
 * @typedef {{ path: string, width: number, height: number, bits: number, isShown: number }} Picture
 * @typedef {{ path: string, label: string, text: string }} Change
 * @typedef {[name: string, value: string][]} Options as `pod-viewer render` names them
 *
 * @typedef {object} Field
 * @property {string} path
 * @property {string} type
 * @property {string} itemName this and the next three are "" where the library knows none
 * @property {string} label
 * @property {string} unit
 * @property {string} hint
 * @property {number} size of a list or of bytes
 * @property {string | number | ArrayBuffer} [value] of bytes, only the first few
 * @property {number[]} [numbers] of a short list of numbers
 *
 * @typedef {Record<"path" | "file" | "description", string> & Record<"id" | "frames" | "rate"
 *   | "bits" | "loops" | "loopStart" | "loopLength", number>} Sound
 */

const MAX_FILE_SIZE = 256 * 2 ** 20;
const SHORT_LIST = 9;

/** A repainted twin would give other colors. @param {Entry} twin */
const originalOf = (twin) =>
  draftOf(twin)
    .load()
    .then(
      ({ original }) => original,
      () => new Blob(),
    );

export class Session {
  #engine;
  /** What opens the twin. @type {Call[]} */
  #twinCalls = [];
  /** Stands for the bytes that the engine was last given. @type {{ blob?: Blob, life?: number }} */
  #ticket = {};
  /** @type {Layout} */
  layout = { kind: "unknown", version: 0, release: "" };
  /** Where the palette came from, if not from the file. @type {Entry | undefined} */
  twin;
  /** The files that were listed when this one was opened. @type {Entry[]} */
  entries = [];

  /**
   * @param {Engine} engine
   * @param {Entry} entry
   * @param {AbortSignal} signal aborts before the engine is given another file
   */
  constructor(engine, entry, signal) {
    this.#engine = engine;
    this.entry = entry;
    this.signal = signal;
    this.draft = draftOf(entry);
  }

  /** What makes any engine hold the file as it is now. @returns {Call[]} */
  opening(partly = true) {
    return [["open", this.entry.path, this.draft.blob, Number(partly)], ...this.#twinCalls];
  }

  /** Another object whenever the engine must open the file again: after an edit or a crash. */
  get revision() {
    const stale = this.#ticket.blob !== this.draft.blob;
    if (stale || this.#ticket.life !== this.#engine.life)
      this.#ticket = { blob: this.draft.blob, life: this.#engine.life };
    return this.#ticket;
  }

  /** Hears of each edit, undo and redo until the file is closed. @param {() => unknown} listener */
  onChange(listener) {
    this.draft.addEventListener("change", () => listener(), { signal: this.signal });
  }

  /**
   * Makes calls on the file as it is now. Once it is closed nothing settles, so no view needs a
   * guard against late answers.
   * @param {Call[]} calls
   * @returns {Promise<any[][]>} records whose shapes the C code gives
   */
  run(calls) {
    return new Promise((resolve, reject) => {
      if (this.signal.aborted) return;
      const first = this.#engine.holds === this.revision ? [] : this.opening();
      this.#engine.holds = this.revision;
      this.#engine.run([...first, ...calls]).then(
        (results) => this.signal.aborted || resolve(results.slice(first.length)),
        (error) => this.signal.aborted || reject(error),
      );
    });
  }

  /** @param {Call} call */
  async call(...call) {
    return (await this.run([call]))[0];
  }

  /** @param {Entry[]} entries where a twin may be */
  async open(entries) {
    const { entry } = this;
    if (entry.size > MAX_FILE_SIZE) throw new Error("it is larger than the page's limit, 256 MiB");
    this.entries = entries;
    await this.draft.load();
    if (!this.signal.aborted) this.#engine.holds = this.revision;
    const [[layout]] = await this.run(this.opening());
    this.layout = layout;
    const twins = layout.wantsTwin ? otherVersions(entry, entries) : [];
    for (const other of twins.filter(({ bits }) => bits === 16)) {
      /** @type {Call} */
      const call = ["try_twin", other.path, await originalOf(other), this.draft.original];
      if (!(await this.call(...call))[0].taken) continue;
      this.twin = other;
      this.#twinCalls = [call];
      break;
    }
    return this;
  }

  /** The same file in another engine. It follows the edits. @param {Engine} engine */
  async copyTo(engine) {
    const copy = new Session(engine, this.entry, this.signal);
    copy.#twinCalls = this.#twinCalls;
    return Object.assign(copy, { layout: this.layout, twin: this.twin, entries: this.entries });
  }

  /**
   * A record's fields or some of a list's items.
   * @param {string} path
   * @returns {Promise<Field[]>}
   */
  async members(path, first = 0, count = 1000) {
    /** @type {Field[]} */
    const fields = await this.call("members", path, first, count);
    const short = fields.filter(({ type, size }) => type === "list" && size && size <= SHORT_LIST);
    const lists = await this.run(short.map((list) => ["members", list.path, 0, SHORT_LIST]));
    short.forEach((list, i) => {
      const values = lists[i].map((item) => item.value);
      if (values.every((value) => typeof value === "number")) list.numbers = values;
    });
    return fields;
  }

  /** @param {string} path @returns {Promise<Field>} with the library's spelling of the path */
  async field(path) {
    return (await this.call("field", path))[0];
  }

  /** podfmt_info's JSON, annotated. */
  async info() {
    const parts = await this.call("info");
    return JSON.parse(parts.map(({ part }) => new TextDecoder().decode(part)).join(""));
  }

  /** From the file as it was opened; the first thousand. @returns {Promise<Change[]>} */
  async changes() {
    return this.draft.isEdited ? this.call("changes", this.entry.path, this.draft.original) : [];
  }

  /** @returns {Promise<Warning[]>} */
  warnings() {
    return this.call("warnings");
  }

  /** @returns {Promise<Picture[]>} */
  pictures() {
    return this.call("pictures");
  }

  /** @param {Picture} picture */
  async picture({ path, width, height }) {
    if (!width || !height) throw new Error("this picture has no pixels");
    const [record] = await this.call("picture", path);
    return { image: toImage(record), palette: new Uint8Array(record.palette) };
  }

  /** @returns {Promise<Sound[]>} */
  sounds() {
    return this.call("sounds");
  }

  /** @param {Sound} sound */
  async samples({ path }) {
    return new Int16Array((await this.call("sound", path))[0].pcm);
  }

  /** A long string comes in pieces.
   * @returns {Promise<{ offset: number, length: number, text: string }[]>} */
  strings() {
    return this.call("strings");
  }
}
