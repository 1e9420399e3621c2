// Where the page's other parts come from: its folder, or the inside of pod-viewer.html.

/** A text that bundle.sh has put into the page. @param {"worker" | "module" | "licenses"} name */
export const textInside = (name) => document.getElementById(`inside-${name}`)?.textContent;

export const isOneFile = Boolean(document.getElementById("inside-worker"));

export const logoAddress = document.querySelector("link[rel=icon]")?.getAttribute("href") ?? "";

/** @param {string} text */
export function fromBase64(text) {
  const chars = atob(text);
  const bytes = new Uint8Array(chars.length);
  for (let i = 0; i < chars.length; i++) bytes[i] = chars.charCodeAt(i);
  return bytes;
}

let workerSource = "";

export function startWorker() {
  if (!isOneFile) return new Worker("worker.js", { type: "module" });
  // From file://, a browser starts no module worker, and none from another file.
  const type = "text/javascript";
  workerSource ||= URL.createObjectURL(new Blob([textInside("worker") ?? ""], { type }));
  return new Worker(workerSource);
}

async function fetchModule() {
  const response = await fetch("podfmt.wasm");
  if (!response.ok) throw new Error(`podfmt.wasm is missing from this site (${response.status})`);
  return response.arrayBuffer();
}

/** @type {ArrayBuffer | undefined} */
let bytes;

export async function moduleBytes() {
  bytes ??= isOneFile ? fromBase64(textInside("module") ?? "").buffer : await fetchModule();
  return bytes;
}
