// Where files come from: a server's listing, or the user's own disk.

import { Engine } from "./engine.js";
import { learnKinds } from "./kinds.js";
import { isOneFile } from "./runtime.js";

/**
 * @typedef {object} Entry
 * @property {string} path
 * @property {string} kind
 * @property {number} size
 * @property {string} family the same for all versions of a car or a track, or ""
 * @property {number} bits of such a version's pixels, or 0
 * @property {boolean} local dropped or chosen, so no link can lead to it
 * @property {() => Promise<Blob>} read
 *
 * @typedef {{ path: string, file: File }} LocalFile
 */

const detector = new Engine();

/**
 * Adds what the library says of each name.
 * @param {Omit<Entry, "family" | "bits">[]} files
 * @returns {Promise<Entry[]>}
 */
export async function asEntries(files) {
  await learnKinds(detector);
  const names = await detector.run(files.map(({ path }) => ["about_name", path]));
  return files.map((file, i) => {
    const [{ family, bits }] = names[i];
    return { ...file, family: String(family), bits: Number(bits) };
  });
}

/** @param {URL} url */
async function download(url) {
  const response = await fetch(url, { credentials: "omit" }).catch(() => {
    throw new Error(`${url.origin} does not answer, or does not let this page read it`);
  });
  if (!response.ok) throw new Error(`${url.href} answers with the status ${response.status}`);
  return response;
}

/** @param {string} data a whole address, HOST:PORT, or a folder beside the page */
function folderAddress(data) {
  const whole = /^[\w.-]+:\d+(\/|$)/.test(data) ? `http://${data}` : data;
  const url = URL.canParse(whole, location.href) && new URL(whole, location.href);
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error(`${data} is not a web address`);
  url.pathname = url.pathname.replace(/\/?$/, "/");
  return url;
}

/**
 * The files of the server at `data`, or else of the page's own. Null if the page is on a static
 * host, where files.json is the one that it ships with.
 * @param {string | null} data
 * @returns {Promise<Entry[] | null>}
 */
export async function listServer(data) {
  if (isOneFile) return null;
  const base = folderAddress(data || ".");
  const response = await download(new URL("files.json", base));
  const listing = await response.json().catch(() => undefined);
  if (listing === null && !data) return null;
  if (!Array.isArray(listing) || listing.some((item) => typeof item?.path !== "string"))
    throw new Error(`${base.href} has no list of a game's files`);
  const files = listing
    .filter(({ kind }) => kind !== "unknown")
    .map(({ path, kind, size, escaped }) => {
      const tail = escaped ?? path.split("/").map(encodeURIComponent).join("/");
      const read = async () => (await download(new URL(`files/${tail}`, base))).blob();
      return { path, kind, size, local: false, read };
    });
  return asEntries(files);
}

/**
 * The games' files among these. A single file is kept whatever it is, so that the library can say
 * what is wrong with it.
 * @param {LocalFile[]} files
 * @returns {Promise<Entry[]>}
 */
export async function listLocal(files) {
  const entries = [];
  for (const { path, file } of files) {
    const [[{ kind }]] = await detector.run([["detect", path, file]]);
    if (kind !== "unknown" || files.length === 1)
      entries.push({ path, kind: String(kind), size: file.size, local: true, read: reader(file) });
  }
  return asEntries(entries);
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
