// What lies over a track's picture: the ways to get about, the small map, and buttons for thumbs.

import * as address from "../address.js";
import { button, el } from "../dom.js";
import { toast } from "../toast.js";
import { Minimap } from "./minimap.js";

/** @import { IconName } from "../icons.js" */
/** @import { Session } from "../session.js" */
/** @import { Driver } from "./driver.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Steering } from "./steering.js" */

// In CSS pixels: how far the middle of the map may miss the road.
const AIM = 12;

/** Acts as its key does while it is held. Keys have no need of it, so Tab passes it by.
 * @type {(steering: Steering, label: string, icon: IconName, key: string) => HTMLElement} */
function thumbButton(steering, label, icon, key) {
  const element = button({ label, icon, className: "bare" }, () => {});
  element.tabIndex = -1;
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    steering.press(element, key);
  });
  for (const end of ["pointerup", "pointercancel", "lostpointercapture"])
    element.addEventListener(end, () => steering.release(element));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  return element;
}

/** @param {Steering} steering */
function thumbPads(steering) {
  /** @param {[string, IconName, string][]} buttons */
  const pad = (...buttons) =>
    el("div", { class: "pad" }, ...buttons.map((each) => thumbButton(steering, ...each)));
  return {
    wheel: pad(["Turn left", "back", "ArrowLeft"], ["Turn right", "next", "ArrowRight"]),
    lift: pad(["Go up", "plus", "KeyE"], ["Go down", "minus", "KeyQ"]),
    pedals: pad(["Go ahead", "ahead", "KeyW"], ["Go back", "astern", "KeyS"]),
  };
}

/** @type {(pilot: Pilot, driver: Driver) => Record<string, HTMLElement>} */
function wayButtons(pilot, driver) {
  function playLap() {
    if (driver.isPlaying) driver.pause();
    else if (driver.hasLap) driver.playLap();
    else toast("There is no line to follow. A lap needs the opponents' lines, or a path.", 5000);
  }
  function switchFlight() {
    const { camera } = pilot;
    if (camera && pilot.stance === "fly") driver.land(camera.eye, 0);
    else address.go(pilot.takingOff() ?? {});
  }
  function driveHere() {
    const { camera } = pilot;
    if (camera) driver.landFromAbove(camera.eye, AIM * camera.pixel);
  }
  return {
    lap: button({ label: "Play lap", icon: "play" }, playLap),
    flight: button({ label: "Free flight" }, switchFlight),
    road: button({ label: "Back to the road" }, () => driver.backToTheRoad()),
    here: button({ label: "Drive from here" }, driveHere),
  };
}

/** @type {(session: Session, stage: Stage, pilot: Pilot, driver: Driver, steering: Steering) =>
 *   { element: HTMLElement, refresh: () => void }} */
export function cockpit(session, stage, pilot, driver, steering) {
  const { lap, flight, road, here } = wayButtons(pilot, driver);
  const { wheel, lift, pedals } = thumbPads(steering);
  const map = new Minimap(session, driver);
  const sight = el("div", { class: "sight" });
  const thumbs = el("div", { class: "thumbs" }, wheel, lift, pedals);
  const ways = el("div", { class: "ways" }, lap, flight, road, here);
  const element = el("div", { class: "cockpit", hidden: true }, ways, map.element, sight, thumbs);

  function refresh() {
    const { stance, camera } = pilot;
    const hasGround = Boolean(driver.survey?.hasGround);
    const hadFocus = ways.contains(document.activeElement);
    element.hidden = !stage.scene || !driver.survey;
    lap.hidden = !hasGround;
    lap.setAttribute("aria-disabled", String(!driver.hasLap));
    lap.setAttribute("aria-pressed", String(driver.isPlaying));
    flight.hidden = stance === "map";
    flight.setAttribute("aria-pressed", String(stance === "fly"));
    road.hidden = !hasGround || !(stance === "fly" || (stance === "drive" && driver.hasLap));
    here.hidden = sight.hidden = !hasGround || stance !== "map";
    map.element.hidden = thumbs.hidden = !pilot.isOnItsWay;
    lift.hidden = stance !== "fly";
    if (hadFocus && !ways.querySelector(":focus:not([hidden])")) stage.element.focus();
    if (camera && pilot.isOnItsWay) map.show(camera, stage.edition);
  }
  return { element, refresh };
}
