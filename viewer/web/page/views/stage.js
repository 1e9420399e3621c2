// The canvas of a model. It is drawn coarsely while the view moves, and in full once it rests.
// Full pictures have a worker of their own, so a drag never waits for one.

import * as address from "../address.js";
import { button, el, fill, messageOf, notice, paint } from "../dom.js";
import { Engine, oneAtATime } from "../engine.js";
import { clamp } from "../format.js";
import { drawModel, onStage } from "../studio.js";
import { keepPictures, onNewPictures } from "../wardrobe.js";
import { chosenOptions, resetView } from "./view.js";

/** @import { Call } from "../engine.js" */
/** @import { Options, Session } from "../session.js" */
/** @import { Camera, Frame, Scene } from "../studio.js" */

const REST_MS = 120;
const DRAFT_MS = 25;
// A jump to another view gets a draft too if its full picture would take longer than this.
const SLOW_MS = 200;
// On a dense screen, more pixels than this cost time and show nothing more.
const MOST_PIXELS = 2_400_000;

const finisher = new Engine();

/** @param {ImageData} image */
function isBlank({ data }) {
  const pixels = new Uint32Array(data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]);
}

export class Stage {
  canvas = el("canvas", { role: "img", width: "0", height: "0" });
  #problem = el("div", { class: "problem" });
  element = el("div", { class: "stage", tabindex: "0" }, this.canvas, this.#problem);
  /**
   * Of the last picture, with `pixel` in CSS pixels; none just after the view has jumped.
   * @type {Camera | undefined}
   */
  camera;
  /** Of the last picture; none if it could not be drawn. @type {Scene | undefined} */
  scene;
  /** Whether the last full picture was all of one color. */
  isBlank = false;
  /** Counts the changes of the model that the address does not show. */
  edition = 0;

  #session;
  #copy;
  #onPicture;
  /** The view to show. A new array means a new view. @type {Options} */
  #wanted = [];
  #shownEdition = 0;
  #busy = false;
  #holds = 0;
  #jumps = 0;
  #restTimer = 0;
  #draftScale = 0.75;
  #fullMs = 0;
  /** @type {(() => void)[]} */
  #waiters = [];

  /**
   * @param {Session} session
   * @param {() => void} onPicture told after each picture, and each failure
   */
  constructor(session, onPicture = () => {}) {
    this.#session = session;
    this.#copy = session.copyTo(finisher);
    this.#onPicture = onPicture;
    this.canvas.setAttribute("aria-label", `A picture of ${session.entry.path}`);
    const resizes = new ResizeObserver(() => this.show(true));
    resizes.observe(this.element);
    session.signal.addEventListener("abort", () => resizes.disconnect());
    const renew = () => {
      this.edition++;
      this.show(true);
    };
    session.onChange(renew);
    keepPictures(session.entry.beside());
    onNewPictures(renew, session.signal);
  }

  /** Not behind another of the file's tabs, or of the browser's. */
  get isSeen() {
    return this.element.clientWidth > 0 && !document.hidden && !this.#session.signal.aborted;
  }

  /** The address's options, with the stage's own size unless they have one. @returns {Options} */
  options() {
    const chosen = chosenOptions(this.#session);
    if (address.get("size") !== null) return chosen;
    const { clientWidth, clientHeight } = this.element;
    const most = Math.max(1, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
    const density = Math.min(devicePixelRatio, most);
    const size = `${Math.round(clientWidth * density)}x${Math.round(clientHeight * density)}`;
    return [...chosen, ["size", size]];
  }

  /** Follows the address. @param {boolean} moving */
  show(moving) {
    if (!this.element.clientWidth || !this.element.clientHeight) return;
    this.#fitCanvas();
    const [options, first] = [this.options(), this.#wanted.length === 0];
    const isSame = JSON.stringify(options) === JSON.stringify(this.#wanted);
    if (isSame && this.edition === this.#shownEdition) return;
    this.#wanted = options;
    this.#shownEdition = this.edition;
    this.#setBusy(true);
    if (!moving) {
      this.camera = undefined;
      this.#jumps++;
    }
    if (moving || this.#fullMs > SLOW_MS || (first && !address.get("size"))) this.#draft();
    this.#finishIn(moving ? REST_MS : 0);
  }

  /** While the camera is under way, a slow frame is no rest. @param {boolean} isHeld */
  hold(isHeld) {
    this.#holds += isHeld ? 1 : -1;
    this.#finishIn(REST_MS);
  }

  /** Whether there is a picture, once the view is at rest. */
  async rested() {
    if (this.#busy) await new Promise((resolve) => this.#waiters.push(() => resolve(null)));
    return this.canvas.width > 0;
  }

  /** The records of a call on the model that is shown. What fails it fails the picture too, which
   * says so. @param {Call} call */
  async ask(...call) {
    const asking = onStage(this.#session, chosenOptions(this.#session), call);
    return (await asking.catch(() => undefined))?.records ?? [];
  }

  /** @param {number} milliseconds */
  #finishIn(milliseconds) {
    clearTimeout(this.#restTimer);
    if (this.#holds === 0) this.#restTimer = setTimeout(this.#finish, milliseconds);
  }

  #draft = oneAtATime(async () => {
    const [jumps, start] = [this.#jumps, performance.now()];
    const sides = [this.canvas.clientWidth, this.canvas.clientHeight];
    const size = sides.map((side) => Math.ceil(side * this.#draftScale)).join("x");
    /** @type {Options} */
    const options = [...this.#wanted, ["size", size], ["samples", "1"]];
    // What stops a draft stops the full picture too, which says so.
    const frame = await drawModel(this.#session, options).catch(() => undefined);
    if (frame && this.#busy && jumps === this.#jumps) this.#present(frame, false);
    const time = performance.now() - start;
    const step = time > 1.5 * DRAFT_MS ? -1 / 8 : time < DRAFT_MS / 2 ? 1 / 8 : 0;
    this.#draftScale = clamp(this.#draftScale + step, 3 / 8, 1);
  });

  #finish = oneAtATime(async () => {
    if (!this.#busy) return;
    const [options, start] = [this.#wanted, performance.now()];
    const result = await this.#copy.then((copy) => drawModel(copy, options)).catch(messageOf);
    this.#fullMs = performance.now() - start;
    if (options !== this.#wanted) return;
    if (typeof result === "string") this.#showProblem(result);
    else this.#present(result, isBlank(result.image));
    this.#setBusy(false);
  });

  /** @type {(frame: Frame, blank: boolean) => void} */
  #present({ image, camera, scene }, blank) {
    paint(this.canvas, image);
    const shown = this.canvas.clientHeight || image.height;
    this.camera = { ...camera, pixel: (camera.pixel * image.height) / shown };
    this.scene = scene;
    this.isBlank = blank;
    fill(this.#problem);
    this.#onPicture();
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#busy = busy;
    this.element.setAttribute("aria-busy", String(busy));
    if (!busy) for (const resolve of this.#waiters.splice(0)) resolve();
  }

  /** The canvas fills the stage; but one of a given size has that size, or as much as fits. */
  #fitCanvas() {
    const [width, height] = (address.get("size") ?? "").split(/x/i).map(Number);
    const { clientWidth, clientHeight } = this.element;
    const scale = Math.min(1, clientWidth / width, clientHeight / height);
    this.canvas.style.width = `${width * scale || clientWidth}px`;
    this.canvas.style.height = `${height * scale || clientHeight}px`;
  }

  /** @param {string} message */
  #showProblem(message) {
    this.camera = this.scene = undefined;
    this.isBlank = true;
    this.canvas.width = this.canvas.height = 0;
    const isChosen = chosenOptions(this.#session).length > 0;
    const way = isChosen && button({ label: "Reset the view" }, resetView);
    fill(this.#problem, notice("This view cannot be drawn", message, way));
    this.#onPicture();
  }
}
