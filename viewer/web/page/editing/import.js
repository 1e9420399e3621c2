// Import: an exported folder, or only the files of it that were changed.

import { button, el, fill } from "../dom.js";
import { about, FORMATS } from "../kinds.js";
import { baseName, folderOf, withoutExtension } from "../names.js";
import { toast } from "../toast.js";
import { pictureButton } from "../views/pictures.js";
import { isManifest, isModel, isPicture, isReadableModel } from "./files.js";
import { Making } from "./making.js";
import {
  ask,
  commit,
  exportFolder,
  importFolder,
  inTurn,
  onlyProgress,
  withPart,
} from "./workshop.js";

/** @import { Options, Session } from "../session.js" */
/** @import { LocalFile } from "../sources.js" */
/** @import { Choice } from "./dialog.js" */
/** @import { Host, Made } from "./making.js" */
/** @import { Listener } from "./workshop.js" */

/** @type {Choice[]} */
const CHOICES = [
  { name: "all-sets", label: "Change the damaged bodies too", isSwitch: true },
  { name: "rebuild", label: "Fit the shadows and collision shapes to the model", isSwitch: true },
];

/** The files beside the uppermost file.json, by their names from there. @param {LocalFile[]} files */
function exportAmong(files) {
  const depth = (/** @type {LocalFile} */ { path }) => path.split("/").length;
  const [manifest, second] = files.filter(isManifest).sort((a, b) => depth(a) - depth(b));
  if (second && depth(second) === depth(manifest))
    throw new Error("These are several exported folders. Import one at a time.");
  const root = manifest.path.slice(0, -"file.json".length);
  const inside = files.filter(({ path }) => path.startsWith(root));
  const folder = new Map(inside.map(({ path, file }) => [path.slice(root.length), file]));
  return { folder, name: baseName(folderOf(manifest.path)) };
}

/**
 * Lays files over an export, each on the one of its name. A model of another name takes the place
 * of the export's; it stays with its own files in a subfolder, where they are no strays.
 * @type {(folder: Map<string, Blob>, files: LocalFile[]) => Options}
 */
function overlay(folder, files) {
  const names = new Map([...folder.keys()].map((name) => [name.toLowerCase(), name]));
  const namesake = (/** @type {LocalFile} */ { file }) => names.get(file.name.toLowerCase());
  const others = files.filter((one) => !namesake(one));
  const models = others.filter(others.some(isReadableModel) ? isReadableModel : isModel);
  if (models.length > 1) throw new Error("These are several models. Import one at a time.");
  for (const one of files) {
    if (namesake(one) || !models[0]) folder.set(namesake(one) ?? one.file.name, one.file);
    if (models[0]) folder.set(`dropped/${one.path}`, one.file);
  }
  return models.map(({ path }) => ["model", `dropped/${path}`]);
}

class ImportDialog extends Making {
  #session;
  /** @type {LocalFile[]} */
  #files = [];
  /** The picture that a lone one replaces. */
  #target = "";
  #targets = el("div", { class: "targets" });
  #apply = button({ label: "Apply", className: "primary" }, () => this.#commit());

  /**
   * @param {Host} host
   * @param {Session} [session]
   */
  constructor(host, session) {
    super(
      host,
      session ? `Import into ${baseName(session.entry.path)}` : "Import",
      "Takes your changes back from other programs, and lists them before it applies them.",
    );
    this.#session = session;
    const inbox = this.inbox(
      "Drop an exported folder or zip here, or just the model, pictures or sounds that you changed.",
      (files) => this.take(files),
    );
    const fields = CHOICES.map((choice) => this.field(choice));
    this.#offerChoices();
    this.onResult = () => this.#showButtons();
    const parts = [inbox, this.#targets, this.preview, this.report.element, ...fields];
    this.open([el("div", { class: "result" }, ...parts)], [this.editFirst, this.save, this.#apply]);
    this.#showButtons();
  }

  /** They are about a model, so they wait for one. */
  #offerChoices() {
    const kind = about((this.#files.some(isModel) && this.#session?.layout.kind) || "unknown");
    this.reveal("all-sets", kind.hasBodySets);
    this.reveal("rebuild", kind.drawn === "car");
  }

  onChoice() {
    if (this.#files.length > 0) this.remake((hear) => this.#import(hear));
  }

  /** What is of another kind or version than the open file becomes a file of its own. */
  #showButtons() {
    const [own, made] = [this.#session?.layout, this.made?.layout];
    const isOwn =
      Boolean(own) && (!made || (made.kind === own?.kind && made.version === own.version));
    this.editFirst.hidden = this.save.hidden = isOwn;
    this.#apply.hidden = !isOwn;
    this.#apply.disabled = !made;
    if (made) this.#apply.focus();
  }

  /** @param {LocalFile[]} files */
  take(files) {
    this.#files = files;
    this.#target = "";
    fill(this.#targets);
    this.#offerChoices();
    this.onChoice();
  }

  /** @type {(hear: Listener) => Promise<Made>} */
  async #import(hear) {
    const session = this.#session;
    const made = this.#files.some(isManifest)
      ? await this.#importWhole(hear)
      : session && (await this.#importParts(session, hear));
    if (!made)
      throw new Error(
        "There is no file.json among these. To import single files, open the game file first.",
      );
    if (!this.report.said.some((text) => text.startsWith("applied ")))
      hear({ level: "note", text: "Nothing in it was changed since the export.", done: 1 });
    return { file: made, twinCalls: session?.opening().slice(1) };
  }

  /** @param {Listener} hear */
  async #importWhole(hear) {
    const { folder, name } = exportAmong(this.#files);
    const blob = await importFolder(folder, this.chosen(CHOICES), hear);
    const [made] = await ask([["open", "", blob, 1]]);
    const format = FORMATS.find(
      ({ kind, version }) => kind === made.kind && version === made.version,
    );
    return new File([blob], (withoutExtension(name) || "IMPORTED") + (format?.extension ?? ""));
  }

  /** @type {(session: Session, hear: Listener) => Promise<File>} */
  async #importParts(session, hear) {
    const [first, name] = [this.#files[0], baseName(session.entry.path)];
    if (this.#target)
      return new File([await withPart(session, this.#target, first.file, hear)], name);
    const folder = await exportFolder(session, [], onlyProgress(hear));
    const count = folder.size;
    const choices = [...overlay(folder, this.#files), ...this.chosen(CHOICES)];
    const isStray = this.#files.length === 1 && isPicture(first) && folder.size > count;
    const pictures = isStray ? await session.pictures() : [];
    if (pictures.length === 0) return new File([await importFolder(folder, choices, hear)], name);
    this.#offerTargets(session, pictures);
    return this.#importParts(session, hear);
  }

  /** @type {(session: Session, pictures: import("../session.js").Picture[]) => void} */
  #offerTargets(session, pictures) {
    this.#target = pictures[0].path;
    const mark = () => {
      for (const [i, tile] of tiles.entries())
        tile.setAttribute("aria-pressed", String(pictures[i].path === this.#target));
    };
    const tiles = pictures.map((picture) =>
      pictureButton(session, picture, () => {
        this.#target = picture.path;
        mark();
        this.onChoice();
      }),
    );
    mark();
    if (tiles.length > 1)
      fill(
        this.#targets,
        el("p", {}, "Which picture does it replace?"),
        el("div", { class: "pages" }, ...tiles),
      );
  }

  async #commit() {
    const [session, made] = [this.#session, this.made];
    if (!session || !made) return;
    this.close();
    const changed = await inTurn(() => commit(session, "Import", made.file));
    toast(changed ? "Imported. Save the file to keep it." : "Nothing changed");
  }
}

/** @type {(host: Host, session?: Session, files?: LocalFile[]) => void} */
export function openImport(host, session, files) {
  const dialog = new ImportDialog(host, session);
  if (files) dialog.take(files);
}
