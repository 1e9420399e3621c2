// Two panels that list things and lead to their fields: the warnings, and the changes.

import * as address from "../address.js";
import { button, el, fillLazily } from "../dom.js";
import { carryEdits } from "../editing/parts.js";
import { Report } from "../editing/report.js";
import { inTurn } from "../editing/workshop.js";
import { icon } from "../icons.js";
import { baseName } from "../names.js";
import { otherVersions } from "../versions.js";
import { liveSheet, nothing } from "./table.js";

/** @import { Child } from "../dom.js" */
/** @import { Change, Session, Warning } from "../session.js" */
/** @import { Entry } from "../sources.js" */
/** @import { Panel } from "../tabs.js" */

/** @param {string} path */
const showField = (path) =>
  path && button({ label: "Show the field" }, () => address.go({ tab: "fields", path }));

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Child[]} parts
 */
function findings(items, parts) {
  const list = el("ul", { class: "findings" });
  fillLazily(list, items, (item) => el("li", {}, ...parts(item)));
  return list;
}

/** @type {(session: Session, warnings: () => Promise<Warning[]>) => Panel} */
export function warningsPanel(session, warnings) {
  /** @param {Warning} warning */
  const parts = ({ path, message }) => [icon("warning"), el("p", {}, message), showField(path)];
  const element = liveSheet(session, async () => {
    const found = await warnings();
    return [found.length > 0 ? findings(found, parts) : nothing("Nothing in this file is odd.")];
  });
  return { element };
}

/** @param {Change} change */
function changeParts({ path, label, text }) {
  const name = label && el("b", {}, `${label} `);
  const what = el("span", {}, text.replace(" -> ", " → "));
  return [el("p", {}, name, el("code", {}, path || "The file"), what), showField(path)];
}

/** @type {(session: Session) => Panel} */
export function changesPanel(session) {
  const { draft } = session;
  const revert = button({ label: "Go back to the original", icon: "reset" }, () =>
    inTurn(() => draft.push({ label: "Go back to the original", blob: draft.original })),
  );
  const report = new Report();
  /** @param {Entry} other */
  const carry = (other) =>
    button({ label: `Make them in ${baseName(other.path)} too`, icon: "convert" }, () =>
      carryEdits(session, other, report),
    );
  const element = liveSheet(session, async () => {
    report.clear();
    if (!draft.isEdited) return [nothing("The file is as it was opened.")];
    const changes = await session.changes();
    const none = nothing("Only reserved bytes, or values that follow from others, have changed.");
    const others = otherVersions(session.entry, session.entries).filter(
      ({ path }) => baseName(path) !== baseName(session.entry.path),
    );
    const buttons = el("p", { class: "revert" }, ...others.map(carry), revert);
    return [changes.length > 0 ? findings(changes, changeParts) : none, buttons, report.element];
  });
  return { element };
}
