// An open file's heading: its name, what it is, and the buttons for all that is done with it.

import * as address from "./address.js";
import { button, el, fill } from "./dom.js";
import { historyButtons, taskButtons } from "./editing/editing.js";
import { formatSize } from "./format.js";
import { icon } from "./icons.js";
import { about } from "./kinds.js";
import { baseName, folderOf, provenance } from "./names.js";
import { copyCommand, copyLink, savePicture } from "./share.js";

/** @import { Session } from "./session.js" */
/** @import { Entry } from "./sources.js" */
/** @import { Panel } from "./tabs.js" */

const RELEASES = new Map([["oem", "OEM"]]);

/** @type {(entry: Entry, session?: Session) => string} */
function describe(entry, session) {
  const { version, release = "", wantsTwin } = session?.layout ?? {};
  const colors = session?.twin
    ? `colors from ${baseName(session.twin.path)}`
    : wantsTwin && "gray until its 16-bit version is opened too";
  return [
    about(entry.kind).name,
    version && `version ${version} ${RELEASES.get(release) ?? release}`,
    formatSize(session?.draft.blob.size ?? entry.size),
    folderOf(entry.path),
    provenance(entry),
    colors,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The button that stands for `menu` where there is no room for it.
 * @type {(menu: HTMLElement, signal: AbortSignal) => Element} */
function foldButton(menu, signal) {
  const unfold = (/** @type {boolean} */ open) => element.setAttribute("aria-expanded", `${open}`);
  const element = button({ label: "More actions", icon: "dots", className: "bare fold" }, () =>
    unfold(element.ariaExpanded !== "true"),
  );
  unfold(false);
  /** @param {Event} event */
  function close({ target }) {
    if (element.ariaExpanded !== "true" || element.contains(/** @type {Node} */ (target))) return;
    if (menu.contains(document.activeElement)) element.focus();
    unfold(false);
  }
  // Before a task's dialog opens, so that it gives the focus back to this button.
  window.addEventListener("click", close, { signal, capture: true });
  window.addEventListener("keydown", ({ key }) => key === "Escape" && close(new Event("")), {
    signal,
  });
  return element;
}

export class Heading {
  title = el("h1", { tabindex: "-1" });
  #name = el("div", { class: "title" }, this.title);
  #about = el("p", { class: "about" });
  #actions = el("div", { class: "actions" });
  /** @type {(panel?: Panel) => void} shows the buttons that this panel has a use for */
  offer = () => {};

  /** @param {Entry} entry */
  constructor(entry) {
    const href = address.hrefOfFile(null);
    const back = el("a", { class: "back", href, "aria-label": "All files" }, icon("back"));
    this.title.textContent = baseName(entry.path);
    this.#about.textContent = describe(entry);
    this.element = el(
      "header",
      { class: "title-bar" },
      back,
      this.#name,
      this.#about,
      this.#actions,
    );
  }

  /** @param {Session} session */
  attach(session) {
    const describeIt = () => fill(this.#about, describe(session.entry, session));
    session.onChange(describeIt);
    describeIt();
    const { mark, buttons } = historyButtons(session);
    const tasks = el("div", { class: "tasks" }, ...taskButtons(session), ...this.#sharing(session));
    this.#name.append(mark);
    fill(this.#actions, foldButton(tasks, session.signal), tasks, ...buttons);
  }

  /** @param {Session} session */
  #sharing(session) {
    /** @type {Panel | undefined} */
    let shown;
    const picture = button(
      { label: "Save picture", icon: "picture", className: "bare" },
      async () => {
        const picture = await shown?.picture?.();
        if (picture) savePicture(session, picture);
      },
    );
    const command = button({ label: "Copy command", icon: "command", className: "bare" }, () =>
      copyCommand(session.entry, shown?.renderOptions?.() ?? []),
    );
    this.offer = (panel) => {
      shown = panel;
      const isDrawn = panel?.offers?.() ?? true;
      picture.hidden = !isDrawn || !panel?.picture;
      command.hidden = !isDrawn || !panel?.renderOptions?.();
    };
    this.offer();
    return [
      picture,
      command,
      button({ label: "Copy link", icon: "link", className: "bare" }, () =>
        copyLink(session.entry),
      ),
    ];
  }
}
