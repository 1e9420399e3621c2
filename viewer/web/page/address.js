// The address is the page's only state: views read it, and change it through here.

/** @import { Options } from "./session.js" */

/** @typedef {Record<string, string | null>} Changes null takes a parameter out */

export const CAMERA_OPTIONS = ["yaw", "pitch", "eye", "zoom"];
export const RENDER_OPTIONS = [
  ...["set", "variant", "layers", "lod", "view", "reverse", ...CAMERA_OPTIONS],
  ...["show", "background", "samples", "size"],
];

// Safari allows a hundred changes of the address in ten seconds.
const WRITE_EVERY_MS = 150;

let params = new URLSearchParams(location.search);
let pendingWrite = 0;
/** @type {(moving: boolean) => void} */
let listener = () => {};

/** @param {string} name */
export const get = (name) => params.get(name);

/** @returns {Options} */
export function renderOptions() {
  return RENDER_OPTIONS.filter((name) => params.has(name)).map((name) => [name, get(name) ?? ""]);
}

/** @type {(names: string[]) => Changes} */
export const without = (names) => Object.fromEntries(names.map((name) => [name, null]));

/** @type {(base: URLSearchParams, changes: Changes) => URLSearchParams} */
function changed(base, changes) {
  const result = new URLSearchParams(base);
  for (const [name, value] of Object.entries(changes))
    if (value === null) result.delete(name);
    else result.set(name, value);
  return result;
}

/** Leaves / : and , as they are, so that a link can be read. @param {URLSearchParams} of */
function href(of) {
  const query = of.toString().replace(/%2F|%3A|%2C/g, decodeURIComponent);
  return location.pathname + (query && `?${query}`);
}

/** A file's first view, or with null the list of files.
 * @type {(file: string | null, options?: Changes) => string} */
export const hrefOfFile = (file, options) =>
  href(changed(new URLSearchParams(), { data: get("data"), file, ...options }));

export const link = () => new URL(href(params), location.href).href;

/** The view's address on the server that has its files. */
export const pathOnServer = () =>
  `/${href(changed(params, { data: null })).slice(location.pathname.length)}`;

function write() {
  clearTimeout(pendingWrite);
  pendingWrite = 0;
  history.replaceState(null, "", href(params));
}

/** Goes to an address, as a step that Back undoes. @param {string} to */
export function visit(to) {
  if (pendingWrite) write();
  if (to !== href(params)) history.pushState(null, "", to);
  params = new URLSearchParams(location.search);
  listener(false);
}

/** @param {Changes} changes */
export function go(changes) {
  visit(href(changed(params, changes)));
}

/** Says the same in other words, so nothing needs to follow. @param {Changes} changes */
export function reword(changes) {
  params = changed(params, changes);
  write();
}

/** Changes the address without a step for Back, as the camera does. @param {Changes} changes */
export function adjust(changes) {
  params = changed(params, changes);
  pendingWrite ||= setTimeout(write, WRITE_EVERY_MS);
  listener(true);
}

/** @param {(moving: boolean) => void} onChange */
export function follow(onChange) {
  listener = onChange;
  window.addEventListener("popstate", () => {
    clearTimeout(pendingWrite);
    pendingWrite = 0;
    params = new URLSearchParams(location.search);
    listener(false);
  });
  window.addEventListener("click", (event) => {
    const anchor =
      event.target instanceof Element && event.target.closest("a:not([download], [target])");
    if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    visit(anchor.getAttribute("href") ?? "");
  });
}
