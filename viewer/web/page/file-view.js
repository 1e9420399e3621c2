// An open file: its heading, its tabs, and the panel of the chosen one.

import * as address from "./address.js";
import { button, el, fill, messageOf, notice } from "./dom.js";
import { Engine, oneAtATime } from "./engine.js";
import { Heading } from "./heading.js";
import { Session } from "./session.js";
import { tabsOf } from "./tabs.js";

/** @import { Entry } from "./sources.js" */
/** @import { Panel, Tab } from "./tabs.js" */

/** @typedef {{ handle: HTMLElement, count: HTMLElement, panel?: Panel, path?: string | null }} TabState */

// The counts wait, so that the picture follows an edit first.
const RECOUNT_MS = 250;
const engine = new Engine();

export class FileView {
  #closer = new AbortController();
  #heading;
  #tabList = el("div", { class: "tabs", role: "tablist" });
  #body = el("div", { class: "panels" });
  /** @type {Map<Tab, TabState>} */
  #tabs = new Map();
  #recountTimer = 0;
  /** @type {Session | undefined} */
  session;
  /** @type {Panel | undefined} */
  panel;

  /**
   * @param {Element} parent
   * @param {Entry} entry
   * @param {Entry[]} entries where a twin may be
   */
  constructor(parent, entry, entries) {
    this.entry = entry;
    this.#heading = new Heading(entry);
    this.#tabList.addEventListener("keydown", (event) => this.#onTabKey(event));
    // After a click on a tab, the arrow keys are for its picture.
    this.#tabList.addEventListener("click", ({ detail }) => detail && this.#focusPicture());
    this.#body.addEventListener("offer", () => this.#heading.offer(this.panel));
    fill(
      parent,
      el("article", { class: "file" }, this.#heading.element, this.#tabList, this.#body),
    );
    this.#heading.title.focus();
    this.#try(entries);
  }

  /** @param {Entry[]} entries */
  #try(entries) {
    fill(this.#body, el("p", { class: "wait" }, "Opening…"));
    this.#open(entries).catch((error) => {
      const again = button({ label: "Try again" }, () => this.#try(entries));
      fill(this.#body, notice("This file cannot be opened", messageOf(error), again));
    });
  }

  /** @param {Entry[]} entries */
  async #open(entries) {
    const session = await new Session(engine, this.entry, this.#closer.signal).open(entries);
    for (const [i, tab] of (await tabsOf(session)).entries()) {
      const handle = button({ label: tab.label }, () =>
        address.go({ tab: i ? tab.id : null, path: state.path ?? null }),
      );
      /** @type {TabState} */
      const state = { handle, count: el("span", { class: `count of-${tab.id}`, hidden: true }) };
      handle.setAttribute("role", "tab");
      handle.hidden = Boolean(tab.isForEdits);
      handle.append(state.count);
      this.#tabs.set(tab, state);
      this.#tabList.append(handle);
    }
    this.session = session;
    this.#heading.attach(session);
    session.onChange(() => {
      clearTimeout(this.#recountTimer);
      this.#recountTimer = setTimeout(this.#recount, RECOUNT_MS);
    });
    fill(this.#body);
    this.show(false);
    this.#recount();
  }

  #recount = oneAtATime(async () => {
    for (const [tab, { count, handle }] of this.#tabs) {
      const number = (await tab.count?.().catch(() => 0)) ?? 0;
      count.textContent = String(number);
      count.hidden = number === 0;
      handle.hidden &&= !this.session?.draft.isEdited;
    }
  });

  /** Follows the address. @param {boolean} moving */
  show(moving) {
    const tabs = [...this.#tabs.keys()];
    const chosen = tabs.find(({ id }) => id === address.get("tab")) ?? tabs[0];
    for (const [tab, state] of this.#tabs) {
      if (tab === chosen) {
        state.panel ??= this.#makePanel(tab);
        state.path = address.get("path");
        state.handle.hidden = false;
        this.panel = state.panel;
      } else state.panel?.hide?.();
      if (state.panel) state.panel.element.hidden = tab !== chosen;
      state.handle.setAttribute("aria-selected", String(tab === chosen));
    }
    this.panel?.show?.(moving);
    this.#heading.offer(this.panel);
  }

  /** @param {Tab} tab */
  #makePanel(tab) {
    const panel = tab.make();
    panel.element.setAttribute("role", "tabpanel");
    panel.element.setAttribute("aria-label", tab.label);
    this.#body.append(panel.element);
    return panel;
  }

  #focusPicture() {
    const stage = this.panel?.element.querySelector(".stage");
    if (stage instanceof HTMLElement) stage.focus({ preventScroll: true });
  }

  close() {
    this.#closer.abort();
  }

  /** @param {KeyboardEvent} event */
  #onTabKey({ key, target, altKey }) {
    const handles = [...this.#tabs.values()]
      .map(({ handle }) => handle)
      .filter(({ hidden }) => !hidden);
    const step = altKey ? 0 : { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && handles[handles.indexOf(/** @type {HTMLElement} */ (target)) + step];
    if (!next) return;
    next.focus();
    next.click();
  }
}
