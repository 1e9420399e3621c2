// An open file: its heading, its tabs, and the panel of the chosen one.

import * as address from "./address.js";
import { button, el, fill, messageOf, notice } from "./dom.js";
import { Engine } from "./engine.js";
import { formatSize } from "./format.js";
import { icon } from "./icons.js";
import { about } from "./kinds.js";
import { baseName, folderOf } from "./names.js";
import { Session } from "./session.js";
import { copyCommand, copyLink, savePicture } from "./share.js";
import { tabsOf } from "./tabs.js";

/** @import { Layout } from "./session.js" */
/** @import { Entry } from "./sources.js" */
/** @import { Panel, Tab } from "./tabs.js" */

const engine = new Engine();
const RELEASES = new Map([["oem", "OEM"]]);

/** @type {(title: string) => Element} */
function titleBar(title) {
  const href = address.hrefOfFile(null);
  const back = el("a", { class: "back", href, "aria-label": "All files" }, icon("back"));
  return el("header", { class: "title-bar" }, back, el("h1", { tabindex: "-1" }, title));
}

/** For a NAME that means no file, or several. @type {(name: string, found: Entry[]) => Element} */
export function missingFile(name, found) {
  const links = found.map(({ path }) =>
    el("li", {}, el("a", { href: address.hrefOfFile(path) }, path)),
  );
  const why =
    found.length > 0
      ? notice(`${found.length} files have this name`, el("ul", {}, ...links))
      : notice("There is no such file", `No file of either game here is called ${name}.`);
  return el("article", { class: "file" }, titleBar(name), why);
}

/** @type {(entry: Entry, layout?: Layout) => string} */
function describe(entry, layout) {
  const release = layout?.release && (RELEASES.get(layout.release) ?? layout.release);
  const version = layout?.version && `version ${layout.version} ${release}`;
  const parts = [about(entry.kind).name, version, formatSize(entry.size), folderOf(entry.path)];
  return parts.filter(Boolean).join(" · ");
}

export class FileView {
  #closer = new AbortController();
  #about = el("p", { class: "about" });
  #tabList = el("div", { class: "tabs", role: "tablist" });
  #body = el("div", { class: "panels" }, el("p", { class: "wait" }, "Opening…"));
  /** @type {Map<Tab, { handle: HTMLElement, panel?: Panel }>} */
  #tabs = new Map();
  /** @type {Panel | undefined} */
  #panel;
  /** @type {Session | undefined} */
  #session;

  #save = button({ label: "Save picture", icon: "save" }, async () => {
    const picture = await this.#panel?.picture?.();
    if (picture && this.#session) savePicture(this.#session, picture);
  });
  #command = button({ label: "Copy command", icon: "command" }, () =>
    copyCommand(this.entry, this.#panel?.renderOptions?.() ?? []),
  );

  /**
   * @param {Element} parent
   * @param {Entry} entry
   * @param {Entry[]} entries where a twin may be
   */
  constructor(parent, entry, entries) {
    this.entry = entry;
    const bar = titleBar(baseName(entry.path));
    const link = button({ label: "Copy link", icon: "link" }, () => copyLink(entry));
    bar.append(this.#about, el("div", { class: "actions" }, this.#save, this.#command, link));
    this.#about.textContent = describe(entry);
    this.#save.hidden = this.#command.hidden = true;
    this.#tabList.addEventListener("keydown", (event) => this.#onTabKey(event));
    // After a click on a tab, the arrow keys are for its picture.
    this.#tabList.addEventListener("click", ({ detail }) => detail && this.#focusPicture());
    this.#body.addEventListener("offer", () => this.#offer());
    fill(parent, el("article", { class: "file" }, bar, this.#tabList, this.#body));
    bar.querySelector("h1")?.focus();
    this.#open(entries).catch((error) =>
      fill(this.#body, notice("This file cannot be opened", messageOf(error))),
    );
  }

  /** @param {Entry[]} entries */
  async #open(entries) {
    const session = await new Session(engine, this.entry, this.#closer.signal).open(entries);
    this.#session = session;
    this.#about.textContent = describe(this.entry, session.layout);
    for (const [i, tab] of (await tabsOf(session)).entries()) {
      const handle = button({ label: tab.label }, () => address.go({ tab: i ? tab.id : null }));
      handle.setAttribute("role", "tab");
      if (tab.count) handle.append(el("span", { class: `count ${tab.id}` }, String(tab.count)));
      this.#tabs.set(tab, { handle });
      this.#tabList.append(handle);
    }
    fill(this.#body);
    this.show(false);
  }

  /** Follows the address. @param {boolean} moving */
  show(moving) {
    const tabs = [...this.#tabs.keys()];
    const chosen = tabs.find(({ id }) => id === address.get("tab")) ?? tabs[0];
    for (const [tab, state] of this.#tabs) {
      if (tab === chosen && !state.panel) {
        state.panel = tab.make();
        state.panel.element.setAttribute("role", "tabpanel");
        state.panel.element.setAttribute("aria-label", tab.label);
        this.#body.append(state.panel.element);
      }
      if (tab === chosen) this.#panel = state.panel;
      if (tab !== chosen) state.panel?.hide?.();
      if (state.panel) state.panel.element.hidden = tab !== chosen;
      state.handle.setAttribute("aria-selected", String(tab === chosen));
    }
    this.#panel?.show?.(moving);
    this.#offer();
  }

  #offer() {
    const isDrawn = this.#panel?.offers?.() ?? true;
    this.#save.hidden = !isDrawn || !this.#panel?.picture;
    this.#command.hidden = !isDrawn || !this.#panel?.renderOptions?.();
  }

  #focusPicture() {
    const stage = this.#panel?.element.querySelector(".stage");
    if (stage instanceof HTMLElement) stage.focus({ preventScroll: true });
  }

  close() {
    this.#closer.abort();
  }

  /** @param {KeyboardEvent} event */
  #onTabKey({ key, target, altKey }) {
    if (!(target instanceof Element) || altKey) return;
    const next = { ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling }[key];
    if (!(next instanceof HTMLElement)) return;
    next.focus();
    next.click();
  }
}
