// Shows what the address asks for: the welcome, the gallery, or a file beside the list.

import { absentFile, askFor, unreachable, whyNoFile } from "./absent.js";
import * as address from "./address.js";
import { hrefOfEntry } from "./card.js";
import { el, fill, messageOf } from "./dom.js";
import { acceptDrops, chooser } from "./drop.js";
import { newButtons, startEditing, takeFiles } from "./editing/editing.js";
import { unpacked } from "./editing/zip.js";
import { FileView } from "./file-view.js";
import { counted } from "./format.js";
import { Library } from "./library.js";
import { answering, baseName, lookUp, provenance, splitName } from "./names.js";
import { closeReport, notesElement, showProgress, showReport } from "./notes.js";
import { listServer } from "./server.js";
import * as shelf from "./shelf.js";
import { sortOut } from "./sources.js";
import { toast, toastElement } from "./toast.js";
import { welcome } from "./welcome.js";

/** @import { Receiver } from "./drop.js" */
/** @import { Entry } from "./sources.js" */

const { entries } = shelf;
const main = el("main");
const library = new Library(newButtons(), [
  chooser("folder", receive, "bare"),
  chooser("files", receive, "bare"),
]);

/** `files` is undefined while it is asked, and null if there is no listing.
 * @type {{ data?: string | null, attempt: number, files?: Entry[] | null, failure?: unknown }} */
let server = { attempt: 0 };
/** @type {FileView | undefined} */
let view;

/** @param {string | null} data */
async function connect(data, attempt = 1) {
  /** @type {typeof server} */
  const asked = { data, attempt };
  server = asked;
  shelf.setServed([]);
  asked.files = await listServer(data, attempt).catch((error) => {
    asked.failure = error;
    return null;
  });
  if (server === asked) shelf.setServed(asked.files ?? []);
}

/** Opens the one file that has come, or shows all. @param {Entry[]} fresh */
function present(fresh) {
  library.clearFilter();
  // The view is kept if it has waited for this file, or shows another copy of it.
  const asked = answering(address.get("file") ?? "", fresh);
  if (asked.length === 1 && (fresh.length === 1 || !view || view.entry === asked[0])) {
    closeView();
    address.go({ file: asked[0].name });
  } else address.visit(fresh.length === 1 ? hrefOfEntry(fresh[0]) : address.hrefOfFile(null));
}

/** @type {Receiver} */
async function receive(coming, scan) {
  closeReport();
  const done = showProgress(scan);
  try {
    const files = await unpacked(await coming);
    scan.signal.throwIfAborted();
    const { entries: found, strangers } = await sortOut(files, "dropped", scan);
    scan.signal.throwIfAborted();
    done();
    if (takeFiles(files, found.length > 0, view)) return;
    if (found.length > 0) present(await shelf.add(found));
    const leftOut = [...scan.unreadable, ...strangers];
    if (leftOut.length > 0 || found.length === 0) showReport(found.length, leftOut);
    else if (found.length > 1) toast(`Found ${counted(found.length, "file")}`);
  } catch (error) {
    done();
    if (!scan.signal.aborted) toast(messageOf(error), 8000);
  }
}

/** Lists a file for the editing screens, and opens one that they have made.
 * @type {(file: File, origin: "made" | "dropped") => Promise<Entry | undefined>} */
async function list(file, origin) {
  const found = await shelf.add((await sortOut([{ path: file.name, file }], origin)).entries);
  if (origin === "made") present(found);
  return found[0];
}

function closeView() {
  view?.close();
  view = undefined;
}

const waiting = () => el("p", { class: "wait" }, "Finding files…");

function serverFailure() {
  const { failure, data = null, attempt } = server;
  return Boolean(failure) && unreachable(failure, () => connect(data, attempt + 1));
}

/** @param {string} name */
function showWelcome(name) {
  if (server.files === undefined) return fill(main, waiting());
  const remark =
    serverFailure() ||
    (name && askFor(name)) ||
    (server.files ? "The served folder holds no file of either game." : false);
  fill(main, welcome(receive, newButtons(), remark));
}

/** @type {(name: string, found: Entry[]) => void} */
function showAbsent(name, found) {
  const fromServer =
    !splitName(name).origin && (server.files === undefined ? waiting() : serverFailure());
  fill(main, absentFile(name, fromServer || whyNoFile(name, found, receive)));
}

/** @param {string} name */
function find(name) {
  if (splitName(name).origin) return lookUp(name, entries);
  // Until the server has answered, a dropped file must not pass for one of its own.
  return name && server.files !== undefined && !server.failure ? lookUp(name, entries) : [];
}

/** @param {boolean} moving the camera is, so a coarse picture will do */
function show(moving) {
  if (address.get("data") !== server.data) return void connect(address.get("data"));
  if (moving && view) return view.show(true);
  const name = address.get("file") ?? "";
  const found = find(name);
  const entry = found.length === 1 ? found[0] : undefined;
  if (entry?.local && entry.name !== name) address.reword({ file: entry.name });
  if (entry && entry === view?.entry) return view.show(false);
  closeView();
  const title = entry ? [baseName(entry.path), provenance(entry)] : [];
  document.title = [...title, "pod-viewer"].filter(Boolean).join(" · ");
  document.body.dataset.page = entries.length === 0 ? "welcome" : name ? "file" : "gallery";
  if (entry) view = new FileView(main, entry, entries);
  else if (
    splitName(name).origin === "sample" &&
    !entries.some(({ origin }) => origin === "sample")
  )
    fill(main, waiting());
  else if (entries.length === 0) showWelcome(name);
  else if (name) showAbsent(name, found);
  else fill(main);
  library.mark(entry);
}

/** Follows a step of the user's, after which word of the last drop is stale.
 * @param {boolean} moving */
function follow(moving) {
  const name = address.get("file") ?? "";
  if (name !== view?.entry.name && !moving) closeReport();
  if (splitName(name).origin === "sample" && lookUp(name, entries).length === 0)
    shelf.addSamples().catch((error) => toast(messageOf(error), 8000));
  show(moving);
}

fill(document.body, library.element, main, notesElement, toastElement);
acceptDrops(receive);
startEditing({ entries, list });
shelf.follow(() => {
  library.update();
  show(false);
});
address.follow(follow);
follow(false);
