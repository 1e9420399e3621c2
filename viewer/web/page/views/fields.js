// The panel of all of a file's fields: a search, a tree, and the path of the chosen one.

import * as address from "../address.js";
import { button, el, fill, messageOf } from "../dom.js";
import { oneAtATime } from "../engine.js";
import { copy, toast } from "../toast.js";
import { FieldFinder } from "./field-finder.js";
import { FieldNode, isEditable, nodeAt } from "./field-node.js";

/** @import { Session } from "../session.js" */
/** @import { Panel } from "../tabs.js" */

/** @param {string} path */
const copyPath = (path) => (path ? copy(path, `Copied ${path}`) : toast("Choose a field first"));

/** @param {unknown} error */
const report = (error) => toast(messageOf(error), 8000);

class FieldTree {
  #session;
  #root;
  /** @type {FieldNode | undefined} */
  #selected;
  /** That of the selected row, unless the tree has only selected its first by itself. */
  path = "";
  caption = el("p", { class: "hint", role: "status" });

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const file = { path: "", type: "record", size: 0, itemName: "", label: "", unit: "", hint: "" };
    this.#root = new FieldNode(session, file, 0);
    this.element = this.#root.group;
    this.element.className = "tree";
    this.element.setAttribute("role", "tree");
    this.element.setAttribute("aria-label", "Fields");
    this.element.addEventListener("click", (event) => this.#onClick(event));
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    session.onChange(this.#refresh);
  }

  #refresh = oneAtATime(async () => {
    await this.#root.refresh().catch(report);
    if (!this.#selected?.element.isConnected) await this.reveal(this.path).catch(report);
  });

  /** Opens the way to a path, and selects it or the nearest thing that is there.
   * @param {string} asked in any spelling that the library takes */
  async reveal(asked) {
    if (this.#selected?.element.isConnected && asked === this.path) return this.#selected;
    const found = await this.#session.field(asked).catch(messageOf);
    const path = typeof found === "string" ? asked : found.path;
    let children = await this.#root.open();
    let node = children[0];
    while (children.length > 0) {
      const next = children.find((child) => child.leadsTo(path));
      node = next ?? node;
      children = next && next.field.path !== path ? await next.open() : [];
    }
    this.#select(node, path !== "");
    if (typeof found === "string") fill(this.caption, el("span", { class: "refusal" }, found));
    node?.element.firstElementChild?.scrollIntoView({ block: "center" });
    return node;
  }

  /** @type {(node: FieldNode | undefined, isChosen: boolean) => void} */
  #select(node, isChosen) {
    if (!node) return;
    if (node !== this.#selected) {
      this.#selected?.select(false);
      node.select(true);
    }
    this.#selected = node;
    const { path, label, unit, hint, type } = node.field;
    const isLong = type === "bytes" && !isEditable(node.field);
    const words = [
      label && (unit ? `${label} (${unit})` : label),
      hint,
      isLong && "Too long to type: Export and Import change it",
    ];
    this.path = isChosen ? path : "";
    if (isChosen)
      fill(this.caption, el("code", {}, path), ["", ...words.filter(Boolean)].join(" · "));
    else fill(this.caption, "Choose a field to change it.");
  }

  /** Selects a row at the user's wish. @param {FieldNode} [node] */
  choose(node) {
    if (!node) return;
    this.#select(node, true);
    node.element.focus({ preventScroll: true });
    node.element.firstElementChild?.scrollIntoView({ block: "nearest" });
    address.adjust({ path: node.field.path });
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const [target, node] = [/** @type {Element} */ (event.target), nodeAt(event.target)];
    if (!node || target.closest(".editor")) return;
    const isOnValue = target.closest(".value");
    this.choose(node);
    if (node.isOpen) node.close();
    else if (node.opens) node.open().catch(report);
    else if (isOnValue) node.edit();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const node = nodeAt(event.target);
    if (!node || event.altKey) return;
    if (event.target !== node.element) {
      if (event.key === "Escape") node.element.focus();
      return;
    }
    const rows = [...this.element.querySelectorAll("li")].filter((row) => row.offsetParent);
    const at = rows.indexOf(node.element);
    /** @param {Element | null} [row] */
    const go = (row) => this.choose(nodeAt(row));
    const open = () => node.open().catch(report);
    const toggle = () => (node.isOpen ? node.close() : node.opens ? open() : node.edit());
    const copyIt = getSelection()?.toString() ? undefined : () => copyPath(node.field.path);
    const act = {
      ArrowDown: () => go(rows[at + 1]),
      ArrowUp: () => go(rows[at - 1]),
      ArrowRight: () => (node.isOpen ? go(rows[at + 1]) : open()),
      ArrowLeft: () => (node.isOpen ? node.close() : go(node.element.parentElement)),
      Home: () => go(rows[0]),
      End: () => go(rows.at(-1)),
      Enter: toggle,
      " ": toggle,
      F2: () => node.edit(),
      c: copyIt,
      C: copyIt,
    }[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }
}

/** @type {(session: Session) => Panel} */
export function fieldsPanel(session) {
  const tree = new FieldTree(session);
  const finder = new FieldFinder(session, async (path) => tree.choose(await tree.reveal(path)));
  const copyButton = button({ label: "Copy path", icon: "copy" }, () => copyPath(tree.path));
  const bar = el("div", { class: "toolbar" }, finder.input);
  const foot = el("div", { class: "footbar" }, tree.caption, copyButton);
  return {
    element: el("div", { class: "fields" }, bar, finder.results, tree.element, foot),
    show(moving) {
      if (moving) return;
      if (address.get("path")) finder.close();
      tree.reveal(address.get("path") ?? "").catch(report);
    },
  };
}
