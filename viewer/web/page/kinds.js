// The library's kinds of file, and how the page groups and shows them.

/** @import { Engine } from "./engine.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} group
 * @property {IconName} icon
 * @property {"car" | "track" | "sheet" | ""} drawn what `pod-viewer render` makes of it
 * @property {string} extension
 * @property {boolean} hasVersions
 * @property {boolean} hasBodySets
 * @property {boolean} hasLayers
 * @property {boolean} takesModels
 *
 * @typedef {object} Format what a file's extension chooses
 * @property {string} kind
 * @property {string} extension
 * @property {string} label
 * @property {number} version or 0
 * @property {number} bits of that version's pixels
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

/** @type {Format[]} */
export const FORMATS = [];
/** @type {string[]} */
export const RELEASES = [];

/** @type {(engine: Engine, kind: string, about: Kind) => Promise<Format[]>} */
async function formatsOf(engine, kind, { name, extension, hasVersions }) {
  if (!hasVersions)
    return [{ kind, extension, label: `${name} (${extension})`, version: 0, bits: 0 }];
  const names = await engine.run(
    [..."0123456789"].map((digit) => ["about_name", `A${extension}${digit}`]),
  );
  return names.flatMap(([one]) => {
    const [version, bits] = [Number(one.version), Number(one.bits)];
    const label = `${name} ${extension}${version}, ${bits}-bit`;
    return version ? [{ kind, extension: extension + version, label, version, bits }] : [];
  });
}

/** Fills all these. Whatever makes an Entry waits for this first. @param {Engine} engine */
export async function learnKinds(engine) {
  if (GROUPS.length > 0) return;
  const [kinds, releases] = /** @type {any[][]} */ (await engine.run([["kinds"], ["releases"]]));
  for (const one of kinds) {
    for (const key of ["hasVersions", "hasBodySets", "hasLayers", "takesModels"])
      one[key] = one[key] === 1;
    KINDS.set(one.kind, { ...one, icon: ICONS[one.drawn || one.group] ?? "file" });
  }
  const formats = await Promise.all([...KINDS].map((entry) => formatsOf(engine, ...entry)));
  FORMATS.splice(0, FORMATS.length, ...formats.flat());
  RELEASES.splice(0, RELEASES.length, ...releases.map(({ name }) => name));
  const order = [...Object.values(ICONS), "file"];
  const sorted = [...KINDS.values()].sort((a, b) => order.indexOf(a.icon) - order.indexOf(b.icon));
  GROUPS.splice(0, GROUPS.length, ...new Set(sorted.map(({ group }) => group)));
}

/** @param {string} kind as the library names it */
export const about = (kind) => /** @type {Kind} */ (KINDS.get(kind) ?? KINDS.get("unknown"));
