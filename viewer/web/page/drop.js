// Files and folders that are dropped on the page, or chosen in a dialog.

import { button, el } from "./dom.js";

/** @import { LocalFile } from "./sources.js" */

/** @typedef {(files: Promise<LocalFile[]>) => void} Receiver */

/** What cannot be read is left out. @type {(entry: FileSystemEntry) => Promise<LocalFile[]>} */
async function filesUnder(entry) {
  if (entry.isFile) {
    const path = entry.fullPath.slice(1);
    return new Promise((resolve) => {
      /** @type {FileSystemFileEntry} */ (entry).file(
        (file) => resolve([{ path, file }]),
        () => resolve([]),
      );
    });
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

/** @param {DataTransferItem} item */
function filesOf(item) {
  const entry = item.webkitGetAsEntry();
  if (entry?.isDirectory) return filesUnder(entry);
  const file = item.getAsFile();
  return file ? [{ path: file.name, file }] : [];
}

/** To be called while the event is handled. @type {(event: DragEvent) => Promise<LocalFile[]>} */
export async function droppedFiles({ dataTransfer }) {
  const items = [...(dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
  return (await Promise.all(items.map(filesOf))).flat();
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
    receive(droppedFiles(event));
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
    receive(Promise.resolve(named));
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
