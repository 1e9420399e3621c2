// What a person would ask about a car or a track.

import * as address from "../address.js";
import { el, fillLazily } from "../dom.js";
import { clamp, formatCount, rounded } from "../format.js";
import { baseName } from "../names.js";
import { pictureButton } from "./pictures.js";
import { facts, table } from "./table.js";

/** @import { Child } from "../dom.js" */
/** @import { Field, Picture, Session } from "../session.js" */
/** @import { Scene } from "../studio.js" */

/** @typedef {(session: Session, scene: Scene) => Promise<Child[]>} Describer */

const RATINGS = ["Speed", "Acceleration", "Brakes", "Grip", "Handling"];
const DRIVES = ["", "All wheels", "Front wheels", "Rear wheels"];
/** In the order that people read them, with their indexes in the file. @type {[string, number][]} */
const WHEELS = [
  ["Front left", 2],
  ["Front right", 0],
  ["Rear left", 3],
  ["Rear right", 1],
];

/** @type {(title: string, ...content: Child[]) => Element} */
const section = (title, ...content) => el("section", {}, el("h2", {}, title), ...content);

/** @param {Field} [field] */
function shown(field) {
  if (field?.numbers) return field.numbers.map((value) => rounded(value, 2)).join(", ");
  return typeof field?.value === "number" ? rounded(field.value, 2) : String(field?.value ?? "");
}

/** @param {Field} [list] */
const length = (list) => list && formatCount(list.size);

/** @param {Record<string, Field | undefined>} ratings */
function ratingBars(ratings) {
  return RATINGS.map((label) => {
    const value = Number(ratings[label.toLowerCase()]?.value);
    const bar = el("span", { class: "bar" });
    bar.style.setProperty("--share", `${clamp(value, 0, 100)}%`);
    return el("div", { class: "rating" }, el("span", {}, label), bar, el("b", {}, String(value)));
  });
}

/** @param {Record<string, Field | undefined>[]} wheels */
function wheelTable(wheels) {
  /** @type {(index: number, axis: number) => string} */
  const place = (index, axis) => (wheels[index].position?.numbers?.[axis] ?? 0).toFixed(2);
  return table(WHEELS, [
    ["Meters", ([name]) => name],
    ["Along", ([, i]) => place(i, 0), "number"],
    ["Across", ([, i]) => place(i, 1), "number"],
    ["Radius", ([, i]) => Number(wheels[i].radius?.value).toFixed(2), "number"],
  ]);
}

/** @type {Describer} */
async function car(session, scene) {
  const [file, ratings, params] = await Promise.all(
    ["", "ratings", "params"].map((path) => session.record(path)),
  );
  const summary = facts([
    ["Name", shown(file.name)],
    ["Triangles", formatCount(scene.triangles)],
    ["Colors from", session.twin && baseName(session.twin.path)],
  ]);
  const handling = facts([
    ["Drive", DRIVES[Number(params.drive?.value)] || shown(params.drive)],
    ["Mass", shown(params.mass)],
    ["Gears", shown(params.gear_count)],
    ["Steering limit", shown(params.steer_max)],
    ["Steering speed", shown(params.steer_speed)],
    ["Brake limit", shown(params.brake_max)],
    ["Brake balance", shown(params.brake_balance)],
    ["Drag", shown(params.drag)],
    ["Downforce", shown(params.downforce)],
  ]);
  return [
    section("Car", summary),
    section("Ratings", ...ratingBars(ratings)),
    section("Wheels", wheelTable(await session.records("params.wheels"))),
    section("Handling", handling),
  ];
}

/** @type {Describer} */
async function vob(session, scene) {
  const file = await session.record("");
  const objects = await session.members("objects");
  const pages = await Promise.all(objects.map(({ path }) => session.records(`${path}.pages`)));
  const names = [...new Set(pages.flat().map((page) => shown(page.name)))].filter(Boolean);
  const summary = facts([
    ["Revision", shown(file.revision)],
    ["Objects", length(file.objects)],
    ["Triangles", formatCount(scene.triangles)],
  ]);
  const list = el("ul", { class: "names" }, ...names.map((name) => el("li", {}, name)));
  const remark = el("p", {}, "A VOB names its texture files, and holds none.");
  return [section("Car", summary), names.length > 0 && section("Texture pages", list, remark)];
}

/** @type {Describer} */
async function track(session, scene) {
  const file = await session.record("");
  // The length is stored with each level's graph, which a level may lack.
  const levels = file.directions ? "directions[0].levels" : "levels";
  const graphs = await Promise.all([0, 1, 2].map((i) => session.record(`${levels}[${i}].graph`)));
  const meters = Math.round(Number(graphs.find((graph) => graph.length)?.length?.value ?? 0));
  /** @param {number} count */
  const some = (count) => count > 0 && formatCount(count);
  const summary = facts([
    ["Name", shown(file.name)],
    ["Length", meters > 0 && `${formatCount(meters)} m`],
    ["Sectors", length(file.sectors)],
    ["Objects", length(file.objects)],
    ["Nodes", length(file.nodes)],
    ["Triangles", formatCount(scene.triangles)],
    ["Scenery", some(scene.props)],
    ["Start slots", some(scene.starts)],
    ["Checkpoints", some(scene.checkpoints)],
    ["Opponents' lines", some(scene.lines)],
  ]);
  return [section("Track", summary)];
}

/** @type {(session: Session, scene: Scene, pictures: Picture[]) => Promise<Child[]>} */
export async function details(session, scene, pictures) {
  const describe = { car, vob }[session.layout.kind] ?? track;
  const pages = el("div", { class: "pages" });
  fillLazily(pages, pictures, (picture) =>
    pictureButton(session, picture, () => address.go({ tab: "pictures", path: picture.path })),
  );
  return [
    ...(await describe(session, scene)),
    pictures.length > 0 && section("Texture pages", pages),
  ];
}
