// Which files the text in the filter means.

import { about } from "./kinds.js";
import { baseName, byPath, provenance, withoutExtension } from "./names.js";

/** @import { Entry } from "./sources.js" */

/** Without capitals and accents, however those are encoded. @param {string} text */
const plain = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("\\", "/");

/** As in a shell, from the start of a name or a folder to the end of the path.
 * @param {string} word */
function wildcard(word) {
  const pieces = word
    .split("*")
    .map((piece) => piece.replace(/\W/g, "\\$&").replaceAll("\\?", "."));
  const last = pieces.pop();
  // Each piece but the last is taken where it first fits, so many stars cost no more than one.
  const rest = pieces.map((piece, i) => `(?=(${i ? ".*?" : ""}${piece}))(?:\\${i + 1})`);
  return new RegExp(`(?:^|/)${rest.join("")}${rest.length > 0 ? ".*" : ""}${last}$`);
}

/** @type {(word: string) => (path: string, entry: Entry) => boolean} */
function testOf(word) {
  if (/[*?]/.test(word)) {
    const pattern = wildcard(word);
    return (path) => pattern.test(path);
  }
  return (path, entry) => {
    const { name, group } = about(entry.kind);
    const text = `${path} ${entry.kind} ${name} ${provenance(entry)}`.toLowerCase();
    return text.includes(word) || group.toLowerCase().split(" ").includes(word);
  };
}

/**
 * The files that have all the words in their path, kind or origin; and of those, the ones whose
 * very name was typed. A longer path, as a file manager copies it, finds its file too.
 * @param {string} typed
 * @param {Entry[]} entries
 */
export function search(typed, entries) {
  const query = plain(typed).replaceAll('"', "").trim().replace(/^\.\//, "");
  const tests = query.split(/\s+/).map(testOf);
  const found = entries.filter((entry) => {
    const path = plain(entry.path);
    return tests.every((test) => test(path, entry)) || query.endsWith(`/${path}`);
  });
  const exact = found.filter(({ path }) =>
    [baseName(path), withoutExtension(baseName(path))].some((name) => plain(name) === query),
  );
  // Among a car's versions, the one that the command would take.
  return { found, exact: [...new Set([...byPath(typed.trim(), exact), ...exact])] };
}
