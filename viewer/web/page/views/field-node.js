// A row of the tree of fields. It asks for its children when it is first opened, and a long list
// opens into ranges, so no row ever has more than a hundred.

import { el, fill } from "../dom.js";
import { spelled, valueEditor } from "../editing/value.js";
import { counted } from "../format.js";
import { icon } from "../icons.js";

/** @import { Editor } from "../editing/value.js" */
/** @import { Field, Session } from "../session.js" */

/** @typedef {{ first: number, count: number }} Range of a list's items */

const MOST_CHILDREN = 100;
const BYTES_SHOWN = 16;

/** @type {WeakMap<Element, FieldNode>} */
const nodes = new WeakMap();

/** The node whose row holds `target`. @param {EventTarget | null} [target] */
export function nodeAt(target) {
  const item = target instanceof Element && target.closest("[role=treeitem]");
  return item ? nodes.get(item) : undefined;
}

/** @param {Field} field */
export function valueText({ type, size, value, numbers }) {
  if (numbers) return numbers.join(", ");
  if (type === "list") return counted(size, "item");
  if (!(value instanceof ArrayBuffer))
    return typeof value === "string" ? JSON.stringify(value) : spelled(value);
  return spelled(value.slice(0, BYTES_SHOWN)) + (size > BYTES_SHOWN ? " …" : "");
}

/** Long runs of bytes, such as pixels, are changed by an import. @param {Field} field */
export const isEditable = ({ value, size }) =>
  value instanceof ArrayBuffer ? value.byteLength === size : value !== undefined;

export class FieldNode {
  #session;
  #range;
  #level;
  /** @type {Promise<FieldNode[]> | undefined} */
  #children;
  #value = el("span");
  /** @type {Editor | undefined} */
  #editor;
  group = el("ul", { role: "group" });

  /**
   * @param {Session} session
   * @param {Field} field
   * @param {number} level 0 for the file itself
   * @param {Range} [range] the part of the list `field` that this row stands for
   */
  constructor(session, field, level, range) {
    this.#session = session;
    this.#range = range;
    this.#level = level;
    this.field = field;
    this.opens = field.type === "record" || (field.type === "list" && field.size > 0);
    const name = range
      ? `[${range.first} … ${range.first + range.count - 1}]`
      : (field.path.match(/\[\d+\]$|[^.]*$/)?.[0] ?? "");
    const remark = !range && (field.itemName || (!name.startsWith("[") && field.label));
    const isNews = remark && remark.toLowerCase() !== name.replaceAll("_", " ");
    this.name = !range && field.itemName ? `${name} ${field.itemName}` : name;
    const type = field.type === "bytes" ? counted(field.size, "byte") : field.type;
    const twist = el("span", { class: "twist" }, this.opens && icon("chevron"));
    const row = el(
      "div",
      { class: "row" },
      el(
        "span",
        { class: "key" },
        twist,
        name,
        isNews && el("small", { class: !field.itemName && "label" }, remark),
      ),
      this.#value,
      el("span", { class: "type" }, !range && field.type !== "record" && type),
    );
    row.style.setProperty("--level", String(level - 1));
    const state = { "aria-expanded": this.opens && "false", "aria-selected": "false" };
    this.element = el("li", { role: "treeitem", tabindex: "-1", ...state }, row);
    if (this.opens) this.element.append(this.group);
    this.#showValue();
    nodes.set(this.element, this);
  }

  #showValue() {
    const { field } = this;
    const text = this.#range ? "" : valueText(field);
    const style = field.type === "list" && !field.numbers ? "faint" : typeof field.value;
    this.element.setAttribute("aria-label", `${this.name} ${text}`.trim());
    this.#value.className = `value ${style}`;
    if (this.#editor) this.#editor.show();
    else fill(this.#value, text, text && field.unit && el("small", {}, field.unit));
  }

  /** The selected row's value can be typed over. @param {boolean} selected */
  select(selected) {
    this.element.setAttribute("aria-selected", String(selected));
    this.element.setAttribute("tabindex", selected ? "0" : "-1");
    const { field } = this;
    this.#editor = undefined;
    if (!selected || !isEditable(field)) return this.#showValue();
    this.#editor = valueEditor(this.#session, field, field.path);
    fill(this.#value, this.#editor.element);
  }

  edit() {
    this.#editor?.input.focus();
    if (this.#editor?.input instanceof HTMLInputElement) this.#editor.input.select();
  }

  /** Follows an edit. Rows are made anew only where a list or a record has other members. */
  async refresh() {
    const old = await this.#children;
    if (!old) return;
    const now = await this.#makeChildren();
    const shape = (/** @type {FieldNode[]} */ all) =>
      all.map(({ name, opens }) => name + opens).join();
    if (shape(old) !== shape(now)) {
      this.#children = Promise.resolve(now);
      return fill(this.group, ...now.map(({ element }) => element));
    }
    for (const [i, child] of old.entries()) {
      Object.assign(child.field, now[i].field);
      child.#showValue();
    }
    await Promise.all(old.map((child) => child.refresh()));
  }

  get isOpen() {
    return this.element.getAttribute("aria-expanded") === "true";
  }

  async open() {
    if (!this.opens) return [];
    this.#children ??= this.#makeChildren().then((children) => {
      this.group.append(...children.map(({ element }) => element));
      return children;
    });
    this.element.setAttribute("aria-expanded", "true");
    return this.#children;
  }

  close() {
    if (this.opens) this.element.setAttribute("aria-expanded", "false");
  }

  /** Whether `path` is this row's, or lies under it. @param {string} path */
  leadsTo(path) {
    if (!path.startsWith(this.field.path)) return false;
    const rest = path.slice(this.field.path.length);
    if (!this.#range) return /^($|[.[])/.test(rest);
    const index = Number(rest.match(/^\[(\d+)\]/)?.[1]) - this.#range.first;
    return index >= 0 && index < this.#range.count;
  }

  async #makeChildren() {
    const [session, field, level] = [this.#session, this.field, this.#level + 1];
    const { first, count } = this.#range ?? { first: 0, count: field.size };
    if (field.type === "record" || count <= MOST_CHILDREN) {
      const members = await session.members(
        field.path,
        first,
        field.type === "list" ? count : undefined,
      );
      return members.map((member) => new FieldNode(session, member, level));
    }
    let span = MOST_CHILDREN;
    while (span * MOST_CHILDREN < count) span *= MOST_CHILDREN;
    return Array.from({ length: Math.ceil(count / span) }, (_, i) => {
      const range = { first: first + i * span, count: Math.min(span, count - i * span) };
      return new FieldNode(session, field, level, range);
    });
  }
}
