// Small pictures of files, drawn one at a time in a worker of their own, so that they never hold up
// the open file.

import { el, fill, messageOf, paint } from "./dom.js";
import { Engine, oneAtATime } from "./engine.js";
import { icon } from "./icons.js";
import { about } from "./kinds.js";
import { Session } from "./session.js";
import { drawModel, drawSheet } from "./studio.js";

/** @import { Options } from "./session.js" */
/** @import { Entry } from "./sources.js" */

/** @type {Engine | undefined} */
let engine;

/** @type {(entry: Entry, entries: Entry[]) => Promise<ImageData>} */
async function draw(entry, entries) {
  engine ??= new Engine();
  const session = await new Session(engine, entry, new AbortController().signal).open(entries);
  const { drawn } = about(entry.kind);
  /** @type {Options} */
  const options = [
    ["size", "400x260"],
    ["background", "transparent"],
  ];
  if (drawn === "sheet") return drawSheet(session, options);
  if (drawn === "track") options.push(["view", "top"]);
  return (await drawModel(session, options)).image;
}

/** @type {WeakMap<Element, () => Promise<void>>} */
const jobs = new WeakMap();
/** The places on the screen that still wait. @type {Set<Element>} */
const waiting = new Set();

const drawWaiting = oneAtATime(async () => {
  for (const place of waiting) {
    waiting.delete(place);
    watcher.unobserve(place);
    await jobs.get(place)?.();
  }
});

const watcher = new IntersectionObserver((sightings) => {
  for (const { target, isIntersecting } of sightings)
    if (isIntersecting) waiting.add(target);
    else waiting.delete(target);
  drawWaiting();
});

/**
 * Fills `place` when it is on the screen, so what was scrolled past holds nothing up. If that
 * fails, its title says why.
 * @param {HTMLElement} place
 * @param {Entry} entry
 * @param {Entry[]} entries where a twin may be
 */
export function showThumbnail(place, entry, entries) {
  jobs.set(place, async () => {
    try {
      fill(place, paint(el("canvas"), await draw(entry, entries)));
      place.removeAttribute("title");
    } catch (error) {
      fill(place, icon("warning"));
      place.title = messageOf(error);
    }
  });
  watcher.observe(place);
}
