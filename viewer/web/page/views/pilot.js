// Moves the camera by changing the address. Where it is and which way it faces come from the
// renderer, so nothing here knows about projections or axes.

import * as address from "../address.js";
import { clamp, rounded } from "../format.js";
import { standingAt } from "./view.js";

/** @import { Camera } from "../studio.js" */
/** @import { Stage } from "./stage.js" */

const MAX_PITCH = 1.55;
// A driver looks a little down. Within this, flight is level and does not sink through the road.
const LEVEL_PITCH = 0.15;
const [MIN_ZOOM, MAX_ZOOM] = [0.2, 100];

/** @type {(a: number[], b: number[]) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** The sum of vectors, each times a factor. @param {[number[], number][]} terms */
export const sum = (...terms) =>
  [0, 1, 2].map((i) => terms.reduce((total, [vector, factor]) => total + vector[i] * factor, 0));

/** The same camera, turned where it stands.
 * @type {(camera: Camera, yaw: number, pitch: number) => Camera} */
function turned(camera, yaw, pitch) {
  const { sin, cos } = Math;
  const level = sum([camera.forward, cos(camera.pitch)], [camera.up, sin(camera.pitch)]);
  const sky = sum([camera.up, cos(camera.pitch)], [camera.forward, -sin(camera.pitch)]);
  const by = yaw - camera.yaw;
  const ahead = sum([level, cos(by)], [camera.right, -sin(by)]);
  const right = sum([camera.right, cos(by)], [level, sin(by)]);
  const forward = sum([ahead, cos(pitch)], [sky, -sin(pitch)]);
  const up = sum([sky, cos(pitch)], [ahead, sin(pitch)]);
  return { ...camera, yaw, pitch, right, up, forward };
}

/** By meters. @type {(camera: Camera, right: number, up: number, ahead: number) => Camera} */
const moved = (camera, right, up, ahead) => ({
  ...camera,
  eye: sum([camera.eye, 1], [camera.right, right], [camera.up, up], [camera.forward, ahead]),
});

export class Pilot {
  #stage;

  /**
   * @param {Stage} stage
   * @param {boolean} canFly a track; the camera only circles a car
   */
  constructor(stage, canFly) {
    this.#stage = stage;
    this.canFly = canFly;
  }

  /** How the camera stands: circling the model, over a map, on the road, or free. */
  get stance() {
    const [view, move] = [address.get("view"), address.get("move")];
    if (view === "top") return "map";
    if (!this.canFly) return "orbit";
    if (address.get("eye") === null) return view === "start" ? "drive" : "orbit";
    return move === "drive" || move === "orbit" ? move : "fly";
  }

  get isOnItsWay() {
    return this.stance === "drive" || this.stance === "fly";
  }

  /** The address is ahead of the last picture while the view moves. @returns {Camera | undefined} */
  get camera() {
    const camera = this.#stage.camera;
    if (!camera) return undefined;
    /** @param {"yaw" | "pitch" | "zoom"} name */
    const number = (name) => Number(address.get(name) ?? camera[name]);
    const eye = address.get("eye")?.split(",").map(Number) ?? camera.eye;
    const zoom = number("zoom");
    const pixel = (camera.pixel * camera.zoom) / zoom;
    const pitch = this.stance === "map" ? camera.pitch : number("pitch");
    return { ...turned(camera, number("yaw"), pitch), eye, zoom, pixel };
  }

  /** By radians: to the left, and down. @type {(yaw: number, pitch: number) => void} */
  turn(yaw, pitch) {
    const { camera, stance } = this;
    if (!camera || stance === "map") return;
    const next = turned(
      camera,
      camera.yaw + yaw,
      clamp(camera.pitch + pitch, -MAX_PITCH, MAX_PITCH),
    );
    if (stance === "orbit" && address.get("eye") === null) {
      const angles = standingAt(next, stance);
      address.adjust({ yaw: angles.yaw, pitch: angles.pitch });
    } else if (stance === "orbit") {
      // The model's middle keeps its place in the picture.
      const middle = this.#stage.scene?.middle ?? camera.eye;
      const away = sum([camera.eye, 1], [middle, -1]);
      const [x, y, z] = [camera.right, camera.up, camera.forward].map((way) => dot(away, way));
      address.adjust(standingAt(moved({ ...next, eye: middle }, x, y, z), stance));
    } else address.adjust(standingAt(next, stance));
  }

  /** The address of the same view in free flight. A zoom becomes a nearer eye, not a long lens. */
  takingOff() {
    const { camera } = this;
    if (!camera) return undefined;
    const toMiddle = sum([this.#stage.scene?.middle ?? camera.eye, 1], [camera.eye, -1]);
    const nearer =
      this.stance === "orbit" ? dot(toMiddle, camera.forward) * (1 - 1 / camera.zoom) : 0;
    return { ...standingAt(moved(camera, 0, 0, nearer), "fly"), zoom: null };
  }

  /** By meters. @type {(right: number, up: number, ahead: number) => void} */
  fly(right, up, ahead) {
    if (this.stance !== "fly") address.adjust(this.takingOff() ?? {});
    const { camera } = this;
    if (!camera) return;
    const level = turned(camera, camera.yaw, 0);
    const risen = moved(level, right, up, 0).eye;
    const way = Math.abs(camera.pitch) < LEVEL_PITCH ? level.forward : camera.forward;
    address.adjust(standingAt({ ...camera, eye: sum([risen, 1], [way, ahead]) }, "fly"));
  }

  /** Drags an overview or a map by CSS pixels. @type {(dx: number, dy: number) => void} */
  pan(dx, dy) {
    const { camera } = this;
    if (!camera) return;
    const changes = standingAt(moved(camera, -dx * camera.pixel, dy * camera.pixel, 0), "orbit");
    address.adjust(this.stance === "map" ? { eye: changes.eye } : changes);
  }

  /** A map stays still at the place (x, y), in CSS pixels from its middle.
   * @type {(factor: number, x?: number, y?: number) => void} */
  zoom(factor, x = 0, y = 0) {
    const { camera } = this;
    if (!camera) return;
    const zoom = clamp(camera.zoom * factor, MIN_ZOOM, MAX_ZOOM);
    const shift = camera.zoom / zoom - 1;
    if (this.stance === "map" && (x || y)) this.pan(x * shift, y * shift);
    address.adjust({ zoom: rounded(zoom, 3) });
  }
}
