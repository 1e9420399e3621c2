// Replacing one picture or one sound, where it is shown.

import { commit, withPart } from "./workshop.js";

/** @import { Session } from "../session.js" */
/** @import { Report } from "./report.js" */

/** @type {(session: Session, path: string, file: File, report: Report) => Promise<void>} */
export const replacePart = (session, path, file, report) =>
  report.run(
    (hear) => withPart(session, path, file, hear),
    async (blob) => {
      if (!(await commit(session, file.name, blob)))
        return report.say("note", `${file.name} is the same as what is there.`);
      // What was said of this step is no longer true after the next.
      session.draft.addEventListener("change", () => report.clear(), { once: true });
    },
  );
