// Where the worker and the WebAssembly module come from.

export const startWorker = () =>
  new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** @type {ArrayBuffer | undefined} */
let bytes;

export async function moduleBytes() {
  if (bytes) return bytes;
  const response = await fetch(new URL("podfmt.wasm", import.meta.url));
  if (!response.ok) throw new Error(`podfmt.wasm is missing from this site (${response.status})`);
  bytes = await response.arrayBuffer();
  return bytes;
}
