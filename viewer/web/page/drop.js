// Files and folders that are dropped on the page, or chosen in a dialog.

import { button, el } from "./dom.js";

/** @import { IconName } from "./icons.js" */
/** @import { LocalFile, Stranger } from "./sources.js" */

/** @typedef {(files: Promise<LocalFile[]>, scan: Scan) => void} Receiver */

/** The reading of one drop or choice, which can be followed and cancelled. */
export class Scan extends AbortController {
  found = 0;
  /** @type {Stranger[]} */
  unreadable = [];
  /** Without a total while files are still being found.
   * @type {(done: number, total?: number) => void} */
  tell = () => {};
}

/** A file, or a folder with what is in it.
 * @typedef {{ name: string, open: () => Promise<File | Item[]> }} Item */

/** @param {FileSystemDirectoryEntry} folder */
async function entriesIn(folder) {
  const reader = folder.createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    found.push(...batch);
  }
}

/** @type {(entry: FileSystemEntry) => Item} */
const ofEntry = (entry) => ({
  name: entry.name,
  open: async () =>
    entry.isDirectory
      ? (await entriesIn(/** @type {FileSystemDirectoryEntry} */ (entry))).map(ofEntry)
      : new Promise((resolve, reject) =>
          /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
        ),
});

/** @type {(handle: FileSystemHandle) => Promise<File | Item[]>} */
async function openHandle(handle) {
  if (handle instanceof FileSystemFileHandle) return handle.getFile();
  const items = [];
  for await (const one of /** @type {FileSystemDirectoryHandle} */ (handle).values())
    items.push({ name: one.name, open: () => openHandle(one) });
  return items;
}

/**
 * From file://, Chromium reads a dropped folder only through its handle. It gives none for the
 * system's folders, where a game may lie, so any other page keeps to entries.
 * @param {DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle> }} dropped
 * @returns {Item | Item[]}
 */
function itemOf(dropped) {
  const entry = dropped.webkitGetAsEntry();
  if (entry?.isDirectory) {
    const handle = location.protocol === "file:" && dropped.getAsFileSystemHandle?.();
    return handle ? { name: entry.name, open: () => handle.then(openHandle) } : ofEntry(entry);
  }
  const file = dropped.getAsFile();
  return file ? { name: file.name, open: async () => file } : [];
}

/** @type {(items: Item[], folder: string, scan: Scan) => Promise<LocalFile[]>} */
async function filesOf(items, folder, scan) {
  /** @param {Item} item */
  async function filesUnder({ name, open }) {
    const path = folder + name;
    const content = await open().catch(() => {
      const cause = `the browser cannot read it${folder ? "" : " from a drop; try Choose a folder"}`;
      scan.unreadable.push({ path, cause });
      return [];
    });
    if (Array.isArray(content)) return filesOf(content, `${path}/`, scan);
    scan.tell(++scan.found);
    return [{ path, file: content }];
  }
  return scan.signal.aborted ? [] : (await Promise.all(items.map(filesUnder))).flat();
}

/** To be called while the event is handled. @param {DragEvent} event */
export function droppedFiles({ dataTransfer }, scan = new Scan()) {
  const items = [...(dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
  return filesOf(items.flatMap(itemOf), "", scan);
}

/** Takes the drops that no element has. @param {Receiver} receive */
export function acceptDrops(receive) {
  /** @param {boolean} on */
  const highlight = (on) => document.body.classList.toggle("dropping", on);
  /** @param {DragEvent} event */
  const isOurs = (event) => !event.defaultPrevented && event.dataTransfer?.types.includes("Files");
  window.addEventListener("dragover", (event) => {
    highlight(Boolean(isOurs(event)));
    if (isOurs(event)) event.preventDefault();
  });
  window.addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));
  window.addEventListener("drop", (event) => {
    highlight(false);
    if (!isOurs(event)) return;
    event.preventDefault();
    const scan = new Scan();
    receive(droppedFiles(event, scan), scan);
  });
}

/**
 * A button that opens the browser's dialog.
 * @param {{ label: string, icon?: IconName, className?: string, folder?: boolean, many?: boolean }} look
 * @param {(files: LocalFile[]) => unknown} take
 */
export function picker(look, take) {
  const input = el("input", { type: "file", multiple: look.many, hidden: true });
  input.webkitdirectory = Boolean(look.folder);
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0)
      take(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
  });
  return el(
    "span",
    { class: "picker" },
    button(look, () => input.click()),
    input,
  );
}

/** The same for files that join the list.
 * @type {(what: "folder" | "files", receive: Receiver, className?: string) => HTMLElement} */
export function chooser(what, receive, className) {
  const folder = what === "folder";
  const label = folder ? "Choose a folder" : "Choose files";
  return picker(
    { label, icon: folder ? "folder" : "file", className, folder, many: true },
    (files) => receive(Promise.resolve(files), new Scan()),
  );
}
