// The versions of one car or track among the listed files.

import { FORMATS } from "./kinds.js";
import { folderOf } from "./names.js";

/** @import { Format } from "./kinds.js" */
/** @import { Entry } from "./sources.js" */

/** The one that a file's name claims. @param {Entry} entry */
export const formatOf = ({ path, kind }) =>
  FORMATS.find(
    (one) => one.kind === kind && path.toLowerCase().endsWith(one.extension.toLowerCase()),
  );

/** The others of its name: those beside it, and then any that the user has brought together with it.
 * @type {(entry: Entry, entries: Entry[]) => Entry[]} */
export function otherVersions(entry, entries) {
  const { family, origin, path } = entry;
  const versions = entries.filter((one) => family && one.family === family && one !== entry);
  const { beside = [], apart = [] } = Object.groupBy(versions, (one) =>
    one.origin === origin && folderOf(one.path) === folderOf(path) ? "beside" : "apart",
  );
  return [...beside, ...apart.filter(({ local }) => local || entry.local)];
}

/** The donor's version that serves a format best: only one of 8 bits has the game's palette.
 * @type {(donor: Entry, format: Format, entries: Entry[]) => Entry} */
export function bestDonor(donor, format, entries) {
  /** @param {Entry} entry */
  const merit = (entry) =>
    2 * Number(entry.bits === format.bits) + Number(formatOf(entry) === format);
  return otherVersions(donor, entries).reduce(
    (best, one) => (merit(one) > merit(best) ? one : best),
    donor,
  );
}
