// The small map over a track: where the camera is, and a click to go elsewhere.

import { el, paint } from "../dom.js";
import { oneAtATime } from "../engine.js";
import { clamp } from "../format.js";
import { drawing } from "../icons.js";
import { drawModel } from "../studio.js";
import { dot, sum } from "./pilot.js";
import { chosenOptions } from "./view.js";

/** @import { Options, Session } from "../session.js" */
/** @import { Camera } from "../studio.js" */
/** @import { Driver } from "./driver.js" */

const SIDE = 320;
// How far a click may miss the road, and how near the arrow comes to the edge, in sides.
const [AIM, EDGE] = [0.03, 0.04];

export class Minimap {
  #canvas = el("canvas", { width: "0", height: "0" });
  #arrow = drawing("arrow", "-10 -10 20 20", "M0-8l6 15-6-4-6 4z");
  element = el(
    "div",
    { class: "minimap", role: "img", "aria-label": "Small map", title: "Click to go there" },
    this.#canvas,
    this.#arrow,
  );

  #session;
  #key = "";
  /** @type {Options} */
  #options = [];
  /** The one that drew the map. @type {Camera | undefined} */
  #above;
  /** @type {Camera | undefined} */
  #camera;

  /** @param {Session} session @param {Driver} driver */
  constructor(session, driver) {
    this.#session = session;
    this.element.addEventListener("click", ({ clientX, clientY }) => {
      if (!this.#above) return;
      const { eye, right, up, pixel } = this.#above;
      const { left, top, width, height } = this.#canvas.getBoundingClientRect();
      const [x, y] = [(clientX - left) / width - 0.5, 0.5 - (clientY - top) / height];
      const meters = SIDE * pixel;
      driver.landFromAbove(sum([eye, 1], [right, x * meters], [up, y * meters]), AIM * meters);
    });
  }

  /** @type {(camera: Camera, edition: number) => void} */
  show(camera, edition) {
    const kept = ["with", "show", "reverse"];
    this.#options = chosenOptions(this.#session).filter(([name]) => kept.includes(name));
    const key = JSON.stringify([this.#options, edition]);
    if (key !== this.#key) this.#draw();
    this.#key = key;
    this.#camera = camera;
    this.#placeArrow();
  }

  #draw = oneAtATime(async () => {
    const frame = await drawModel(this.#session, [
      ...this.#options,
      ["view", "top"],
      ["size", `${SIDE}x${SIDE}`],
      ["samples", "4"],
      ["background", "transparent"],
    ]).catch(() => undefined);
    if (!frame) return;
    paint(this.#canvas, frame.image);
    this.#above = frame.camera;
    this.#placeArrow();
  });

  /** Beyond the map, the arrow stays at its edge. */
  #placeArrow() {
    const [above, camera] = [this.#above, this.#camera];
    if (!above || !camera) return;
    const away = sum([camera.eye, 1], [above.eye, -1]);
    /** @param {number} meters */
    const share = (meters) => `${100 * clamp(0.5 + meters / above.pixel / SIDE, EDGE, 1 - EDGE)}%`;
    Object.assign(this.#arrow.style, {
      left: share(dot(away, above.right)),
      top: share(-dot(away, above.up)),
      rotate: `${above.yaw - camera.yaw}rad`,
      visibility: "visible",
    });
  }
}
