// The panel of a picture set, a still, or the texture pages of a car or a track.

import * as address from "../address.js";
import { button, el, fill, fillLazily, messageOf, paint, whenSeen } from "../dom.js";
import { picker } from "../drop.js";
import { dropZone, isPicture } from "../editing/files.js";
import { replacePart } from "../editing/parts.js";
import { Report } from "../editing/report.js";
import { counted } from "../format.js";
import { icon } from "../icons.js";
import { about } from "../kinds.js";
import { drawSheet } from "../studio.js";
import { Loupe } from "./loupe.js";

/** @import { Picture, Session } from "../session.js" */
/** @import { LocalFile } from "../sources.js" */

const ONE_PICTURE = { type: "image/", isNamed: isPicture };
const SHEET_GAP = 8;

/** @type {WeakMap<Session, Report>} */
const reports = new WeakMap();

/** A replacement is told of under the picture, wherever it was dropped. @param {Session} session */
function reportOf(session) {
  const report = reports.get(session) ?? new Report();
  reports.set(session, report);
  return report;
}

/** @type {(session: Session, path: string, files: LocalFile[]) => void} */
function replace(session, path, [{ file }]) {
  address.go({ tab: about(session.layout.kind).drawn === "sheet" ? null : "pictures", path });
  replacePart(session, path, file, reportOf(session));
}

/** A small copy of a picture. @type {(session: Session, picture: Picture, act: () => void) => HTMLElement} */
export function pictureButton(session, picture, act) {
  const { path } = picture;
  const element = el("button", { type: "button", class: "tile", title: path, "aria-label": path });
  element.addEventListener("click", act);
  const draw = () => {
    session.draft.addEventListener("change", () => whenSeen(element, draw), {
      once: true,
      signal: session.signal,
    });
    session.picture(picture).then(
      ({ image }) => fill(element, paint(el("canvas"), image)),
      () => fill(element, icon("warning")),
    );
  };
  whenSeen(element, draw);
  return dropZone(element, "Replace", (files) => replace(session, path, files), ONE_PICTURE);
}

/** @param {Loupe} loupe */
function zoomButtons(loupe) {
  return el(
    "div",
    { class: "tools" },
    loupe.readout,
    button({ label: "Zoom out", icon: "minus", className: "bare" }, () => loupe.zoom(0.5)),
    button({ label: "Zoom in", icon: "plus", className: "bare" }, () => loupe.zoom(2)),
    button({ label: "Fit", icon: "fit", className: "bare" }, () => loupe.fit()),
  );
}

/** The sheet has its pictures in rows, as lines have words.
 * @type {(pictures: Picture[], width: number, place: { x: number, y: number }) => Picture | undefined} */
function pictureOnSheet(pictures, width, place) {
  let [x, y, bottom] = [SHEET_GAP, SHEET_GAP, 0];
  return pictures
    .filter(({ isShown }) => isShown)
    .find((picture) => {
      if (x > SHEET_GAP && x + picture.width + SHEET_GAP > width) [x, y] = [SHEET_GAP, bottom];
      const [dx, dy] = [place.x - x, place.y - y];
      x += picture.width + SHEET_GAP;
      bottom = Math.max(bottom, y + picture.height + SHEET_GAP);
      return dx >= 0 && dy >= 0 && dx < picture.width && dy < picture.height;
    });
}

/** @param {Uint8Array} colors red, green and blue of each */
function swatches(colors) {
  const count = colors.length / 3;
  const rgba = Uint8ClampedArray.from({ length: count * 4 }, (_, i) =>
    i % 4 === 3 ? 255 : colors[i - (i >> 2)],
  );
  const label = `The ${count} colors that it can store`;
  const canvas = paint(el("canvas"), new ImageData(rgba, Math.min(count, 64)));
  return el("figure", { class: "palette", title: label }, canvas, el("figcaption", {}, label));
}

export class PicturesPanel {
  #session;
  /** @type {Picture[]} */
  #pictures = [];
  #hasSheet;
  #loupe;
  #caption = el("p", { class: "hint" });
  #palette = el("div");
  #strip = el("aside", { class: "strip", "aria-label": "Pictures" });
  /** @type {Map<string, Element>} by their paths */
  #tiles = new Map();
  #drawn = Promise.resolve();
  #replace = picker({ label: "Replace", icon: "import" }, (files) => this.#take(files));

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#hasSheet = about(session.layout.kind).drawn === "sheet";
    const loupe = new Loupe(session.signal);
    this.#loupe = loupe;
    loupe.onTap = (place) => this.#onTap(place);
    const isOne = (/** @type {LocalFile} */ file) => isPicture(file) && Boolean(this.#single);
    dropZone(loupe.element, "Replace this picture", (files) => this.#take(files), {
      ...ONE_PICTURE,
      isNamed: isOne,
    });
    const foot = el(
      "div",
      { class: "footbar" },
      this.#caption,
      this.#palette,
      this.#replace,
      zoomButtons(loupe),
    );
    const scene = el("div", { class: "scene" }, loupe.element, reportOf(session).element, foot);
    this.element = el("div", { class: "pictures" }, scene, this.#strip);
    session.onChange(() => this.element.hidden || this.show());
  }

  /** Its path; "" stands for the sheet of them all. */
  get #chosen() {
    return address.get("path") ?? (this.#hasSheet ? "" : (this.#pictures[0]?.path ?? ""));
  }

  /** The one picture that is shown, if it is one. */
  get #single() {
    if (!this.#chosen && this.#pictures.length === 1) return this.#pictures[0];
    return this.#pictures.find(({ path }) => path === this.#chosen);
  }

  /** @param {LocalFile[]} files */
  #take(files) {
    if (this.#single) replace(this.#session, this.#single.path, files);
  }

  /** @param {{ x: number, y: number }} place */
  #onTap(place) {
    if (this.#chosen || this.#single || address.get("size")) return;
    const picture = pictureOnSheet(this.#pictures, this.#loupe.canvas.width, place);
    if (picture) address.go({ path: picture.path });
  }

  /** @type {(path: string, tile: Element) => Element} */
  #mark(path, tile) {
    this.#tiles.set(path, tile);
    tile.setAttribute("aria-pressed", String(path === this.#chosen));
    return tile;
  }

  async #fillStrip() {
    const pictures = await this.#session.pictures();
    if (JSON.stringify(pictures) !== JSON.stringify(this.#pictures)) {
      this.#pictures = pictures;
      this.#tiles.clear();
      const all = button({ label: "All", className: "tile" }, () => address.go({ path: null }));
      fill(this.#strip, this.#hasSheet && this.#mark("", all));
      fillLazily(this.#strip, pictures, (picture) =>
        this.#mark(
          picture.path,
          pictureButton(this.#session, picture, () => address.go({ path: picture.path })),
        ),
      );
    }
    this.#strip.hidden = pictures.length < 2 && Boolean(this.#single);
    for (const [path, tile] of this.#tiles) this.#mark(path, tile);
  }

  async #draw() {
    await this.#fillStrip();
    const [session, one] = [this.#session, this.#single];
    const all = `${counted(this.#pictures.length, "picture")}. Choose one to see or replace it.`;
    const caption = one ? `${one.path} · ${one.width} × ${one.height} · ${one.bits}-bit` : all;
    this.#caption.textContent = caption;
    this.#replace.hidden = !one;
    fill(this.#palette);
    if (this.#chosen && !one) throw new Error(`This file has no picture ${this.#chosen}.`);
    const own = one && (await session.picture(one));
    const image =
      own && this.#chosen ? own.image : await drawSheet(session, address.renderOptions());
    this.#loupe.show(image, caption);
    if (own?.palette.length) fill(this.#palette, swatches(own.palette));
  }

  show() {
    const { element } = this.#loupe;
    element.setAttribute("aria-busy", "true");
    const drawn = this.#drawn.then(async () => {
      if (drawn !== this.#drawn) return;
      await this.#draw().catch((error) => this.#loupe.fail(messageOf(error)));
      element.setAttribute("aria-busy", String(drawn !== this.#drawn));
      element.dispatchEvent(new Event("offer", { bubbles: true }));
    });
    this.#drawn = drawn;
  }

  async picture() {
    await this.#drawn;
    return this.offers() ? { canvas: this.#loupe.canvas, part: this.#chosen } : null;
  }

  offers() {
    return this.#loupe.canvas.width > 0;
  }

  renderOptions() {
    return this.#chosen ? null : address.renderOptions();
  }
}
