// What the address says of the stage. Beside the options of `render` it has "with", the names of
// further files with | between them; "skin", the path of a picture; and "move", how an eye moves.

import * as address from "../address.js";
import { rounded } from "../format.js";
import { lookUp } from "../names.js";
import { wardrobe } from "../wardrobe.js";

/** @import { Changes } from "../address.js" */
/** @import { Options, Session } from "../session.js" */
/** @import { Entry } from "../sources.js" */

/** @typedef {{ eye: number[], yaw: number, pitch: number }} Pose */

export const NO_CAMERA = address.without([...address.CAMERA_OPTIONS, "move"]);

export const resetView = () =>
  address.go(address.without([...address.RENDER_OPTIONS, "with", "skin", "move"]));

export const isReversed = () => !["0", "no"].includes(address.get("reverse") ?? "0");

/** @type {(pose: Pose, move: "orbit" | "drive" | "fly") => Changes} */
export const standingAt = ({ eye, yaw, pitch }, move) => ({
  view: null,
  move,
  eye: eye.map((value) => rounded(value, 3)).join(","),
  yaw: rounded(Math.atan2(Math.sin(yaw), Math.cos(yaw)), 4),
  pitch: rounded(pitch, 4),
});

export const companionNames = () => (address.get("with") ?? "").split("|").filter(Boolean);

/** @type {(session: Session, name: string) => Entry | undefined} */
export function companion(session, name) {
  const found = lookUp(name, session.entries);
  return found.length === 1 ? found[0] : undefined;
}

/** Without the files that a link names and that are not here. @type {(session: Session) => Options} */
export function chosenOptions(session) {
  const options = address.renderOptions();
  const skin = address.get("skin") ?? "";
  if (wardrobe().has(skin)) options.push(["skin", skin]);
  for (const entry of new Set(companionNames().map((name) => companion(session, name))))
    if (entry) options.push(["with", entry.name]);
  return options;
}
