// The panel of a picture set, a still, or the texture pages of a car or a track.

import * as address from "../address.js";
import { button, el, fill, fillLazily, messageOf, paint, whenSeen } from "../dom.js";
import { counted } from "../format.js";
import { icon } from "../icons.js";
import { about } from "../kinds.js";
import { drawSheet } from "../studio.js";
import { Loupe } from "./loupe.js";

/** @import { Picture, Session } from "../session.js" */
/** @import { Panel } from "../tabs.js" */

/** A small copy of a picture. @type {(session: Session, picture: Picture, act: () => void) => HTMLElement} */
export function pictureButton(session, picture, act) {
  const { path } = picture;
  const element = el("button", { type: "button", class: "tile", title: path, "aria-label": path });
  element.addEventListener("click", act);
  whenSeen(element, () =>
    session.picture(picture).then(
      (image) => fill(element, paint(el("canvas"), image)),
      () => fill(element, icon("warning")),
    ),
  );
  return element;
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

/** @param {Picture} picture */
const captionOf = ({ path, width, height, bits }) => `${path} · ${width} × ${height} · ${bits}-bit`;

/** @type {(session: Session, pictures: Picture[]) => Panel} */
export function picturesPanel(session, pictures) {
  const hasSheet = about(session.layout.kind).drawn === "sheet";
  const loupe = new Loupe(session.signal);
  const caption = el("p", { class: "hint" });
  const strip = el("aside", { class: "strip", "aria-label": "Pictures" });
  /** None stands for the sheet of them all. */
  const chosen = () =>
    pictures.find(({ path }) => path === address.get("path")) ??
    (hasSheet ? undefined : pictures[0]);
  /** @type {Map<Picture | undefined, Element>} */
  const tiles = new Map();
  /** @type {(picture: Picture | undefined, tile: Element) => Element} */
  const mark = (picture, tile) => {
    tiles.set(picture, tile);
    tile.setAttribute("aria-pressed", String(picture === chosen()));
    return tile;
  };
  const all = button({ label: "All", className: "tile" }, () => address.go({ path: null }));
  if (hasSheet) strip.append(mark(undefined, all));
  fillLazily(strip, pictures, (picture) =>
    mark(
      picture,
      pictureButton(session, picture, () => address.go({ path: picture.path })),
    ),
  );
  let drawn = Promise.resolve();

  async function draw() {
    const picture = chosen();
    const one = picture ?? (pictures.length === 1 ? pictures[0] : undefined);
    caption.textContent = one ? captionOf(one) : counted(pictures.length, "picture");
    loupe.element.setAttribute("aria-busy", "true");
    try {
      const image = picture
        ? session.picture(picture)
        : drawSheet(session, address.renderOptions());
      loupe.show(await image, caption.textContent);
    } catch (error) {
      loupe.fail(messageOf(error));
    }
    loupe.element.setAttribute("aria-busy", "false");
    loupe.element.dispatchEvent(new Event("offer", { bubbles: true }));
  }

  const foot = el("div", { class: "footbar" }, caption, zoomButtons(loupe));
  const scene = el("div", { class: "scene" }, loupe.element, foot);
  return {
    element: el("div", { class: "pictures" }, scene, pictures.length > 1 && strip),
    show() {
      for (const [picture, tile] of tiles) mark(picture, tile);
      drawn = draw();
    },
    async picture() {
      await drawn;
      return loupe.canvas.width ? { canvas: loupe.canvas, part: chosen()?.path } : null;
    },
    offers: () => loupe.canvas.width > 0,
    renderOptions: () => (chosen() ? null : address.renderOptions()),
  };
}
