// A value that is edited where it is shown. A refusal appears beside it, and changes nothing.

import { el, fill, messageOf } from "../dom.js";
import { sentence } from "./report.js";
import { edit, workshop } from "./workshop.js";

/** @import { Call } from "../engine.js" */
/** @import { Session } from "../session.js" */

/**
 * @typedef {object} Value
 * @property {string | number | boolean | null | ArrayBuffer} [value]
 * @property {string} [path] of its field
 * @property {string[]} [paths] of several fields, which all get what is typed
 * @property {number} [offset] of a dictionary's string
 * @property {string} [label]
 * @property {string} [unit]
 * @property {string} [hint]
 * @property {string[]} [names] of its numbers
 * @property {number} [bit] the only one that is meant
 *
 * @typedef {{ element: HTMLElement, input: HTMLElement, show: () => void }} Editor
 */

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$|^0x[\da-f]+$/i;
let refusals = 0;

/** @param {Value["value"]} value */
export function spelled(value) {
  if (!(value instanceof ArrayBuffer)) return String(value ?? "");
  return [...new Uint8Array(value)].map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
}

/** @type {(session: Session, field: Value, path: string, text: string) => Call} */
function callFor({ draft }, { value, offset }, path, text) {
  if (offset !== undefined) return ["set_string", offset, text, draft.original];
  if (typeof value === "string") return ["set_text", path, text];
  if (value instanceof ArrayBuffer) {
    if (!/^\s*([\da-f]{2}\s*)*$/i.test(text))
      throw new Error("it takes two hexadecimal digits for each byte");
    const bytes = (text.match(/\w\w/g) ?? []).map((pair) => Number.parseInt(pair, 16));
    return ["set_bytes", path, new Blob([Uint8Array.from(bytes)])];
  }
  if (NUMBER.test(text.trim())) return ["set_number", path, Number(text)];
  throw new Error(`it takes a number${text.includes(",") ? ", with a point for decimals" : ""}`);
}

/** The arrow keys count in a number's last digit. @type {(text: string, way: number) => string} */
function stepped(text, way) {
  const decimals = Math.min(text.match(/\.(\d*)$/)?.[1].length ?? 0, 3);
  return (Number(text) + way * 10 ** -decimals).toFixed(decimals);
}

/** @typedef {{ input: HTMLElement, put: () => void, read: () => string }} Control */

/** @type {(field: Value) => Control} */
function checkbox(field) {
  const input = el("input", { type: "checkbox" });
  const has = () => (Number(field.value) & Number(field.bit)) !== 0;
  const put = () => Object.assign(input, { checked: has() });
  const read = () => String(Number(field.value) + (+input.checked - +has()) * Number(field.bit));
  return { input, put, read };
}

/** @type {(field: Value) => Control} */
function menu(field) {
  const input = el("select");
  function put() {
    const names = new Map([...(field.names ?? []).entries()].filter(([, name]) => name));
    if (!names.has(Number(field.value))) names.set(Number(field.value), String(field.value));
    fill(input, ...[...names].map(([value, name]) => el("option", { value: `${value}` }, name)));
    input.value = String(field.value);
  }
  return { input, put, read: () => input.value };
}

/** @type {(field: Value) => Control} */
function textBox(field) {
  const isNumber = typeof field.value === "number" || field.value === null;
  const look = { spellcheck: "false", autocomplete: "off", class: isNumber && "number" };
  const input = field.offset === undefined ? el("input", look) : el("textarea", look);
  // A text area knows only one kind of line break.
  const read = () =>
    spelled(field.value).includes("\r\n") ? input.value.replaceAll("\n", "\r\n") : input.value;
  function put() {
    input.value = spelled(field.value);
    input.setAttribute("rows", String(input.value.split("\n").length));
  }
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (way && isNumber && NUMBER.test(input.value)) input.value = stepped(input.value, way);
    else if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    input.dispatchEvent(new Event("change"));
  }
  /** @type {HTMLElement} */ (input).addEventListener("keydown", onKey);
  return { input, put, read };
}

/**
 * Call `show` when `field` has another value.
 * @type {(session: Session, field: Value, label: string) => Editor}
 */
export function valueEditor(session, field, label) {
  const { input, put, read } = (field.bit ? checkbox : field.names ? menu : textBox)(field);
  const refusal = el("span", { class: "refusal", role: "alert", id: `refusal-${refusals++}` });
  let pending = 0;

  /** @param {string} message */
  function refuse(message) {
    refusal.textContent = sentence(message);
    input.setAttribute("aria-invalid", String(message !== ""));
  }
  function restore() {
    delete input.dataset.typed;
    refuse("");
    put();
  }
  async function apply() {
    if (read() === spelled(field.value) && !pending && !field.paths) return restore();
    delete input.dataset.typed;
    pending++;
    try {
      const calls = (field.paths ?? [field.path ?? ""]).map((path) =>
        callFor(session, field, path, read()),
      );
      const changed = await edit(session, label, calls);
      refuse("");
      if (!changed && pending === 1 && !field.paths && !input.dataset.typed) put();
    } catch (error) {
      refuse(messageOf(error));
    }
    pending--;
  }

  input.setAttribute("aria-label", label);
  input.setAttribute("aria-describedby", refusal.id);
  input.title = [field.hint, field.path].filter(Boolean).join("\n");
  input.addEventListener("focus", () => workshop.run([]).catch(() => {}), { once: true });
  input.addEventListener("input", () => input.setAttribute("data-typed", "true"));
  input.addEventListener("change", apply);
  input.addEventListener("keydown", ({ key }) => key === "Escape" && restore());
  put();
  const show = () => pending > 0 || Boolean(input.dataset.typed) || restore();
  return { element: el("span", { class: "editor" }, input, refusal), input, show };
}
