// What the page knows of a file, and the files that need no server: the user's, and the samples.

import { Engine } from "./engine.js";
import { learnKinds } from "./kinds.js";
import { fromBase64 } from "./runtime.js";

/** @import { Scan } from "./drop.js" */

/**
 * @typedef {"served" | "dropped" | "sample" | "made"} Origin
 * @typedef {{ path: string, file: File }} LocalFile
 * @typedef {{ path: string, cause: string }} Stranger a file that is left out
 *
 * @typedef {object} Entry
 * @property {string} path
 * @property {string} name what stands for it in an address; no other file of the list has it
 * @property {string} kind
 * @property {number} size
 * @property {string} family the same for all versions of a car or a track, or ""
 * @property {number} bits of such a version's pixels, or 0
 * @property {Origin} origin
 * @property {number} copy from 1, among the files of one origin and path
 * @property {boolean} local dropped or made, so no link can lead to it
 * @property {string} root the chosen folder with which its path begins, or ""
 * @property {File} [file] unless it is served
 * @property {() => Promise<Blob>} read
 * @property {() => LocalFile[]} beside all that was chosen with it, also other programs' files
 *
 * @typedef {Pick<Entry, "path" | "kind" | "size" | "read"> & Partial<Entry>} Found
 */

const FILES_AT_ONCE = 40;
const detector = new Engine();

/** @type {(origin: Origin, copy: number, path: string) => string} */
export const nameOf = (origin, copy, path) =>
  origin === "served" ? path : `${origin}${copy > 1 ? `-${copy}` : ""}:${path}`;

/**
 * Adds what follows from the origin, and what the library says of each name.
 * @param {Found[]} files
 * @param {Origin} origin
 * @returns {Promise<Entry[]>}
 */
export async function asEntries(files, origin) {
  await learnKinds(detector);
  const names = await detector.run(files.map(({ path }) => ["about_name", path]));
  const local = origin === "dropped" || origin === "made";
  return files.map((file, i) => {
    const [{ family, bits }] = names[i];
    const root = local && file.path.includes("/") ? file.path.split("/")[0] : "";
    const place = { name: nameOf(origin, 1, file.path), origin, copy: 1, local, root };
    return { beside: () => [], ...file, ...place, family: String(family), bits: Number(bits) };
  });
}

/** A browser refuses to read a file that has changed since it was chosen. @param {File} file */
const reader = (file) => async () => {
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error("it has changed or moved since it was opened here; drop it again");
    });
  return file;
};

/**
 * Tells the games' files from the others, by their content.
 * @param {LocalFile[]} files
 * @param {Origin} origin
 * @param {Scan} [scan]
 */
export async function sortOut(files, origin, scan) {
  /** @type {Found[]} */
  const ours = [];
  /** @type {Stranger[]} */
  const strangers = [];
  const beside = () => files;
  for (let done = 0; done < files.length; done += FILES_AT_ONCE) {
    scan?.tell(done, files.length);
    const batch = files.slice(done, done + FILES_AT_ONCE);
    const answers = await detector.run(batch.map(({ path, file }) => ["detect", path, file]));
    scan?.signal.throwIfAborted();
    batch.forEach(({ path, file }, i) => {
      const [{ kind, cause }] = answers[i];
      if (kind === "unknown") strangers.push({ path, cause: String(cause) });
      else
        ours.push({ path, kind: String(kind), size: file.size, file, read: reader(file), beside });
    });
  }
  return { entries: await asEntries(ours, origin), strangers };
}

/** @type {(sample: [path: string, packed: string]) => Promise<LocalFile>} */
async function unpack([path, packed]) {
  const bytes = new Blob([fromBase64(packed)])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  return { path, file: new File([await new Response(bytes).blob()], path) };
}

async function sampleFiles() {
  const { PACKED } = await import("./samples.js");
  return Promise.all([...PACKED].map(unpack));
}

/** The project's own game files, without the edits that the list's copies of them may have. */
export const sampleEntries = async () => (await sortOut(await sampleFiles(), "sample")).entries;

/** The project's own model of a car. */
export const sampleModel = async () =>
  (await sampleFiles()).filter(({ path }) => path.endsWith(".glb"));
