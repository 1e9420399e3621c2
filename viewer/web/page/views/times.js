// The panel of a replay or of a ghost file's runs: who drove, and how fast.

import { el, fill, fillLazily } from "../dom.js";
import { formatTime } from "../format.js";
import { cell, showFacts, textOf, watch } from "./facts.js";
import { nothing, sheet, table } from "./table.js";

/** @import { Session } from "../session.js" */
/** @import { Panel } from "../tabs.js" */
/** @import { Fact, Facts } from "./facts.js" */
/** @import { Column } from "./table.js" */

/** @param {Facts} track */
function trackName({ list_index, id, reverse }) {
  if (list_index.value !== null) return `Track ${list_index.value} of the list`;
  return `Track id ${id.value}${reverse.value ? ", in reverse" : ""}`;
}

/** @type {(tag: "b" | "h2" | "span", seconds?: Fact) => Element} */
function clock(tag, seconds) {
  const element = el(tag, {}, "–");
  if (seconds)
    watch(seconds, () => fill(element, seconds.value ? formatTime(Number(seconds.value)) : "–"));
  return element;
}

/** @type {(laps: Fact[], splits: Fact[][]) => Element} */
function lapTable(laps, splits) {
  /** @type {Column<Fact>[]} */
  const columns = splits.map((split, i) => [
    `Split ${i + 1}`,
    (_, lap) => clock("span", split[lap]),
    "number faint",
  ]);
  return table(laps, [
    ["Lap", (_, lap) => String(lap + 1)],
    ...columns,
    ["Time", (lap) => clock("b", lap), "number"],
  ]);
}

/** @type {(session: Session, race: Facts, title: string) => Element} */
function raceCard(session, race, title) {
  const { track, players, laps_seconds: laps, splits_seconds: splits } = race;
  const isTimed = race.total_seconds.value !== null;
  const caption = el("p");
  const words = () => [title, trackName(track), !isTimed && "No lap times"].filter(Boolean);
  for (const fact of Object.values(track)) watch(fact, () => fill(caption, words().join(" · ")));
  /** @type {Column<Facts>[]} */
  const columns = [
    ["Driver", ({ name }, i) => cell(session, name, `Driver ${i + 1}`)],
    ["Car", ({ car }, i) => cell(session, car, `Car ${i + 1}`)],
    ["Date", ({ date }) => textOf(date), "number faint"],
  ];
  return el(
    "section",
    { class: "race" },
    el("header", {}, clock("h2", isTimed ? race.total_seconds : race.duration_seconds), caption),
    laps.length > 0 && lapTable(laps, Array.isArray(splits) ? splits : []),
    players.length > 0 && table(players, columns),
  );
}

/** @type {(session: Session) => Panel} */
export function timesPanel(session) {
  /** @param {Facts} info */
  function races(info) {
    const list = el("div", { class: "races" });
    fillLazily(list, info.runs ?? [info], (race, i) =>
      raceCard(session, race, info.runs ? `Run ${i + 1}` : ""),
    );
    return [info.runs?.length === 0 ? nothing("This file holds no runs.") : list];
  }
  return { element: showFacts(session, sheet(), () => session.info(), races) };
}
