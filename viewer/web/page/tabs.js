// Which tabs a file has.

import { about } from "./kinds.js";
import { sceneOf } from "./studio.js";
import { fieldsPanel } from "./views/fields.js";
import { ModelPanel } from "./views/model.js";
import { picturesPanel } from "./views/pictures.js";
import { soundsPanel } from "./views/sounds.js";
import { listPanel, stringsPanel } from "./views/text.js";
import { timesPanel } from "./views/times.js";
import { chosenOptions } from "./views/view.js";
import { warningsPanel } from "./views/warnings.js";

/** @import { Options, Session } from "./session.js" */

/**
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {(moving: boolean) => void} [show] follows the address
 * @property {() => Promise<{ canvas: HTMLCanvasElement, part?: string } | null>} [picture] to save
 * @property {() => void} [hide] another tab is shown
 * @property {() => boolean} [offers] a picture and a command; the event "offer" tells of a change
 * @property {() => Options | null} [renderOptions] with which the command draws what is shown
 *
 * @typedef {{ id: string, label: string, count?: number, make: () => Panel }} Tab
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

/** The first is the one that a file opens with. @param {Session} session */
export async function tabsOf(session) {
  const { drawn } = about(session.layout.kind);
  const [pictures, warnings] = await Promise.all([session.pictures(), session.warnings()]);
  /** @type {Tab[]} */
  const tabs = [];
  if (drawn === "car" || drawn === "track") {
    // If the scene cannot be made, the stage says why.
    const scene = await sceneOf(session, chosenOptions(session)).catch(() => undefined);
    const known = new Set(warnings.map(({ message }) => message));
    warnings.push(...(scene?.warnings.filter(({ message }) => !known.has(message)) ?? []));
    const label = drawn === "car" ? "Car" : "Track";
    tabs.push({ id: "model", label, make: () => new ModelPanel(session, pictures) });
  }
  if (pictures.length > 0) {
    const label = drawn === "sheet" ? "Pictures" : "Textures";
    const make = () => picturesPanel(session, pictures);
    tabs.push({ id: "pictures", label, count: pictures.length, make });
  }
  const table = TABLES.get(session.layout.kind);
  if (table) tabs.push({ id: table[0], label: table[1], make: () => table[2](session) });
  const make = () => warningsPanel(warnings);
  tabs.push(
    { id: "fields", label: "Fields", make: () => fieldsPanel(session) },
    { id: "warnings", label: "Warnings", count: warnings.length, make },
  );
  return tabs;
}
