// Taking a view away: as a picture, a link or a command.

import * as address from "./address.js";
import { el, painted } from "./dom.js";
import { draftOf } from "./draft.js";
import { baseName, withoutExtension } from "./names.js";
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
 * @type {(entry: Entry, path: string) => string} */
function commandName(entry, path) {
  const root = entry.local ? (entry.path.match(/^[^/]*\//)?.[0] ?? "") : "";
  return (path.startsWith(root) ? path.slice(root.length) : path).replace(/^-/, "./-");
}

/** @param {Entry} entry */
function whereToRun({ path, local }) {
  if (!local) return "the folder that is served";
  return path.includes("/") ? `the folder ${path.split("/")[0]}` : `the folder of ${path}`;
}

/** @type {(entry: Entry, options: Options) => void} "under" names the file to lay this one over */
export function copyCommand(entry, options) {
  const under = options.find(([option]) => option === "under")?.[1];
  const [name, own] = [under ?? entry.path, entry.path].map((path) => commandName(entry, path));
  const flags = options.flatMap(([option, value]) => {
    if (option === "under" || value === "") return [];
    if (option === "reverse") return ["0", "no"].includes(value) ? [] : ["--reverse"];
    return [`--${option}`, ["with", "skin"].includes(option) ? commandName(entry, value) : value];
  });
  const words = [name, `${stem(entry)}.png`, ...(under ? ["--with", own] : []), ...flags];
  const shell = isWindows() && ONLY_FOR_POWERSHELL.test(words.join(" ")) ? " with PowerShell" : "";
  const first = draftOf(entry).isEdited ? "Save the file, and run" : "Run";
  const command = ["pod-viewer", "render", ...words].map(quoted).join(" ");
  copy(command, `Command copied. ${first} it${shell} in ${whereToRun(entry)}.`);
}

/** @param {Entry} entry */
export function copyLink(entry) {
  copy(address.link(), entry.local ? "Link copied. It will ask for this file." : "Link copied");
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
  const png = new Blob(
    parts.map((record) => record.part),
    { type: "image/png" },
  );
  const words = [stem(session.entry), ...(part.match(/\w+/g) ?? [])];
  const href = URL.createObjectURL(png);
  el("a", { href, download: `${words.join("-")}.png` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
