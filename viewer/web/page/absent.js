// Why the address leads to no file, and what to do about it.

import * as address from "./address.js";
import { hrefOfEntry } from "./card.js";
import { button, el, messageOf, notice } from "./dom.js";
import { chooser } from "./drop.js";
import { icon } from "./icons.js";
import { baseName, provenance, splitName } from "./names.js";
import { isOneFile } from "./runtime.js";
import { folderAddress, Unanswered } from "./server.js";

/** @import { Receiver } from "./drop.js" */
/** @import { Entry } from "./sources.js" */

/** @type {(failure: unknown, retry: () => void) => Element} */
export function unreachable(failure, retry) {
  const base = folderAddress(address.get("data") || ".");
  const elsewhere = base && base.origin !== location.origin && base.origin;
  const words = ["pod-viewer serve", ...(elsewhere ? [" --allow-origin ", location.origin] : [])];
  const command = el("code", {}, ...words.map((word) => el("span", {}, word)));
  const own =
    elsewhere && el("a", { href: elsewhere + address.pathOnServer(), target: "_self" }, elsewhere);
  return notice(
    "The files cannot be reached",
    `${messageOf(failure)}.`,
    ...(failure instanceof Unanswered ? ["In the game's folder, run:", command] : []),
    own && el("p", {}, "That server shows the same page itself, at ", own),
    !isOneFile && button({ label: "Try again", icon: "reset" }, retry),
  );
}

/** @param {string} name of a file that was dropped or made */
export function askFor(name) {
  const { origin, path } = splitName(name);
  if (origin === "made")
    return `This link shows ${path}, which was made in this page. If you saved it, drop it here.`;
  const what = origin && !path.includes("/") ? "that file" : "that file, or its folder";
  return `This link shows ${path}. The page keeps no copy of your files, so drop ${what}.`;
}

/** @param {Entry[]} entries */
function links(entries) {
  const items = entries.map((entry) => {
    const origin = provenance(entry);
    const link = el("a", { href: hrefOfEntry(entry) }, entry.path);
    return el("li", {}, link, origin && el("span", { class: "faint" }, ` · ${origin}`));
  });
  return el("ul", {}, ...items);
}

/**
 * For a name that means no file of the list, or several.
 * @param {string} name
 * @param {Entry[]} found
 * @param {Receiver} receive
 */
export function whyNoFile(name, found, receive) {
  if (found.length > 0) return notice(`${found.length} files have this name`, links(found));
  const { origin, path } = splitName(name);
  if (origin && origin !== "sample")
    return notice("Drop this file again", askFor(name), chooser("files", receive, "primary"));
  return notice("There is no such file", `No file of either game here is called ${path}.`);
}

/** In the place of the file's view. @type {(name: string, why: Element) => Element} */
export function absentFile(name, why) {
  const href = address.hrefOfFile(null);
  const back = el("a", { class: "back", href, "aria-label": "All files" }, icon("back"));
  const title = el("h1", {}, baseName(splitName(name).path));
  return el("article", { class: "file" }, el("header", { class: "title-bar" }, back, title), why);
}
