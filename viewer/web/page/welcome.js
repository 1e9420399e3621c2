// What the page shows while it has no files.

import { button, el, notice } from "./dom.js";
import { chooser } from "./drop.js";
import { logoAddress } from "./runtime.js";

/** @import { Receiver } from "./drop.js" */

/** @param {string} message */
export function unreachable(message) {
  const words = ["pod-viewer serve ", "--allow-origin ", location.origin];
  const command = el("code", {}, ...words.map((word) => el("span", {}, word)));
  return notice(
    "The files cannot be reached",
    `${message}.`,
    "In the game's folder, run:",
    command,
    button({ label: "Try again", icon: "reset" }, () => location.reload()),
  );
}

/**
 * @param {Receiver} receive
 * @param {Element | string | false} remark why there are none, or which one the link asks for
 */
export function welcome(receive, remark) {
  return el(
    "div",
    { class: "welcome" },
    el("h1", { class: "brand" }, el("img", { src: logoAddress, alt: "" }), "pod-viewer"),
    el("p", {}, "Cars, tracks, pictures and sounds of POD: Planet of Death and Live for Speed."),
    typeof remark === "string" ? el("p", { class: "remark" }, remark) : remark,
    el(
      "div",
      { class: "drop-zone" },
      el("h2", {}, "Drop a game folder or files here"),
      el("p", {}, "They are read in your browser. Nothing leaves this machine."),
      el("div", {}, chooser("folder", receive, "primary"), chooser("files", receive)),
    ),
  );
}
