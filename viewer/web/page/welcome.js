// What the page shows while it has no files.

import { Card } from "./card.js";
import { el, fill, messageOf } from "./dom.js";
import { chooser } from "./drop.js";
import { about } from "./kinds.js";
import { byPath, withoutExtension } from "./names.js";
import { logoAddress, textInside } from "./runtime.js";
import { sampleEntries } from "./sources.js";

/** @import { Receiver } from "./drop.js" */

const WHAT_TO_CHOOSE = {
  POD: "The folder that it is installed in. Or cars (.BV3, .BV4) and tracks (.BL3, .BL4) from DATA\\BINARY in it",
  "Live for Speed": "Its data folder. Or cars (.vob), tracks (.smx, .pth) and layouts (.lyt)",
};

/** One version of each sample. Opening any of them lists them all. */
async function sampleCards() {
  const samples = await sampleEntries();
  const chosen = new Set(samples.flatMap(({ path }) => byPath(withoutExtension(path), samples)));
  return [...chosen].map((entry) => {
    const card = new Card(entry, samples);
    card.caption(about(entry.kind).name);
    return card.element;
  });
}

function samples() {
  const list = el("ul", { class: "gallery" });
  sampleCards().then(
    (cards) => fill(list, ...cards),
    (error) => list.replaceWith(el("p", {}, `They cannot be shown: ${messageOf(error)}.`)),
  );
  return el("section", { class: "samples" }, el("h2", {}, "No game at hand? Try a sample"), list);
}

/** @param {Receiver} receive */
function dropZone(receive) {
  const hints = Object.entries(WHAT_TO_CHOOSE).flatMap(([game, what]) => [
    el("dt", {}, game),
    el("dd", {}, what),
  ]);
  return el(
    "section",
    { class: "drop-zone" },
    el("h2", {}, "Drop a game folder or files here"),
    el("p", {}, "They are read in your browser. Nothing leaves this machine."),
    el("div", {}, chooser("folder", receive, "primary"), chooser("files", receive)),
    el("dl", {}, ...hints),
  );
}

function licenses() {
  const text = textInside("licenses");
  return text && el("details", {}, el("summary", {}, "Licenses"), el("pre", {}, text));
}

/**
 * @param {Receiver} receive
 * @param {Element[]} makers buttons for new files
 * @param {Element | string | false} remark why there are none, or which one the link asks for
 */
export function welcome(receive, makers, remark) {
  const make = el("h2", {}, "Or make your own, from a 3D model");
  return el(
    "div",
    { class: "welcome" },
    el("h1", { class: "brand" }, el("img", { src: logoAddress, alt: "" }), "pod-viewer"),
    el(
      "p",
      {},
      "Look at, change and make cars and tracks of POD: Planet of Death and Live for Speed.",
    ),
    typeof remark === "string" ? el("p", { class: "remark", role: "status" }, remark) : remark,
    dropZone(receive),
    samples(),
    makers.length > 0 && el("section", { class: "makers" }, make, ...makers),
    licenses(),
  );
}
