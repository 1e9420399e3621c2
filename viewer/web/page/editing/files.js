// Files on their way in and out of an editing screen.

import { el } from "../dom.js";
import { droppedFiles } from "../drop.js";

/** @import { LocalFile } from "../sources.js" */

/** @typedef {(files: LocalFile[]) => unknown} Taker */

const endsIn =
  (/** @type {RegExp} */ ending) =>
  (/** @type {LocalFile} */ { path }) =>
    ending.test(path) && !/(^|\/)\._/.test(path);

/** Also those that the library does not read, since it says what to do with them. */
export const isModel = endsIn(/\.(glb|gltf|obj|fbx|dae|blend|3ds|stl)$/i);
export const isReadableModel = endsIn(/\.(glb|gltf|obj)$/i);
export const isPicture = endsIn(/\.(png|jpe?g|bmp|tga|dds|gif|tiff?|webp)$/i);
export const isSound = endsIn(/\.(wav|mp3|ogg|flac|aiff?)$/i);
export const isManifest = endsIn(/(^|\/)file\.json$/i);

/** Hands a file to the browser's downloads. @type {(name: string, blob: Blob) => void} */
export function download(name, blob) {
  // With this type no browser changes the extension.
  const href = URL.createObjectURL(new Blob([blob], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Takes the drops on `element`, in place of the page.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {string} words shown on it under a drag
 * @param {Taker} take
 * @param {{ type: string, isNamed: (file: LocalFile) => boolean }} [only] one such file, whose
 *   media type is all that a browser tells before the drop
 */
export function dropZone(element, words, take, only) {
  /** @param {DragEvent} event */
  function isMine({ dataTransfer }) {
    const items = [...(dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    if (!only || items.length !== 1) return !only && items.length > 0;
    const file = items[0].getAsFile();
    return file ? only.isNamed({ path: file.name, file }) : items[0].type.startsWith(only.type);
  }
  element.addEventListener("dragover", (event) => {
    if (!isMine(event)) return;
    event.preventDefault();
    element.dataset.drop = words;
  });
  element.addEventListener("dragleave", () => delete element.dataset.drop);
  element.addEventListener("drop", async (event) => {
    delete element.dataset.drop;
    if (event.defaultPrevented || !isMine(event)) return;
    event.preventDefault();
    take(await droppedFiles(event));
  });
  return element;
}
