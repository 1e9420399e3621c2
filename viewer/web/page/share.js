// Taking a view away: as a picture, a link or a command.

import * as address from "./address.js";
import { painted } from "./dom.js";
import { draftOf } from "./draft.js";
import { download } from "./editing/files.js";
import { baseName, splitName, withoutExtension } from "./names.js";
import { copy } from "./toast.js";

/** @import { Options, Session } from "./session.js" */
/** @import { Entry } from "./sources.js" */

const isWindows = () => navigator.userAgent.includes("Windows");
// What Windows' cmd and PowerShell do not both keep as it is between double quotes.
const ONLY_FOR_POWERSHELL = /["$`\u201c-\u201e]|%.*%/;

/** For the shells of this system. PowerShell would take a comma for a list. @param {string} word */
function quoted(word) {
  if (/^[\w./:=+-]+$/.test(word) && !/^-.*[.:]/.test(word)) return word;
  if (isWindows()) return `"${word.replace(/[$`\u201c-\u201e]/g, "`$&").replaceAll('"', '""')}"`;
  if (!/["$`\\!\p{Cc}]/u.test(word)) return `"${word}"`;
  return `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {Entry} entry */
const stem = ({ path }) => withoutExtension(baseName(path)).replace(/^-+/, "");

/** A dropped folder is the data folder, so its own name is no part of a NAME.
 * @type {(entry: Entry, name: string) => string} */
function commandName({ root }, name) {
  const { path } = splitName(name);
  return (root && path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path).replace(
    /^-/,
    "./-",
  );
}

/** @param {Entry} entry */
const isOnDisk = (entry) =>
  ["served", "dropped"].includes(entry.origin) && !draftOf(entry).isEdited;

/** @type {(entry: Entry, shell: string) => string} */
function howToRun(entry, shell) {
  if (!isOnDisk(entry)) return `Save the file first, and run it${shell} in that folder.`;
  if (entry.origin === "served") return `Run it${shell} in the folder that is served.`;
  return `Run it${shell} in the folder ${entry.root || `of ${entry.path}`}.`;
}

/** @type {(entry: Entry, options: Options) => void} "under" names the file to lay this one over */
export function copyCommand(entry, options) {
  const under = options.find(([option]) => option === "under")?.[1];
  const own = commandName(entry, isOnDisk(entry) ? entry.path : baseName(entry.path));
  const name = under ? commandName(entry, under) : own;
  const flags = options.flatMap(([option, value]) => {
    if (option === "under" || value === "") return [];
    if (option === "reverse") return ["0", "no"].includes(value) ? [] : ["--reverse"];
    return [`--${option}`, ["with", "skin"].includes(option) ? commandName(entry, value) : value];
  });
  const words = [name, `${stem(entry)}.png`, ...(under ? ["--with", own] : []), ...flags];
  const shell = isWindows() && ONLY_FOR_POWERSHELL.test(words.join(" ")) ? " with PowerShell" : "";
  const command = ["pod-viewer", "render", ...words].map(quoted).join(" ");
  copy(command, `Command copied. ${howToRun(entry, shell)}`);
}

/** @param {Entry} entry */
export function copyLink(entry) {
  const edits = draftOf(entry).isEdited ? ". It shows the file without your edits." : "";
  copy(address.link(), `Link copied${entry.local ? ". It will ask for this file." : edits}`);
}

/**
 * The library writes the PNG, so it is the command's to the byte.
 * @param {Session} session
 * @param {{ canvas: HTMLCanvasElement, part?: string }} picture and the part of the file in it
 */
export async function savePicture(session, { canvas, part = "" }) {
  const image = painted.get(canvas);
  if (!image) return;
  const parts = await session.call("png", new Blob([image.data]), image.width, image.height);
  const words = [stem(session.entry), ...(part.match(/\w+/g) ?? [])];
  download(`${words.join("-")}.png`, new Blob(parts.map((record) => record.part)));
}
