// What is said of a drop, in a corner of the page: how far it is read, and what was left out.

import { button, el, fill, fillLazily } from "./dom.js";
import { counted, formatCount } from "./format.js";

/** @import { Scan } from "./drop.js" */
/** @import { Stranger } from "./sources.js" */

const NAMED_AT_ONCE = 6;
const report = el("div", { class: "drop-report", role: "alert", hidden: true });
export const notesElement = el("div", { class: "drop-notes" }, report);

export function closeReport() {
  report.hidden = true;
}

/** Shows a count and Cancel, until it is cancelled or the result is called. @param {Scan} scan */
export function showProgress(scan) {
  const count = el("p", {}, "Looking for files…");
  const bar = el("progress", { "aria-label": "Files read" });
  const cancel = button({ label: "Cancel" }, () => scan.abort());
  const note = el("div", { class: "drop-progress" }, count, cancel, bar);
  scan.tell = (done, total) => {
    count.textContent = total
      ? `Reading ${formatCount(done)} of ${counted(total, "file")}…`
      : `Found ${counted(done, "file")} so far…`;
    if (total) bar.value = done / total;
  };
  notesElement.append(note);
  scan.signal.addEventListener("abort", () => note.remove());
  return () => note.remove();
}

/** @param {Stranger[]} strangers */
function causes(strangers) {
  const list = el("ul");
  fillLazily(list, strangers, ({ path, cause }) => el("li", {}, el("b", {}, path), `: ${cause}`));
  return list;
}

/**
 * Names each file that was left out, with the cause. A game's folder has many, so those are folded.
 * @param {number} found
 * @param {Stranger[]} strangers
 */
export function showReport(found, strangers) {
  const title = `Found ${found ? counted(found, "file") : "no file"} of POD or Live for Speed`;
  const leftOut = `Left out: ${counted(strangers.length, found ? "other file" : "file")}`;
  const rest =
    strangers.length > NAMED_AT_ONCE
      ? [el("details", {}, el("summary", {}, leftOut), causes(strangers))]
      : [el("p", {}, leftOut), causes(strangers)];
  const close = button({ label: "Close", icon: "close", className: "bare" }, closeReport);
  fill(report, el("h2", {}, title), close, strangers.length > 0 && el("div", {}, ...rest));
  report.hidden = false;
}

window.addEventListener("keydown", ({ key }) => key === "Escape" && closeReport());
