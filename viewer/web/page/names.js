// File names, by the command's rules (viewer/cli/data.c). A test holds the two together.

/** @import { Entry } from "./sources.js" */

/** @param {string} path */
export const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {string} path */
export const folderOf = (path) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));

/** @param {string} path */
export const withoutExtension = (path) => path.replace(/([^/])\.[^./]*$/, "$1");

/** @param {string} name */
const fold = (name) => name.normalize().toLowerCase().replaceAll("\\", "/");

/** The same for all versions of a car or a track in one folder; "" for any other file.
 * @param {Entry} entry */
const family = (entry) => entry.family && `${fold(folderOf(entry.path))}/${entry.family}`;

/** @param {Entry} entry */
const is16Bit = ({ bits }) => bits === 16;

/** The path in a name such as "dropped:ARC.BV4", which no served file may answer to.
 * @param {string} name */
export function splitName(name) {
  const [, origin = "", path = name] = /^(dropped|sample|made)(?:-\d+)?:(.+)/s.exec(name) ?? [];
  return { origin, path };
}

/** In a word or two; "" for a served file. @param {Entry} entry */
export function provenance({ origin, copy }) {
  const word = { served: "", dropped: "dropped", sample: "sample", made: "made here" }[origin];
  return copy > 1 ? `${word} (${copy})` : word;
}

/**
 * The file that NAME means; or none, or all the candidates of a tie. Without an origin in it, the
 * served files come first.
 * @param {string} name
 * @param {Entry[]} entries
 */
export function lookUp(name, entries) {
  if (splitName(name).origin) return entries.filter((entry) => entry.name === name);
  const { served = [], dropped = [] } = Object.groupBy(entries, ({ origin }) => origin);
  const found = byPath(name, served);
  return found.length > 0 ? found : byPath(name, dropped);
}

/**
 * Which of the files that were just dropped a link asks for. A folder does not stand in for a file
 * that was dropped alone: that was likely an edited copy of the one in the folder.
 * @param {string} name
 * @param {Entry[]} fresh
 */
export function answering(name, fresh) {
  const { origin, path } = splitName(name);
  if (!origin) return byPath(name, fresh);
  const exact = fresh.filter((entry) => entry.path === path);
  return exact.length > 0 ? exact : fresh.filter((entry) => entry.path === baseName(path));
}

/** @type {(name: string, entries: Entry[]) => Entry[]} */
export function byPath(name, entries) {
  const wanted = fold(name).replace(/^(\.\/)+/, "");
  /** @type {((path: string) => boolean)[]} */
  const bestFirst = [
    (path) => path === name,
    (path) => fold(path) === wanted,
    (path) => fold(path).endsWith(`/${wanted}`),
    (path) => fold(`/${withoutExtension(path)}`).endsWith(`/${wanted}`),
  ];
  const matches = bestFirst.map((test) => entries.filter(({ path }) => test(path)));
  const best = matches.find((found) => found.length > 0) ?? [];
  const versions = best.every((entry) => family(entry) && family(entry) === family(best[0]));
  const deep = best.filter(is16Bit);
  return versions && deep.length === 1 ? deep : best;
}
