// The pictures among all that was dropped or chosen. A car takes its skin and textures from them.

/** @import { LocalFile } from "./sources.js" */

const PICTURE = /\.(dds|png|jpe?g|tga|bmp)$/i;

/** By their paths. Each change makes a new map. @type {Map<string, Blob>} */
let pictures = new Map();
const changes = new EventTarget();

export const wardrobe = () => pictures;

/** Keeps the pictures among these, unread, and gives their paths. @param {LocalFile[]} files */
export function keepPictures(files) {
  const found = files.filter(({ path }) => PICTURE.test(path));
  if (found.length === 0) return [];
  pictures = new Map(pictures);
  for (const { path, file } of found) pictures.set(path, file);
  changes.dispatchEvent(new Event("change"));
  return found.map(({ path }) => path);
}

/** @type {(listener: () => void, signal: AbortSignal) => void} */
export const onNewPictures = (listener, signal) =>
  changes.addEventListener("change", listener, { signal });
