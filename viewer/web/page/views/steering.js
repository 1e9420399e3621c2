// What each gesture, key and thumb button does to the camera.

import { eachFrame, PACE } from "./driver.js";
import { isKeyFor, listenForGestures } from "./gestures.js";

/** @import { Driver } from "./driver.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { Stage } from "./stage.js" */

const RADIANS_PER_PIXEL = 0.008;
// A head turns more slowly than a model does.
const LOOK_GAIN = 0.4;
// A second.
const [STEERING_RADIANS, PAN_PIXELS] = [1.3, 600];
// What a tap on a key is worth, and a pinch to twice the size.
const [TAP_SECONDS, PINCH_SECONDS] = [0.04, 0.5];
const HASTE = 2.5;

/** Letters go by their place, so they also lie together on a French keyboard.
 * @param {KeyboardEvent} event */
function actionOf({ key, code }) {
  if (key === "+" || key === "=") return "in";
  if (key === "-" || key === "_") return "out";
  return /^(Key[WASDQE]|Arrow\w+)$/.test(code) ? code : "";
}

export class Steering {
  #stage;
  #pilot;
  #driver;
  /** Actions by the key or the button that began them. @type {Map<unknown, string>} */
  #held = new Map();
  #isRunning = false;
  #isFast = false;

  /** @param {Stage} stage @param {Pilot} pilot @param {Driver} driver @param {AbortSignal} signal */
  constructor(stage, pilot, driver, signal) {
    this.#stage = stage;
    this.#pilot = pilot;
    this.#driver = driver;
    listenForGestures(stage.element, {
      zoom: (factor, x, y) => this.zoom(factor, x, y),
      pan: (dx, dy) => this.#pan(dx, dy),
      drag: (dx, dy, touch) => this.#drag(dx, dy, touch),
    });
    window.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    window.addEventListener("keyup", (event) => this.#onKey(event), { signal });
    window.addEventListener("blur", () => this.#held.clear(), { signal });
    document.addEventListener("visibilitychange", () => this.stop(), { signal });
  }

  /** @type {(source: unknown, action: string) => Promise<void>} */
  async press(source, action) {
    if (this.#held.has(source)) return;
    this.#driver.pause();
    this.#held.set(source, action);
    this.#step(new Set([action]), TAP_SECONDS);
    if (this.#isRunning) return;
    this.#isRunning = true;
    await eachFrame(this.#stage, async (seconds) => {
      await this.#step(new Set(this.#held.values()), seconds);
      return this.#held.size > 0;
    });
    this.#isRunning = false;
    this.#held.clear();
  }

  /** @param {unknown} source */
  release(source) {
    this.#held.delete(source);
  }

  stop() {
    this.#held.clear();
    this.#driver.pause();
  }

  /** On its way the camera goes ahead or back instead.
   * @type {(factor: number, x?: number, y?: number) => void} */
  zoom(factor, x, y) {
    const seconds = Math.log2(factor) * PINCH_SECONDS;
    this.#driver.pause();
    if (this.#pilot.stance === "drive") this.#driver.drive(PACE * seconds);
    else if (this.#pilot.stance === "fly") this.#pilot.fly(0, 0, this.#driver.airspeed * seconds);
    else this.#pilot.zoom(factor, x, y);
  }

  /** @type {(dx: number, dy: number) => void} */
  #pan(dx, dy) {
    if (!this.#pilot.isOnItsWay) this.#pilot.pan(dx, dy);
    if (this.#pilot.stance !== "fly") return;
    const meters = this.#driver.airspeed / PAN_PIXELS;
    this.#pilot.fly(-dx * meters, dy * meters, 0);
  }

  /** @type {(dx: number, dy: number, touch: boolean) => void} */
  #drag(dx, dy, touch) {
    // On its way a mouse turns the head, as in a game, while a finger takes hold of the world.
    const look = touch ? -LOOK_GAIN : LOOK_GAIN;
    const gain = RADIANS_PER_PIXEL * (this.#pilot.isOnItsWay ? look : 1);
    this.#driver.pause();
    if (this.#pilot.stance === "map") this.#pilot.pan(dx, dy);
    else this.#pilot.turn(-dx * gain, dy * gain);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    this.#isFast = event.shiftKey;
    const action = actionOf(event);
    if (event.type === "keyup") this.release(event.code);
    if (event.type === "keyup" || !action || !isKeyFor(this.#stage.element, event)) return;
    event.preventDefault();
    this.press(event.code, action);
  }

  /** @type {(held: Set<string>, seconds: number) => Promise<void>} */
  async #step(held, seconds) {
    /** @type {(less: string, more: string) => number} */
    const axis = (less, more) => (Number(held.has(more)) - Number(held.has(less))) * seconds;
    const [across, down] = [axis("ArrowLeft", "ArrowRight"), axis("ArrowUp", "ArrowDown")];
    const [right, up, ahead] = [axis("KeyA", "KeyD"), axis("KeyQ", "KeyE"), axis("KeyS", "KeyW")];
    const [pilot, haste] = [this.#pilot, this.#isFast ? HASTE : 1];
    if (axis("out", "in")) this.zoom(Math.exp(1.5 * axis("out", "in")));
    if (pilot.stance === "drive") {
      const [steer, pedal] = [Math.sign(across + right), Math.sign(ahead - down)];
      if (steer) pilot.turn(-steer * STEERING_RADIANS * seconds, 0);
      if (pedal) await this.#driver.drive(pedal * PACE * haste * seconds);
    } else if (pilot.stance === "map") {
      const [dx, dy] = [-across - right, ahead - down];
      if (dx || dy) pilot.pan(PAN_PIXELS * dx, PAN_PIXELS * dy);
    } else {
      const gain = pilot.stance === "fly" ? STEERING_RADIANS : 2.2;
      if (across || down) pilot.turn(-gain * across, 0.7 * gain * down);
      if (!pilot.canFly && (right || ahead)) pilot.pan(-PAN_PIXELS * right, PAN_PIXELS * ahead);
      if (!pilot.canFly || !(right || up || ahead)) return;
      const speed = this.#driver.airspeed * haste;
      pilot.fly(right * speed, up * speed, ahead * speed);
    }
  }
}

/** One line that says how to steer now. @param {Pilot} pilot */
export function steeringHint({ canFly, stance }) {
  if (matchMedia("(pointer: coarse)").matches) {
    if (stance === "map") return "Drag to move · Pinch to zoom";
    if (stance === "orbit") return "Drag to turn · Two fingers zoom and move";
    return `Hold the arrows to ${stance} · Drag to look`;
  }
  return {
    map: "Drag to move · Scroll to zoom",
    orbit: `Drag to turn · Scroll to zoom · Shift and drag to move${canFly ? " · W to take off" : ""}`,
    drive: "W A S D or the arrows to drive · Shift for speed · Drag to look",
    fly: "W A S D to fly · Q E for down and up · Shift for speed · Drag to look",
  }[stance];
}
