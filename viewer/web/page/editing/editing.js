// Where the page meets its editing: the buttons, the keys, and what becomes of a drop.

import { button, el, fill } from "../dom.js";
import { hasUnsavedEdits, onEdits } from "../draft.js";
import { about, learnKinds } from "../kinds.js";
import { baseName } from "../names.js";
import { toast } from "../toast.js";
import { openConvert } from "./convert.js";
import { Dialog } from "./dialog.js";
import { download, isManifest, isModel, isPicture, isSound } from "./files.js";
import { openImport } from "./import.js";
import { openNew } from "./new.js";
import { inTurn, workshop } from "./workshop.js";
import { openAdd, openExport } from "./zips.js";

/** @import { Session } from "../session.js" */
/** @import { LocalFile } from "../sources.js" */
/** @import { Panel } from "../tabs.js" */
/** @import { Host } from "./making.js" */

/** @type {Host} */
let host;

/** @param {Host} list */
export function startEditing(list) {
  host = list;
  window.addEventListener("beforeunload", (event) => hasUnsavedEdits() && event.preventDefault());
}

/** The welcome screen has them before any file is listed. */
export const newButtons = () =>
  /** @type {const} */ (["car", "track"]).map((what) =>
    button({ label: `New ${what}`, icon: what }, async () => {
      await learnKinds(workshop);
      openNew(host, what);
    }),
  );

/** @type {(files: LocalFile[], session?: Session) => void} */
function askAboutModel(files, session) {
  const dialog = new Dialog(
    `What is ${files.find(isModel)?.file.name}?`,
    "A model can become a file of its own, or go back into the file that it was exported from.",
  );
  const canTake = session && about(session.layout.kind).takesModels;
  const ways = [
    canTake &&
      button(
        { label: `The changed model of ${baseName(session.entry.path)}`, icon: "import" },
        () => openImport(host, session, files),
      ),
    button({ label: "A new car", icon: "car" }, () => openNew(host, "car", files)),
    button({ label: "A new track", icon: "track" }, () => openNew(host, "track", files)),
  ];
  dialog.open([el("div", { class: "uses" }, ...ways)], []);
}

/**
 * Whether these are files of other programs that there is a use for.
 * @param {LocalFile[]} files
 * @param {boolean} haveGameFiles among them
 * @param {{ session?: Session, panel?: Panel }} [view] of the open file
 */
export function takeFiles(files, haveGameFiles, { session, panel } = {}) {
  const isPart = (/** @type {LocalFile} */ one) =>
    isPicture(one) || isSound(one) || /^text\.txt$/i.test(one.path);
  const isExport = files.some(
    (one) => isManifest(one) && (!haveGameFiles || one.path.split("/").length <= 2),
  );
  if (isExport) openImport(host, session, files);
  else if (haveGameFiles) return false;
  else if (files.some(isModel)) askAboutModel(files, session);
  else if (panel?.take?.(files)) return true;
  else if (session && files.some(isPart)) openImport(host, session, files);
  else return false;
  return true;
}

/** @param {Session} session */
export function taskButtons(session) {
  const { hasVersions } = about(session.layout.kind);
  return [
    button({ label: "Export", icon: "export" }, () => openExport(host, session)),
    button({ label: "Import", icon: "import" }, () => openImport(host, session)),
    hasVersions && button({ label: "Convert", icon: "convert" }, () => openConvert(host, session)),
    hasVersions && button({ label: "Add to game", icon: "plus" }, () => openAdd(host, session)),
  ];
}

/** @param {Session} session */
function save({ draft, entry }) {
  // What is being typed counts.
  const typing = document.querySelector("[data-typed]:focus");
  typing?.dispatchEvent(new Event("change"));
  return inTurn(() => {
    download(baseName(entry.path), draft.blob);
    draft.markSaved();
    toast(`${baseName(entry.path)} is in your downloads`);
  });
}

/** Undo, Redo and Save, with their keys; and the mark of an edited file.
 * @param {Session} session */
export function historyButtons(session) {
  const { draft, signal } = session;
  const move = (/** @type {number} */ steps) => inTurn(() => draft.move(steps));
  const undo = button({ label: "Undo", icon: "undo", className: "bare" }, () => move(-1));
  const redo = button({ label: "Redo", icon: "redo", className: "bare" }, () => move(1));
  const keep = button({ label: "Save", icon: "save" }, () => save(session));
  const mark = el("span", { class: "saved-mark" });
  function refresh() {
    const { labels, isUnsaved, isEdited } = draft;
    undo.title = `Undo ${labels.undo}`;
    redo.title = `Redo ${labels.redo}`;
    // A disabled button would lose the keyboard's focus.
    undo.ariaDisabled = String(!labels.undo);
    redo.ariaDisabled = String(!labels.redo);
    keep.classList.toggle("primary", isUnsaved);
    fill(mark, isUnsaved ? "Not saved" : isEdited && "Edited");
  }
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = event.key.toLowerCase();
    const steps = { z: event.shiftKey ? 1 : -1, y: 1 }[key];
    const isTyping = document.activeElement?.matches("[data-typed], [type=search]");
    if (key === "s") save(session);
    else if (steps && !isTyping) move(steps);
    else return;
    event.preventDefault();
  }
  window.addEventListener("keydown", onKey, { signal });
  onEdits(refresh, signal);
  refresh();
  return { mark, buttons: [undo, redo, keep] };
}
