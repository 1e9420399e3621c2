// Finding fields by a few words, or by a path with [*].

/** @import { Field, Session } from "../session.js" */

/** @typedef {Field & { words: string }} Found with the names of the items on its path */

export const MOST_FOUND = 500;

/** @param {string} text */
const folded = (text) => text.toLowerCase().replaceAll("_", " ");

/** A field of each name, and of each item that has a name. @type {(session: Session) => Promise<Found[]>} */
export async function outline(session) {
  /** @type {Field[]} */
  const fields = await session.call("outline");
  const names = new Map(fields.map(({ path, itemName }) => [path, itemName]));
  /** @type {(path: string) => string} */
  const named = (path) =>
    path.replace(/\[\d+\]/g, (index, at) => {
      const name = names.get(path.slice(0, at + index.length));
      return name ? `[${name.replaceAll(" ", "_")}]` : index;
    });
  return fields
    .filter(({ path, itemName }) => itemName || !path.endsWith("]"))
    .map((field) => ({ ...field, words: named(field.path) }));
}

/** Those that have each word; first the labelled ones, and those whose own name has the last word.
 * @type {(fields: Found[], query: string) => Found[]} */
export function search(fields, query) {
  const words = folded(query).split(/\s+/);
  /** @param {Found} field */
  const merit = ({ words: path, label }) => {
    const own = folded(`${path.replace(/.*\./, "")} ${label}`);
    return 2 * Number(words.some((word) => own.includes(word))) + Number(label !== "");
  };
  return fields
    .filter((field) =>
      words.every((word) => folded(`${field.words} ${field.path} ${field.label}`).includes(word)),
    )
    .sort((a, b) => merit(b) - merit(a))
    .slice(0, MOST_FOUND);
}

/** The fields that a path with [*] stands for, up to one more than the most.
 * @type {(session: Session, pattern: string, found?: Found[]) => Promise<Found[]>} */
export async function expand(session, pattern, found = []) {
  const star = pattern.indexOf("[*]");
  const field = await session.field(star < 0 ? pattern : pattern.slice(0, star)).catch(() => null);
  if (field && star < 0) found.push({ ...field, words: field.path });
  for (let i = 0; field && star >= 0 && i < field.size && found.length <= MOST_FOUND; i++)
    await expand(session, pattern.replace("[*]", `[${i}]`), found);
  return found;
}
