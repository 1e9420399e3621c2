// The panel of a car or a track: the stage, its buttons, and the details beside it.

import * as address from "../address.js";
import { backdropButton } from "../backdrop.js";
import { button, el, fill } from "../dom.js";
import { oneAtATime } from "../engine.js";
import { about } from "../kinds.js";
import { looksOf, survey } from "../studio.js";
import { bodySetGroups, layerGroups, markerGroups, viewpointGroups } from "./choices.js";
import { cockpit } from "./cockpit.js";
import { detailsPane } from "./details.js";
import { Driver } from "./driver.js";
import { companionGroups, skinGroups, takePictures } from "./extras.js";
import { Pilot } from "./pilot.js";
import { Stage } from "./stage.js";
import { Steering, steeringHint } from "./steering.js";
import { chosenOptions, companionNames, NO_CAMERA } from "./view.js";

/** @import { Options, Session } from "../session.js" */
/** @import { LocalFile } from "../sources.js" */
/** @import { Group } from "./choices.js" */

const ZOOM_STEP = 1.3;

export class ModelPanel {
  #choices = el("div", { class: "choices" });
  #rare = el("div", { class: "rare", hidden: true });
  #more = button({ label: "More", icon: "chevron", className: "more" }, () => this.#fold());
  #remark = el("p", { class: "remark", role: "status" });
  #hint = el("p", { class: "hint" });
  /** @type {Group[]} */
  #groups = [];
  /** What the groups were surveyed for, and what they were made of. */
  #keys = { asked: "", found: "" };
  #session;
  #stage;
  #pilot;
  #driver;
  #steering;
  #cockpit;
  #extras;

  /** @param {Session} session */
  constructor(session) {
    const refresh = () => this.#refresh();
    const isTrack = about(session.layout.kind).drawn === "track";
    const stage = new Stage(session, refresh);
    const pilot = new Pilot(stage, isTrack);
    const driver = new Driver(stage, pilot, refresh);
    const steering = new Steering(stage, pilot, driver, session.signal);
    this.#session = session;
    this.#stage = stage;
    this.#pilot = pilot;
    this.#driver = driver;
    this.#steering = steering;
    this.#cockpit = isTrack ? cockpit(session, stage, pilot, driver, steering) : undefined;
    this.#extras = isTrack ? companionGroups(session) : skinGroups(stage);
    this.#fold(address.get("layers") === null && address.get("lod") === null);
    const details = detailsPane(session);
    const toDetails = button(
      { label: "Details", icon: "astern", className: "more to-details" },
      () => details.scrollIntoView(),
    );
    const scene = el(
      "div",
      { class: "scene" },
      el("div", { class: "toolbar" }, this.#choices, toDetails),
      this.#rare,
      el("div", { class: "theater" }, stage.element, this.#cockpit?.element, this.#remark),
      el("div", { class: "footbar" }, this.#hint, this.#tools()),
    );
    this.element = el("div", { class: "model" }, scene, details);
  }

  /** @param {boolean} moving */
  show(moving) {
    if (!moving) this.#driver.isStuck = false;
    this.#stage.show(moving);
    this.#refresh();
  }

  hide() {
    this.#steering.stop();
  }

  offers() {
    return Boolean(this.#stage.scene) && !this.#stage.isBlank;
  }

  async picture() {
    this.#steering.stop();
    return (await this.#stage.rested()) ? { canvas: this.#stage.canvas } : null;
  }

  /** @param {LocalFile[]} files */
  take(files) {
    return this.#session.layout.kind === "vob" && takePictures(this.#stage, files);
  }

  /** The command has no first variant, and is told which file lies "under". @returns {Options} */
  renderOptions() {
    const { variant = "", base = 0 } = this.#stage.scene ?? {};
    const hasMarkers = address.get("view") === "start" || address.get("show");
    const options = this.#stage.options().filter(([name]) => name !== "reverse" || hasMarkers);
    const under = options.filter(([name]) => name === "with")[base - 1];
    if (under) under[0] = "under";
    return variant && !address.get("variant") ? [["variant", variant], ...options] : options;
  }

  #tools() {
    /** @type {(label: string, icon: "minus" | "plus" | "reset", act: () => void) => Element} */
    const tool = (label, icon, act) => button({ label, icon, className: "bare" }, act);
    const reset = () => (this.#pilot.isOnItsWay ? this.#driver.goToStart() : address.go(NO_CAMERA));
    return el(
      "div",
      { class: "tools" },
      tool("Zoom out", "minus", () => this.#steering.zoom(1 / ZOOM_STEP)),
      tool("Zoom in", "plus", () => this.#steering.zoom(ZOOM_STEP)),
      tool("Reset the camera", "reset", reset),
      backdropButton(),
    );
  }

  #fold(isFolded = !this.#rare.hidden) {
    this.#rare.hidden = isFolded;
    this.#more.setAttribute("aria-expanded", String(!isFolded));
  }

  #refresh() {
    this.#makeGroups();
    for (const group of this.#groups) group.refresh();
    this.#cockpit?.refresh();
    for (const [element, text] of /** @type {const} */ ([
      [this.#hint, steeringHint(this.#pilot)],
      [this.#remark, this.#whatIsAmiss()],
    ]))
      if (element.textContent !== text) element.textContent = text;
    this.element.dispatchEvent(new Event("offer", { bubbles: true }));
  }

  #whatIsAmiss() {
    const { scene, isBlank } = this.#stage;
    if (this.#pilot.stance === "drive")
      return this.#driver.isStuck ? "The way is blocked. Turn, or go back." : "";
    if (!scene || !isBlank) return "";
    if (scene.triangles + scene.props > 0) return "Nothing is in view. Turn, or reset the camera.";
    const isChosen = address.get("layers") || address.get("lod") || address.get("set");
    return `There is nothing to draw: ${isChosen ? "what is chosen" : "this file"} has no faces.`;
  }

  /** The buttons are made anew only if there are other things to choose, and so keep the focus. */
  #makeGroups = oneAtATime(async () => {
    const [session, stage, driver] = [this.#session, this.#stage, this.#driver];
    const asked = JSON.stringify([stage.edition, companionNames(), Boolean(stage.scene)]);
    if (asked === this.#keys.asked) return;
    this.#keys.asked = asked;
    const options = chosenOptions(session);
    const [looks, found] = await Promise.all([
      looksOf(session).catch(() => ({ variants: [], layers: [] })),
      survey(session, options).catch(() => undefined),
    ]);
    driver.survey = found;
    const key = JSON.stringify([looks, found?.markers, found?.hasGround]);
    if (key !== this.#keys.found) {
      const markers = markerGroups(found?.markers ?? []);
      if (this.#pilot.canFly)
        this.#setGroups([...viewpointGroups(this.#pilot, driver), ...markers, ...this.#extras]);
      else if (session.layout.kind === "vob")
        this.#setGroups([...layerGroups(stage, looks), ...this.#extras]);
      else this.#setGroups([...bodySetGroups(), ...markers]);
    }
    this.#keys.found = key;
    this.#refresh();
  });

  /** @param {Group[]} groups */
  #setGroups(groups) {
    const focused = document.activeElement;
    this.#groups = groups;
    const [usual, rare] = [false, true].map((wanted) =>
      groups.flatMap(({ element, isRare = false }) => (isRare === wanted ? [element] : [])),
    );
    fill(this.#choices, ...usual, rare.length > 0 && this.#more);
    fill(this.#rare, ...rare);
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus();
  }
}
