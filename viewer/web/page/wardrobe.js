// The pictures among all that was dropped or chosen. A car takes its skin and textures from them.

import { isPicture } from "./editing/files.js";
import { baseName, withoutExtension } from "./names.js";

/** @import { LocalFile } from "./sources.js" */

/** By their paths. Each change makes a new map. @type {Map<string, Blob>} */
let pictures = new Map();
/** @type {WeakSet<Blob>} */
const seen = new WeakSet();
const changes = new EventTarget();

export const wardrobe = () => pictures;

/** The name by which a car would ask for it. @param {string} path */
export const textureName = (path) => withoutExtension(baseName(path)).toLowerCase();

/** Keeps the new pictures among these, unread and in place of earlier ones of their names.
 * Gives their paths. @param {LocalFile[]} files */
export function keepPictures(files) {
  const found = files.filter((each) => isPicture(each) && !seen.has(each.file));
  if (found.length === 0) return [];
  const names = new Set(found.map(({ path }) => textureName(path)));
  pictures = new Map([...pictures].filter(([path]) => !names.has(textureName(path))));
  for (const { path, file } of found) {
    pictures.set(path, file);
    seen.add(file);
  }
  changes.dispatchEvent(new Event("change"));
  return found.map(({ path }) => path);
}

/** @type {(listener: () => void, signal: AbortSignal) => void} */
export const onNewPictures = (listener, signal) =>
  changes.addEventListener("change", listener, { signal });
