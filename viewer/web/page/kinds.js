// The library's kinds of file, and how the page groups and shows them.

/** @import { Engine } from "./engine.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} group
 * @property {IconName} icon
 * @property {"car" | "track" | "sheet" | ""} drawn what `pod-viewer render` makes of it
 */

/** @type {Record<string, IconName>} by how a kind is drawn, or else by its group */
const ICONS = {
  car: "car",
  track: "track",
  sheet: "picture",
  Sounds: "sound",
  "Text and lists": "text",
  Replays: "time",
};

/** @type {Map<string, Kind>} */
const KINDS = new Map();

/** In the order of the list. @type {string[]} */
export const GROUPS = [];

/** Fills both. Whatever makes an Entry waits for this first. @param {Engine} engine */
export async function learnKinds(engine) {
  const records = /** @type {(Kind & { kind: string })[]} */ (
    /** @type {unknown} */ ((await engine.run([["kinds"]]))[0])
  );
  for (const { kind, name, group, drawn } of records)
    KINDS.set(kind, { name, group, drawn, icon: ICONS[drawn || group] ?? "file" });
  const order = [...Object.values(ICONS), "file"];
  const sorted = [...KINDS.values()].sort((a, b) => order.indexOf(a.icon) - order.indexOf(b.icon));
  GROUPS.splice(0, GROUPS.length, ...new Set(sorted.map(({ group }) => group)));
}

/** @param {string} kind as the library names it */
export const about = (kind) => /** @type {Kind} */ (KINDS.get(kind) ?? KINDS.get("unknown"));
