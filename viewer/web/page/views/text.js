// The panels of a dictionary and of the two lists.

import { el } from "../dom.js";
import { cell, cells, labelOf, showFacts, unitOf } from "./facts.js";
import { nothing, sheet, table } from "./table.js";

/** @import { Session } from "../session.js" */
/** @import { Panel } from "../tabs.js" */
/** @import { Fact, Facts } from "./facts.js" */
/** @import { Column } from "./table.js" */

/** @param {Session} session */
async function wholeStrings(session) {
  /** @type {{ offset: number, value: string }[]} */
  const strings = [];
  let end = -1;
  for (const { offset, length, text } of await session.strings()) {
    if (offset === end) strings[strings.length - 1].value += text;
    else strings.push({ offset, value: text });
    end = offset + length;
  }
  return strings;
}

/** @type {(session: Session) => Panel} */
export function stringsPanel(session) {
  /** @type {Column<Fact>[]} */
  const columns = [
    ["Offset", ({ offset }) => String(offset), "number tight faint"],
    ["Text", (fact) => cell(session, fact, `Text at ${fact.offset}`), "prose"],
  ];
  /** @param {Fact[]} strings */
  const render = (strings) => [
    strings.length > 0 ? table(strings, columns) : nothing("This dictionary holds no text."),
  ];
  return { element: showFacts(session, sheet(), () => wholeStrings(session), render) };
}

/** @type {(session: Session, entries: Facts[]) => Element} */
function entryTable(session, entries) {
  /** @type {Column<Facts>[]} */
  const columns = Object.entries(entries[0]).map(([key, first]) => {
    const [label, unit] = [labelOf(key, first), unitOf(key, first)];
    if (key === "index") return ["#", (_, i) => String(i), "number tight faint"];
    const style = Array.isArray(first)
      ? "long"
      : typeof first.value === "number"
        ? "short"
        : "text";
    return [
      unit ? `${label} (${unit})` : label,
      (entry, i) => cells(session, entry[key], `${label} ${i}`),
      style,
    ];
  });
  return table(entries, columns, "cards");
}

/** @type {(session: Session) => Panel} */
export function listPanel(session) {
  /** @param {Facts} info */
  const render = ({ entries, surplus }) => [
    entries.length > 0 ? entryTable(session, entries) : nothing("This list is empty."),
    surplus.length > 0 && el("h2", {}, "Past the list's count, so the game does not read them"),
    surplus.length > 0 && entryTable(session, surplus),
  ];
  return { element: showFacts(session, sheet(), () => session.info(), render) };
}
