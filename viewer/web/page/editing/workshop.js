// Every change to a file, as calls of the library in a worker of its own. Nothing here knows the
// screen. A job starts from a file's bytes and ends with new ones, so a failed one changes nothing.

import { Engine } from "../engine.js";

/** @import { Draft } from "../draft.js" */
/** @import { Call, Flat, Folder, Heard } from "../engine.js" */
/** @import { Options, Session } from "../session.js" */

/**
 * @typedef {Map<string, () => Promise<Blob>>} Shelf files that are read if the library asks for them
 * @typedef {(heard: Heard) => void} Listener
 */

export const workshop = new Engine();
/** @type {Promise<unknown>} */
let last = Promise.resolve();

/** Edits, undo and saving happen in the order in which they were asked for.
 * @template T
 * @param {() => T | Promise<T>} work */
export function inTurn(work) {
  const result = last.then(work);
  last = result.catch(() => {});
  return result;
}

/** @param {Flat[]} records */
export const joined = (records) =>
  new Blob(records.map(({ part }) => /** @type {ArrayBuffer} */ (part)));

/** @type {(records: Flat[]) => Map<string, Blob>} */
const filesIn = (records) => new Map(records.map((one) => [String(one.name), joined([one])]));

/** Choices without a text are not made. @type {(choices: Options) => Call[]} */
export const choosing = (choices) => [
  ["reset_choices"],
  ...choices.flatMap((choice) => (choice[1] ? [/** @type {Call} */ (["choose", ...choice])] : [])),
];

/** The records of the last call. @type {(calls: Call[], hear?: Listener) => Promise<Flat[]>} */
export const ask = async (calls, hear) => (await workshop.run(calls, hear)).pop() ?? [];

/** The file that the calls leave open. @type {(calls: Call[], hear?: Listener) => Promise<Blob>} */
export const build = async (calls, hear) => joined(await ask([...calls, ["save"]], hear));

/** @type {(one: Blob, other: Blob) => Promise<boolean>} */
async function areSame(one, other) {
  if (one.size !== other.size) return false;
  const [a, b] = await Promise.all([one.arrayBuffer(), other.arrayBuffer()]);
  const bytes = new Uint8Array(b);
  return new Uint8Array(a).every((byte, i) => byte === bytes[i]);
}

/** Makes these bytes the file's next step, unless it has them already.
 * @type {(file: { draft: Draft }, label: string, blob: Blob) => Promise<boolean>} */
export async function commit({ draft }, label, blob) {
  if (await areSame(blob, draft.blob)) return false;
  draft.push({ label, blob: (await areSame(blob, draft.original)) ? draft.original : blob });
  return true;
}

/** @type {(session: Session, label: string, calls: Call[]) => Promise<boolean>} */
export const edit = (session, label, calls) =>
  inTurn(async () => commit(session, label, await build([...session.opening(false), ...calls])));

/** @type {(session: Session, choices: Options, hear?: Listener) => Promise<Map<string, Blob>>} */
export const exportFolder = async (session, choices, hear) =>
  filesIn(await ask([...session.opening(), ...choosing(choices), ["export"]], hear));

/** @type {(folder: Folder, choices: Options, hear?: Listener) => Promise<Blob>} */
export const importFolder = (folder, choices, hear) =>
  build([["close"], ...choosing(choices), ["import", folder]], hear);

/** For a step on the way, whose remarks are not the user's concern.
 * @type {(hear: Listener) => Listener} */
export const onlyProgress = (hear) => (heard) => heard.level === "progress" && hear(heard);

/**
 * The file with another picture or sound at `path`, as an export and an import would give it.
 * @type {(session: Session, path: string, file: File, hear: Listener) => Promise<Blob>}
 */
export async function withPart(session, path, file, hear) {
  const name = String((await ask([...session.opening(), ["export_name", path]]))[0].name);
  /** @param {string} text */
  const renamed = (text) => text.replaceAll(name, () => file.name);
  const folder = await exportFolder(session, [], onlyProgress(hear));
  return importFolder(folder.set(name, file), [], (heard) =>
    hear({ ...heard, text: renamed(heard.text) }),
  ).catch((error) => Promise.reject(new Error(renamed(error.message))));
}

/**
 * Runs a job on a folder whose files are not read yet, again after each that it turns out to need.
 * @type {(shelf: Shelf, calls: (folder: Folder) => Call[], hear: Listener) => Promise<Flat[][]>}
 */
export async function runOn(shelf, calls, hear) {
  /** @type {Folder} */
  const folder = new Map([...shelf.keys()].map((name) => [name, null]));
  for (const { life } = workshop; life === workshop.life; ) {
    try {
      return await workshop.run(calls(folder), hear);
    } catch (error) {
      const wanted = /** @type {string} */ (/** @type {Error} */ (error).cause);
      const read = shelf.get(wanted);
      if (!read) throw error;
      folder.set(wanted, await read());
    }
  }
  throw new Error("Cancelled");
}

/** @type {(session: Session, game: Shelf, choices: Options, hear: Listener) => Promise<Map<string, Blob>>} */
export async function addToGame(session, game, choices, hear) {
  const name = new Map(choices).get("name") || session.entry.path;
  const first = [...session.opening(false), ...choosing(choices)];
  const results = await runOn(game, (folder) => [...first, ["add_to_game", name, folder]], hear);
  return filesIn(results.pop() ?? []);
}
