// A flat picture that can be zoomed and dragged. Its pixels stay square.

import { el, fill, notice, paint } from "../dom.js";
import { clamp } from "../format.js";
import { isKeyFor, listenForGestures } from "./gestures.js";

const MARGIN = 32;
const [MIN_SCALE, MAX_SCALE] = [1 / 16, 64];
const KEY_PIXELS = 48;
const TAP_PIXELS = 6;

export class Loupe {
  canvas = el("canvas", { role: "img", width: "0", height: "0" });
  #problem = el("div", { class: "problem" });
  element = el("div", { class: "stage loupe", tabindex: "0" }, this.canvas, this.#problem);
  readout = el("output", { "aria-label": "Zoom" });
  /** While it is not set, the picture fits the room. @type {number | undefined} */
  #chosenScale;
  #x = 0;
  #y = 0;
  /** Hears of a click that is no drag, with the pixel under it.
   * @type {(place: { x: number, y: number }) => void} */
  onTap = () => {};

  /** @param {AbortSignal} signal ends its hold on the keys */
  constructor(signal) {
    const pan = this.#pan.bind(this);
    listenForGestures(this.element, { drag: pan, pan, zoom: this.zoom.bind(this) });
    window.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    this.element.addEventListener("pointerdown", (down) => {
      this.element.addEventListener("pointerup", (up) => this.#onRelease(down, up), { once: true });
    });
    new ResizeObserver(() => this.#place()).observe(this.element);
  }

  /** @type {(image: ImageData, label: string) => void} */
  show(image, label) {
    const resized = image.width !== this.canvas.width || image.height !== this.canvas.height;
    paint(this.canvas, image).setAttribute("aria-label", label);
    fill(this.#problem);
    if (resized) this.fit();
  }

  /** @param {string} message */
  fail(message) {
    this.canvas.width = this.canvas.height = 0;
    fill(this.#problem, notice("This picture cannot be shown", message));
    this.fit();
  }

  fit() {
    this.#chosenScale = undefined;
    this.#x = this.#y = 0;
    this.#place();
  }

  /** The place (x, y), from the middle, stays still.
   * @type {(factor: number, x?: number, y?: number) => void} */
  zoom(factor, x = 0, y = 0) {
    const before = this.#scale;
    this.#chosenScale = clamp(before * factor, MIN_SCALE, MAX_SCALE);
    const shrink = 1 - this.#chosenScale / before;
    this.#pan((x - this.#x) * shrink, (y - this.#y) * shrink);
  }

  /** @type {(down: PointerEvent, up: PointerEvent) => void} */
  #onRelease(down, up) {
    if (up.button || Math.hypot(up.x - down.x, up.y - down.y) > TAP_PIXELS) return;
    const { left, top } = this.canvas.getBoundingClientRect();
    this.onTap({ x: (up.x - left) / this.#scale, y: (up.y - top) / this.#scale });
  }

  get #scale() {
    const { clientWidth, clientHeight } = this.element;
    const { width, height } = this.canvas;
    const room = Math.min((clientWidth - MARGIN) / width, (clientHeight - MARGIN) / height);
    return this.#chosenScale ?? clamp(room >= 1 ? Math.floor(room) : room, MIN_SCALE, 8);
  }

  /** @type {(dx: number, dy: number) => void} */
  #pan(dx, dy) {
    this.#x += dx;
    this.#y += dy;
    this.#place();
  }

  #place() {
    const scale = this.#scale;
    const [width, height] = [this.canvas.width * scale, this.canvas.height * scale];
    const reachX = Math.max(0, (width + MARGIN - this.element.clientWidth) / 2);
    const reachY = Math.max(0, (height + MARGIN - this.element.clientHeight) / 2);
    this.#x = clamp(this.#x, -reachX, reachX);
    this.#y = clamp(this.#y, -reachY, reachY);
    Object.assign(this.canvas.style, {
      width: `${width}px`,
      height: `${height}px`,
      left: `${Math.round((this.element.clientWidth - width) / 2 + this.#x)}px`,
      top: `${Math.round((this.element.clientHeight - height) / 2 + this.#y)}px`,
      imageRendering: scale >= 1 ? "pixelated" : "auto",
    });
    this.readout.value = this.canvas.width ? `${Math.round(scale * 100)}%` : "";
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const factor = { "+": 2, "=": 2, "-": 0.5 }[event.key];
    const way = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[
      event.key
    ];
    if (!isKeyFor(this.element, event)) return;
    if (factor) this.zoom(factor);
    else if (way) this.#pan(way[0] * KEY_PIXELS, way[1] * KEY_PIXELS);
    else return;
    event.preventDefault();
  }
}
