// Drawing an open file, alone or with others. See wasm/drawing.c.

import { draftOf } from "./draft.js";
import { about } from "./kinds.js";
import { wardrobe } from "./wardrobe.js";

/** @import { Call } from "./engine.js" */
/** @import { Options, Session, Warning } from "./session.js" */

/**
 * @typedef {object} Summary
 * @property {Warning[]} warnings
 * @property {number[]} middle
 * @property {number} base 0 if the other files are laid over this one, or else which of them,
 *   from 1, lies under all
 * @property {string} variant or ""
 * @property {number} layers a mask of those that are shown
 *
 * @typedef {Summary & Record<"triangles" | "props" | "starts" | "reverseStarts" | "checkpoints"
 *   | "lines", number>} Scene
 * @typedef {Record<"eye" | "right" | "up" | "forward", number[]>
 *   & Record<"yaw" | "pitch" | "zoom" | "pixel" | "radius", number>} Camera
 * @typedef {{ scene: Scene, image: ImageData, camera: Camera }} Frame
 *
 * @typedef {{ word: string, reverse: number, color: number[] }} Marker
 * @typedef {object} Survey
 * @property {number} hasGround
 * @property {number} lap its meters, or 0 without a line to follow
 * @property {number} reverseLap
 * @property {number[]} [gate] where the first checkpoint is
 * @property {Marker[]} markers
 */

const SCENE_OPTIONS = ["set", "lod", "variant", "layers", "show", "skin"];
const POINTS = ["eye", "right", "up", "forward", "middle", "gate", "color"];

/** The further files that each session's engine was last offered.
 * @type {WeakMap<Session, { number: number, key: string, pictures: Map<string, Blob> }>} */
const offers = new WeakMap();
let lastOffer = 0;

/** @param {{ rgba: ArrayBuffer, width: number, height: number }} record */
export const toImage = ({ rgba, width, height }) =>
  new ImageData(new Uint8ClampedArray(rgba), width, height);

/** @param {Record<string, any>} record */
function withPoints(record) {
  for (const key of POINTS) if (record[key]) record[key] = [...new Float64Array(record[key])];
  return record;
}

/** @type {(options: Options) => Call[]} */
const viewCalls = (options) => [
  ["reset_view"],
  ...options.flatMap((option) =>
    option[0] === "with" ? [] : [/** @type {Call} */ (["set_view", ...option])],
  ),
];

/** @type {(session: Session, companions: string[]) => { number: number, call: () => Call }} */
function offerFor(session, companions) {
  const [key, pictures] = [JSON.stringify(companions), wardrobe()];
  let offer = offers.get(session);
  if (offer?.key !== key || offer.pictures !== pictures)
    offer = { number: ++lastOffer, key, pictures };
  offers.set(session, offer);
  const { number } = offer;
  const textures = about(session.layout.kind).drawn === "car" ? pictures.keys() : [];
  const names = () => new Map([...companions, ...textures].map((name) => [name, null]));
  return { number, call: () => ["offer", number, companions.length, names()] };
}

/** @type {(session: Session, name: string) => Promise<Call>} */
async function supply(session, name) {
  const entry = session.entries.find((other) => other.name === name);
  if (!entry) return ["supply", name, wardrobe().get(name) ?? new Blob()];
  const draft = draftOf(entry);
  await draft.load();
  return ["supply", name, draft.blob];
}

/**
 * Makes a call on the model that the options choose. The engine keeps the last model, and asks for
 * whatever a new one needs.
 * @param {Session} session
 * @param {Options} options with a "with" for the name of each entry that is shown too
 * @param {Call[]} calls none, or one
 * @returns {Promise<{ scene: Scene, records: any[] }>}
 */
export async function onStage(session, options, ...calls) {
  const companions = options.flatMap(([name, value]) => (name === "with" ? [value] : []));
  const key = JSON.stringify(options.filter(([name]) => SCENE_OPTIONS.includes(name)));
  /** @type {Call[]} */
  let needs = [];
  for (;;) {
    const offer = offerFor(session, companions);
    /** @type {Call[]} */
    const making = [...needs, ...viewCalls(options), ["make_model", key, offer.number]];
    const [made, records = []] = (await session.run([...making, ...calls])).slice(
      making.length - 1,
    );
    const [summary, ...warnings] = made;
    if (!summary) needs = [offer.call()];
    else if (summary.wanted) needs = await Promise.all(made.map((r) => supply(session, r.wanted)));
    else {
      const scene = /** @type {Scene} */ ({ ...withPoints(summary), warnings });
      return { scene, records: records.map(withPoints) };
    }
  }
}

/** @type {(session: Session, options: Options) => Promise<Scene>} */
export const sceneOf = async (session, options) => (await onStage(session, options)).scene;

/** @type {(session: Session, options: Options) => Promise<Frame>} */
export async function drawModel(session, options) {
  const { scene, records } = await onStage(session, options, ["draw"]);
  return { scene, image: toImage(records[0]), camera: records[1] };
}

/** All the pictures of a set or a still, as one.
 * @type {(session: Session, options: Options) => Promise<ImageData>} */
export async function drawSheet(session, options) {
  const results = await session.run([...viewCalls(options), ["sheet"]]);
  return toImage(results[results.length - 1][0]);
}

/** @type {(session: Session, options: Options) => Promise<Survey>} */
export async function survey(session, options) {
  const [course, ...markers] = (await onStage(session, options, ["survey"])).records;
  return { ...course, markers };
}

/** A car's whole variants, and its layers that have triangles. @param {Session} session */
export async function looksOf(session) {
  /** @type {{ name: string, layers: number }[]} */
  const [used, ...variants] = await session.call("variants");
  const names = used.layers ? await session.members("layers") : [];
  const layers = names.map(({ value }, index) => ({ index, name: String(value).trim() }));
  return { variants, layers: layers.filter(({ index }) => (used.layers >>> index) & 1) };
}
