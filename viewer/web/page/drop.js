// Files and folders that are dropped on the page, or chosen in a dialog.

import { button, el } from "./dom.js";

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

/** @type {(entry: FileSystemDirectoryEntry, scan: Scan) => Promise<LocalFile[]>} */
async function filesInFolder(folder, scan) {
  const reader = folder.createReader();
  const found = [];
  while (!scan.signal.aborted) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) break;
    found.push(...(await Promise.all(batch.map((entry) => filesUnder(entry, scan)))));
  }
  return found.flat();
}

/** @type {(entry: FileSystemEntry, scan: Scan) => Promise<LocalFile[]>} */
async function filesUnder(entry, scan) {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isDirectory)
      return await filesInFolder(/** @type {FileSystemDirectoryEntry} */ (entry), scan);
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    scan.tell(++scan.found);
    return [{ path, file }];
  } catch {
    scan.unreadable.push({ path, cause: "the browser cannot read it" });
    return [];
  }
}

/** @type {(item: DataTransferItem, scan: Scan) => Promise<LocalFile[]> | LocalFile[]} */
function filesOf(item, scan) {
  const entry = item.webkitGetAsEntry();
  if (entry?.isDirectory) return filesUnder(entry, scan);
  const file = item.getAsFile();
  return file ? [{ path: file.name, file }] : [];
}

/** To be called while the event is handled. @param {DragEvent} event */
export async function droppedFiles({ dataTransfer }, scan = new Scan()) {
  const items = [...(dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
  return (await Promise.all(items.map((item) => filesOf(item, scan)))).flat();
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
 * A button that opens the dialog.
 * @param {"folder" | "files"} what
 * @param {Receiver} receive
 */
export function chooser(what, receive, className = "") {
  const input = el("input", { type: "file", multiple: true, hidden: true });
  input.webkitdirectory = what === "folder";
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    const named = files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
    receive(Promise.resolve(named), new Scan());
  });
  const label = what === "folder" ? "Choose a folder" : "Choose files";
  const icon = what === "folder" ? "folder" : "file";
  return el(
    "span",
    {},
    button({ label, icon, className }, () => input.click()),
    input,
  );
}
