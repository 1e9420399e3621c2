// The buttons that choose what the stage shows: body set, variant, viewpoint and markers, and
// behind "More" the layers, the LOD and the rarer markers.

import * as address from "../address.js";
import { button, el } from "../dom.js";
import { toast } from "../toast.js";
import { isReversed, NO_CAMERA } from "./view.js";

/** @import { Marker, looksOf } from "../studio.js" */
/** @import { Driver } from "./driver.js" */
/** @import { Pilot } from "./pilot.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {() => boolean} isOn
 * @property {() => unknown} choose
 * @property {() => number[]} [color] that the stage gives to it
 *
 * @typedef {{ element: HTMLElement, refresh: () => void, isRare?: boolean }} Group
 * @typedef {Awaited<ReturnType<typeof looksOf>>} Looks
 */

const USUAL_MARKERS = ["grid", "checkpoints", "lines"];
/** @type {Record<string, string>} */
const MARKER_LABELS = {
  hidden: "Hidden faces",
  repair: "Repair areas",
  proxies: "Collision shapes",
};

/** @type {(label: string, className: string, choices: Choice[]) => Group[]} none without choices */
function group(label, className, choices) {
  const buttons = choices.map((choice) => button(choice, choice.choose));
  const refresh = () => {
    for (const [i, { isOn, color }] of choices.entries()) {
      buttons[i].setAttribute("aria-pressed", String(isOn()));
      buttons[i].classList.toggle("keyed", Boolean(color));
      if (color) buttons[i].style.setProperty("--key", `color(srgb ${color().join(" ")})`);
    }
  };
  const element = el("div", { class: className, role: "group", "aria-label": label }, ...buttons);
  return choices.length > 0 ? [{ element, refresh }] : [];
}

/** Behind "More", with a word on what it is. @type {(groups: Group[], text: string) => Group[]} */
const rare = (groups, text) =>
  groups.map(({ element, refresh }) => {
    const words = el("p", {}, el("b", {}, element.getAttribute("aria-label")), ` ${text}`);
    return { element: el("section", {}, words, element), refresh, isRare: true };
  });

/** An option that counts from 0. @type {(name: string, labels: string[]) => Choice[]} */
const numbered = (name, labels) =>
  labels.map((label, i) => ({
    label,
    isOn: () => [`${i}`, label.toLowerCase()].includes(address.get(name)?.toLowerCase() ?? "0"),
    choose: () => address.go({ [name]: i ? String(i) : null }),
  }));

export const bodySetGroups = () =>
  group("Body set", "segments", numbered("set", ["Intact", "Damaged", "Wrecked"]));

/** Each button is also the legend of its marker. @param {Marker[]} markers */
export function markerGroups(markers) {
  const words = [...new Set(markers.map(({ word }) => word))];
  function shown() {
    const listed = (address.get("show") ?? "").toLowerCase().split(/\s*,\s*/);
    return words.filter((word) => listed.includes(word) || listed.includes("all"));
  }
  /** @type {(word: string) => Choice} */
  function choice(word) {
    const mine = markers.filter((marker) => marker.word === word);
    const isOn = () => shown().includes(word);
    const next = () => words.filter((other) => shown().includes(other) !== (other === word));
    return {
      label: MARKER_LABELS[word] ?? word[0].toUpperCase() + word.slice(1),
      isOn,
      choose: () => address.go({ show: next().join(",") || null }),
      color: () => (mine.find(({ reverse }) => Boolean(reverse) === isReversed()) ?? mine[0]).color,
    };
  }
  const usual = words.filter((word) => USUAL_MARKERS.includes(word));
  const others = words.filter((word) => !usual.includes(word));
  return [
    ...group("Markers", "chips", usual.map(choice)),
    ...rare(
      group("Further markers", "chips", others.map(choice)),
      "show what the game does not draw.",
    ),
  ];
}

/** A click adds one layer to those that are shown, or takes it away.
 * @type {(stage: Stage, layers: Looks["layers"]) => Choice[]} */
function layerChoices(stage, layers) {
  const spellings = layers.map(({ index, name }) => {
    const namesakes = layers.filter((other) => other.name.toLowerCase() === name.toLowerCase());
    return namesakes.length === 1 && /^[a-z][^,]*$/i.test(name) ? name : `${index}`;
  });
  // A click may come before the picture of the last one.
  function shown() {
    const listed = address.get("layers")?.split(",") ?? [];
    const isPlain = listed.length > 0 && listed.every((word) => spellings.includes(word));
    if (isPlain && !address.get("variant")) return listed;
    return spellings.filter((_, i) => ((stage.scene?.layers ?? 0) >>> layers[i].index) & 1);
  }
  /** @param {string} word */
  function toggle(word) {
    const next = spellings.filter((other) => shown().includes(other) !== (other === word));
    if (next.length > 0) address.go({ variant: null, layers: next.join(",") });
    else toast("One layer at least is shown");
  }
  const all = {
    label: "All layers",
    isOn: () => shown().length === layers.length,
    choose: () => address.go({ variant: null, layers: spellings.join(",") }),
  };
  const each = layers.map(({ index, name }, i) => ({
    label: name || `Layer ${index}`,
    isOn: () => shown().includes(spellings[i]),
    choose: () => toggle(spellings[i]),
  }));
  return layers.length > 1 ? [all, ...each] : [];
}

/** @type {(stage: Stage, looks: Looks) => Group[]} */
export function layerGroups(stage, { variants, layers }) {
  const cars = variants.map(({ name, layers: mask }, i) => ({
    label: name,
    isOn: () => stage.scene?.layers === mask,
    choose: () => address.go({ variant: i ? name : null, layers: null }),
  }));
  return [
    ...group("Variant", "segments", cars),
    ...rare(
      group("Layers", "chips", layerChoices(stage, layers)),
      "are the file's groups of parts. A variant is a set of them that makes one whole car.",
    ),
    ...rare(
      group("LOD", "segments", numbered("lod", ["Visible", "Shadow", "Collision"])),
      "is the level of detail: the mesh that is seen, or a simpler one for shadows or collisions.",
    ),
  ];
}

/** Overview and Map keep the direction that was last chosen.
 * @type {(pilot: Pilot, driver: Driver) => Group[]} */
export function viewpointGroups(pilot, driver) {
  /** @type {(label: string, stance: string, view: string | null) => Choice} */
  const outlook = (label, stance, view) => ({
    label,
    isOn: () => pilot.stance === stance,
    choose: () => address.go({ ...NO_CAMERA, view }),
  });
  /** @type {(label: string, reverse: boolean) => Choice} */
  const start = (label, reverse) => ({
    label,
    isOn: () => pilot.stance === "drive" && isReversed() === reverse,
    choose: () => address.go({ ...NO_CAMERA, view: "start", reverse: reverse ? "1" : null }),
  });
  const choices = [outlook("Overview", "orbit", null), outlook("Map", "map", "top")];
  for (const { word, reverse } of driver.survey?.markers ?? [])
    if (word === "grid") choices.push(start(reverse ? "Reverse start" : "Start", Boolean(reverse)));
  if (!driver.hasStart && driver.survey?.hasGround)
    choices.push({ ...start("Drive", false), choose: () => driver.goToStart() });
  return group("Viewpoint", "segments", choices);
}
