// Which tabs a file has.

import { about } from "./kinds.js";
import { sceneOf } from "./studio.js";
import { fieldsPanel } from "./views/fields.js";
import { changesPanel, warningsPanel } from "./views/findings.js";
import { ModelPanel } from "./views/model.js";
import { PicturesPanel } from "./views/pictures.js";
import { soundsPanel } from "./views/sounds.js";
import { listPanel, stringsPanel } from "./views/text.js";
import { timesPanel } from "./views/times.js";
import { chosenOptions } from "./views/view.js";

/** @import { Options, Session } from "./session.js" */
/** @import { LocalFile } from "./sources.js" */

/**
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {(moving: boolean) => void} [show] follows the address
 * @property {() => void} [hide] another tab is shown
 * @property {(files: LocalFile[]) => boolean} [take] whether it has a use for these dropped files
 * @property {() => boolean} [offers] a picture and a command; the event "offer" tells of a change
 * @property {() => Promise<{ canvas: HTMLCanvasElement, part?: string } | null>} [picture] to save
 * @property {() => Options | null} [renderOptions] with which the command draws what is shown
 *
 * @typedef {object} Tab
 * @property {string} id
 * @property {string} label
 * @property {() => Panel} make
 * @property {() => Promise<number>} [count]
 * @property {boolean} [isForEdits] it appears with the first one
 */

/** @type {Map<string, [id: string, label: string, make: (session: Session) => Panel]>} */
const TABLES = new Map([
  ["sound-bank", ["sounds", "Sounds", soundsPanel]],
  ["dictionary", ["text", "Text", stringsPanel]],
  ["track-list", ["list", "Tracks", listPanel]],
  ["car-list", ["list", "Cars", listPanel]],
  ["replay", ["times", "Times", timesPanel]],
  ["ghosts", ["times", "Times", timesPanel]],
]);

/** @param {Session} session */
const hasModel = ({ layout }) => ["car", "track"].includes(about(layout.kind).drawn);

/** Those of the file, and of its scene. If that cannot be made, the stage says why.
 * @param {Session} session */
async function allWarnings(session) {
  const warnings = await session.warnings();
  const scene =
    hasModel(session) && (await sceneOf(session, chosenOptions(session)).catch(() => {}));
  const known = new Set(warnings.map(({ message }) => message));
  return [
    ...warnings,
    ...(scene ? scene.warnings : []).filter(({ message }) => !known.has(message)),
  ];
}

/** The first is the one that a file opens with. @param {Session} session */
export async function tabsOf(session) {
  const { drawn } = about(session.layout.kind);
  /** @type {Tab[]} */
  const tabs = [];
  if (hasModel(session))
    tabs.push({
      id: "model",
      label: drawn === "car" ? "Car" : "Track",
      make: () => new ModelPanel(session),
    });
  const count = async () => (await session.pictures()).length;
  if ((await count()) > 0) {
    const label = drawn === "sheet" ? "Pictures" : "Textures";
    tabs.push({ id: "pictures", label, count, make: () => new PicturesPanel(session) });
  }
  const table = TABLES.get(session.layout.kind);
  if (table) tabs.push({ id: table[0], label: table[1], make: () => table[2](session) });
  const warnings = () => allWarnings(session);
  tabs.push(
    { id: "fields", label: "Fields", make: () => fieldsPanel(session) },
    {
      id: "warnings",
      label: "Warnings",
      count: async () => (await warnings()).length,
      make: () => warningsPanel(session, warnings),
    },
    {
      id: "changes",
      label: "Changes",
      count: async () => (await session.changes()).length,
      make: () => changesPanel(session),
      isForEdits: true,
    },
  );
  return tabs;
}
