// Line icons, as paths on a grid of 20.

const PATHS = {
  ahead: "M4 13l6-6 6 6",
  astern: "M4 7l6 6 6-6",
  back: "M12 4l-6 6 6 6",
  car: "M2.5 13v-2.5l2-1L7 6h5l3 3.5 2.5 1V13M7.5 13h5M4 13.5a1.6 1.6 0 1 0 0-.1M12.8 13.5a1.6 1.6 0 1 0 0-.1",
  check: "M4.5 10.5l3.5 3.5 7.5-8",
  chevron: "M8 6l4 4-4 4",
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
  command: "M3 4h14v12H3zM6 8l2.5 2L6 12M10.5 12.5H14",
  contrast:
    "M10 3.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13v13M11.3 4v12M12.6 4.5v11M13.9 5v10M15.2 7v6",
  convert: "M4 7h12l-3-3M16 13H4l3 3",
  copy: "M7.5 7.5h9v9h-9zM12.5 7.5v-4h-9v9h4",
  dots: "M10 4.2v.6M10 9.7v.6M10 15.2v.6",
  export: "M10 12V3M6.5 6.5L10 3l3.5 3.5M4 11v5.5h12V11",
  file: "M5 2.5h6l4 4v11H5zM11 2.5v4h4",
  fit: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  folder: "M2.5 4.5h5l2 2h8v9h-15z",
  import: "M3 10h9M8.5 6.5L12 10l-3.5 3.5M11 3.5h5.5v13H11",
  link: "M8 12l4-4M9 6l1.5-1.5a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 0 1-5-5L6 9",
  minus: "M5 10h10",
  next: "M8 4l6 6-6 6",
  picture: "M3 4h14v12H3zM3 13.5l4-4 4 4 2-2 4 3.5M13 7.5h.1",
  play: "M7 5l8 5-8 5z",
  plus: "M5 10h10M10 5v10",
  redo: "M12.5 4L16 7.5 12.5 11M16 7.5H8a4 4 0 0 0 0 8h3",
  reset: "M4 4v4h4M4.3 8A6 6 0 1 1 4.5 12.5",
  save: "M10 3v9.5M6 9l4 4 4-4M4 16.5h12",
  search: "M9 3.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M13 13l4 4",
  sound: "M3 9v2M6.5 6v8M10 3v14M13.5 7v6M17 9v2",
  stop: "M6 6h8v8H6z",
  text: "M4 5h12M4 10h12M4 15h7",
  time: "M10 5a6 6 0 1 0 0 12 6 6 0 0 0 0-12M10 8v3l2 1.5M8 2.5h4",
  track: "M5 17V3.5h11l-2.5 3.5 2.5 3.5H5",
  undo: "M7.5 4L4 7.5 7.5 11M4 7.5h8a4 4 0 0 1 0 8H9",
  warning: "M10 3l8 13.5H2zM10 8.5v3.5M10 14.2v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) => drawing("icon", "0 0 20 20", PATHS[name]);

/**
 * One path, as an ornament that a screen reader skips.
 * @param {string} className
 * @param {string} viewBox
 * @param {string} d
 */
export function drawing(className, viewBox, d) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", d);
  return svg;
}
