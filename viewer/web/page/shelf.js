// The files on the list. None ever takes the place of another: each keeps its name and its edits.

import { draftOf } from "./draft.js";
import { nameOf, sampleEntries } from "./sources.js";

/** @import { Entry } from "./sources.js" */

/** Changed in place, so whoever holds it sees later files too. @type {Entry[]} */
export const entries = [];

/** The last number given to each name. One that was taken off is not given again, since Back may
 * still lead to it. @type {Map<string, number>} */
const copies = new Map();
let listener = () => {};

/** @param {() => void} onChange */
export function follow(onChange) {
  listener = onChange;
}

/** @param {Entry[]} next */
function become(next) {
  entries.length = 0;
  for (const entry of next) entries.push(entry);
  listener();
}

/** @param {Entry[]} served */
export function setServed(served) {
  become([...served, ...entries.filter(({ origin }) => origin !== "served")]);
}

/** A folder is not read whole to find this out.
 * @type {(old: Entry, fresh: Entry) => Promise<boolean>} */
async function isSameFile(old, fresh) {
  if (old.origin === "sample") return true;
  if (old.origin === "made" || old.size !== fresh.size || draftOf(old).isEdited) return false;
  if (old.root) return old.file?.lastModified === fresh.file?.lastModified;
  const bytesOf = async (/** @type {Entry} */ { read }) =>
    new Uint8Array(await (await read()).arrayBuffer());
  return Promise.all([bytesOf(old), bytesOf(fresh)]).then(
    ([a, b]) => a.every((byte, i) => byte === b[i]),
    () => false,
  );
}

/** @type {(entry: Entry, namesakes: Entry[]) => Promise<Entry>} */
async function placeOf(entry, namesakes) {
  for (const old of namesakes)
    if (await isSameFile(old, entry)) return Object.assign(old, { beside: entry.beside });
  if (entry.origin === "sample") return entry;
  entry.copy = (copies.get(entry.name) ?? 0) + 1;
  copies.set(entry.name, entry.copy);
  entry.name = nameOf(entry.origin, entry.copy, entry.path);
  return entry;
}

/** @type {(fresh: Entry[]) => Promise<Entry[]>} */
async function addNow(fresh) {
  const firstName = (/** @type {Entry} */ { origin, path }) => nameOf(origin, 1, path);
  const known = Map.groupBy(entries, firstName);
  const listed = [];
  for (const entry of fresh) listed.push(await placeOf(entry, known.get(firstName(entry)) ?? []));
  become([...new Set([...entries, ...listed])]);
  return [...new Set(listed)];
}

/** @type {Promise<Entry[]>} */
let adding = Promise.resolve([]);

/**
 * Lists those that are not there yet, once any earlier call is done.
 * @param {Entry[]} fresh
 * @returns {Promise<Entry[]>} each as the list has it
 */
export function add(fresh) {
  adding = adding.then(() => addNow(fresh));
  return adding;
}

export const addSamples = async () => add(await sampleEntries());

/** Asks first if edits would be lost. @type {(leaving: Entry[]) => boolean} whether they are off */
export function takeOff(leaving) {
  const unsaved = leaving.filter((entry) => draftOf(entry).isUnsaved);
  const names = unsaved.map(({ path }) => path).join(", ");
  if (names && !confirm(`Take off the list, and lose what is not saved of ${names}?`)) return false;
  for (const entry of unsaved) draftOf(entry).mark(false);
  const gone = new Set(leaving);
  become(entries.filter((entry) => !gone.has(entry)));
  return true;
}
