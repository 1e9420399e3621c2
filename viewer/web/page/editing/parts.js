// Edits that take a while and have no dialog: their report stands where they were asked for.

import { draftOf } from "../draft.js";
import { baseName } from "../names.js";
import { build, choosing, commit, withPart } from "./workshop.js";

/** @import { Session } from "../session.js" */
/** @import { Entry } from "../sources.js" */
/** @import { Report } from "./report.js" */

/** @type {(session: Session, path: string, file: File, report: Report) => Promise<void>} */
export const replacePart = (session, path, file, report) =>
  report.run(
    (hear) => withPart(session, path, file, hear),
    async (blob) => {
      if (!(await commit(session, file.name, blob)))
        return report.say("note", `${file.name} is the same as what is there.`);
      // What was said of this step is no longer true after the next.
      session.draft.addEventListener("change", () => report.expire(), { once: true });
    },
  );

/** Gives another version of the car or track the same changes.
 * @type {(session: Session, other: Entry, report: Report) => Promise<void>} */
export function carryEdits({ entry, draft }, other, report) {
  const [name, theirs] = [baseName(other.path), draftOf(other)];
  return report.run(
    async (hear) => {
      const { blob } = await theirs.load();
      return build(
        [
          ["open", name, blob, 0],
          ...choosing([]),
          ["carry", entry.path, draft.original, draft.blob],
        ],
        hear,
      );
    },
    async (blob) => {
      const changed = await commit(
        { draft: theirs },
        `The changes of ${baseName(entry.path)}`,
        blob,
      );
      report.say(
        "note",
        `${name} has the same changes${changed ? ". Open it to save it" : " already"}.`,
      );
    },
  );
}
