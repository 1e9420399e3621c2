// Building the page. Text only ever enters it as text nodes and attribute values, never as markup.

import { icon } from "./icons.js";

/** @import { IconName } from "./icons.js" */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | undefined>} attributes false leaves one out
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    if (value) element.setAttribute(name, value === true ? "" : value);
  fill(element, ...children);
  return element;
}

/** @type {(element: Element, ...children: Child[]) => void} */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * With the class "bare", only the icon shows.
 * @param {{ label: string, icon?: IconName, className?: string }} look
 * @param {() => unknown} act
 */
export function button({ label, icon: name, className }, act) {
  const element = el(
    "button",
    { type: "button", class: className, title: name && label },
    name && icon(name),
    el("span", {}, label),
  );
  element.addEventListener("click", () => act());
  return element;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * A message in place of content.
 * @param {string} title
 * @param {Child[]} rest
 */
export function notice(title, ...rest) {
  const parts = rest.map((part) => (typeof part === "string" ? el("p", {}, part) : part));
  return el(
    "div",
    { class: "notice", role: "alert" },
    icon("warning"),
    el("h2", {}, title),
    ...parts,
  );
}

/** A canvas rounds the colors of pixels that are partly clear, so the true ones are kept beside it.
 * @type {WeakMap<HTMLCanvasElement, ImageData>} */
export const painted = new WeakMap();

/** @type {(canvas: HTMLCanvasElement, image: ImageData) => HTMLCanvasElement} */
export function paint(canvas, image) {
  painted.set(canvas, image);
  canvas.width = image.width;
  canvas.height = image.height;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** @type {WeakMap<Element, () => unknown>} */
const onFirstSight = new WeakMap();
const watcher = new IntersectionObserver((sightings) => {
  for (const { target, isIntersecting } of sightings)
    if (isIntersecting) {
      watcher.unobserve(target);
      onFirstSight.get(target)?.();
    }
});

/** Puts work off until `element` is on the screen.
 * @type {(element: Element, act: () => unknown) => void} */
export function whenSeen(element, act) {
  onFirstSight.set(element, act);
  watcher.observe(element);
}

/**
 * Fills `parent` a batch at a time as it is scrolled, so that no file has too many items.
 * @template T
 * @param {Element} parent
 * @param {T[]} items
 * @param {(item: T, index: number) => Element} make
 */
export function fillLazily(parent, items, make, first = 0) {
  const batch = items.slice(first, first + 200).map((item, i) => make(item, first + i));
  parent.append(...batch);
  const next = first + batch.length;
  if (next < items.length)
    whenSeen(batch[batch.length - 1], () => fillLazily(parent, items, make, next));
}
