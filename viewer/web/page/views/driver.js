// The camera on the road. wasm/driving.c says where each step leads.

import * as address from "../address.js";
import { oneAtATime } from "../engine.js";
import { isReversed, NO_CAMERA, standingAt } from "./view.js";

/** @import { Call } from "../engine.js" */
/** @import { Survey } from "../studio.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { Stage } from "./stage.js" */

// In meters a second.
export const PACE = 22;
const LAP_PACE = 32;
// A frame that takes longer slows the camera, rather than throw it past a corner.
const LONGEST_FRAME_SECONDS = 0.2;
// With fewer meters left, a lap begins anew.
const LAP_IS_OVER = 30;
// A point this far up has all the ground under it.
const SKY = 1e5;

/**
 * Calls `step` for each frame until it gives false or the stage is out of sight.
 * @param {Stage} stage
 * @param {(seconds: number) => Promise<boolean>} step
 */
export async function eachFrame(stage, step) {
  stage.hold(true);
  for (let last = performance.now(), goesOn = true; goesOn; ) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    goesOn = stage.isSeen && (await step(Math.min((now - last) / 1000, LONGEST_FRAME_SECONDS)));
    last = now;
  }
  stage.hold(false);
}

export class Driver {
  /** @type {Survey | undefined} */
  survey;
  isPlaying = false;
  /** Whether the last step met a wall or an edge head on. */
  isStuck = false;

  #stage;
  #pilot;
  #onChange;
  #owed = 0;
  #altitude = 0;
  /** Where the camera last drove. @type {address.Changes | undefined} */
  #lastPlace;

  /** @param {Stage} stage @param {Pilot} pilot @param {() => void} onChange of isPlaying */
  constructor(stage, pilot, onChange) {
    this.#stage = stage;
    this.#pilot = pilot;
    this.#onChange = onChange;
  }

  get hasLap() {
    return Boolean(isReversed() ? this.survey?.reverseLap : this.survey?.lap);
  }

  get hasStart() {
    return Boolean(this.survey?.markers.some(({ word }) => word === "grid"));
  }

  /** Meters a second in flight: as on the road near it, and faster far from it. */
  get airspeed() {
    this.#measure();
    return PACE + this.#altitude / 2;
  }

  #measure = oneAtATime(async () => {
    const eye = this.#pilot.camera?.eye;
    if (eye) this.#altitude = (await this.#stage.ask("altitude", ...eye))[0]?.meters ?? 0;
  });

  /** Ahead, or back. @param {number} meters */
  drive(meters) {
    this.#owed += meters;
    return this.#pay();
  }

  #pay = oneAtATime(async () => {
    const [from, meters] = [this.#pilot.camera, this.#owed];
    this.#owed = 0;
    if (!from || !meters) return;
    const [to] = await this.#stage.ask("drive", ...from.eye, from.yaw, from.pitch, meters);
    const now = this.#pilot.camera;
    const hasJumped = !now || now.eye.some((at, i) => Math.abs(at - from.eye[i]) > 0.01);
    if (!to || hasJumped || this.#pilot.stance !== "drive") return;
    // The head may have turned in the meantime.
    const [yaw, pitch] = [now.yaw + to.yaw - from.yaw, now.pitch + to.pitch - from.pitch];
    this.isStuck = Boolean(to.stuck);
    this.#lastPlace = standingAt({ eye: to.eye, yaw, pitch }, "drive");
    address.adjust(this.#lastPlace);
  });

  /** @param {Call} call one that gives a place on the road */
  async #goTo(...call) {
    const [pose] = await this.#stage.ask(...call);
    if (!pose) return;
    this.#lastPlace = standingAt(pose, "drive");
    address.go({ ...NO_CAMERA, ...this.#lastPlace });
  }

  /** Onto the road under a point, or within `reach` meters of that.
   * @type {(point: number[], reach: number) => Promise<void>} */
  land(point, reach) {
    const yaw = this.#pilot.camera?.yaw ?? 0;
    return this.#goTo("land", Number(isReversed()), ...point, yaw, reach);
  }

  /** As `land`, for a place on a map. @type {(point: number[], reach: number) => Promise<void>} */
  landFromAbove([x, y], reach) {
    return this.land([x, y, SKY], reach);
  }

  /** Without start slots, that is the lap's start, the first checkpoint or the middle. */
  goToStart() {
    const gate = this.survey?.gate;
    if (this.hasStart) address.go({ ...NO_CAMERA, view: "start" });
    else if (this.hasLap) this.#goTo("lap", Number(isReversed()), 0);
    else if (gate) this.land([gate[0], gate[1], gate[2] + 1], 0);
    else if (this.#stage.scene) this.landFromAbove(this.#stage.scene.middle, 0);
  }

  /** To the nearest place of the lap; without one, to where the camera last drove. */
  backToTheRoad() {
    const eye = this.#pilot.camera?.eye;
    if (this.hasLap && eye) this.land(eye, Number.MAX_VALUE);
    else if (this.#lastPlace) address.go({ ...NO_CAMERA, ...this.#lastPlace });
    else this.goToStart();
  }

  /** From where the camera drives, or else from the start, up to the lap's end. */
  async playLap() {
    const way = Number(isReversed());
    let meters = await this.#placeInLap(way);
    await this.#goTo("lap", way, meters);
    if (this.isPlaying) return;
    this.#setPlaying(true);
    let eye = address.get("eye");
    await eachFrame(this.#stage, async (seconds) => {
      meters += LAP_PACE * seconds;
      const [pose] = await this.#stage.ask("lap", way, meters);
      if (!pose || !this.isPlaying || address.get("eye") !== eye) return false;
      if (this.#pilot.stance !== "drive") return false;
      address.adjust(standingAt(pose, "drive"));
      eye = address.get("eye");
      return pose.left > 0;
    });
    this.pause();
  }

  pause() {
    if (this.isPlaying) this.#setPlaying(false);
  }

  /** @param {number} way */
  async #placeInLap(way) {
    const eye = this.#pilot.camera?.eye;
    if (!eye || this.#pilot.stance !== "drive" || address.get("view") === "start") return 0;
    const meters = (await this.#stage.ask("place_in_lap", way, ...eye))[0]?.meters ?? 0;
    const length = (way ? this.survey?.reverseLap : this.survey?.lap) ?? 0;
    return length - meters < LAP_IS_OVER ? 0 : meters;
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    this.#onChange();
  }
}
