// Runs the WebAssembly module away from the page's thread. See wasm/entry.h and wasm/host.h.

/** @import { Answer, Call, Flat, Folder, Job } from "./engine.js" */

/**
 * @typedef {{
 *   memory: WebAssembly.Memory,
 *   malloc: (size: number) => number,
 *   free: (address: number) => void,
 * } & Record<string, (...values: number[]) => void>} Exports
 */

const WASI_BAD_DESCRIPTOR = 8;
const LEVELS = ["progress", "note", "warning", "error"];
const PROGRESS_EVERY_MS = 50;
const HEAD_SIZE = 65536;
const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** @type {Exports | undefined} */
let wasm;
/** @type {Flat[]} */
let records = [];
let failure = "";
/** The files of the current call, by their source. @type {Folder} */
const sources = new Map();
/** @type {string | undefined} */
let wanted;
/** The starts of the files of a job that has many. @type {Map<Blob, ArrayBuffer>} */
const heads = new Map();
let lastProgress = 0;
let module = new ArrayBuffer();

const memory = () => new Uint8Array(/** @type {Exports} */ (wasm).memory.buffer);

/** Addresses past 2 GiB arrive negative. @type {(address: number, size: number) => Uint8Array} */
const bytesAt = (address, size) => memory().subarray(address >>> 0, (address >>> 0) + size);

/** @param {number} address */
const textAt = (address) =>
  decoder.decode(memory().subarray(address >>> 0, memory().indexOf(0, address >>> 0)));

/** @type {(key: number, value: Flat[string]) => void} */
const put = (key, value) => {
  records[records.length - 1][textAt(key)] = value;
};

/** @param {number} source */
function blobAt(source) {
  const blob = sources.get(textAt(source));
  if (blob === null) wanted ??= textAt(source);
  return blob;
}

/** Each read waits for the browser's own process, so a folder's files are asked for all at once.
 * @param {Call[]} calls */
async function readHeads(calls) {
  heads.clear();
  const files = calls.flat().filter((value) => value instanceof File);
  /** @param {File} file */
  const readHead = async (file) => heads.set(file, await file.slice(0, HEAD_SIZE).arrayBuffer());
  if (files.length > 1) await Promise.allSettled(files.map(readHead));
}

/** @type {(blob: Blob, start: number, end: number) => ArrayBuffer} */
const readPart = (blob, start, end) =>
  (end <= HEAD_SIZE && heads.get(blob)?.slice(start, end)) ||
  new FileReaderSync().readAsArrayBuffer(blob.slice(start, end));

/** @type {Record<string, (...values: number[]) => unknown>} */
const host = {
  host_size: (source) => blobAt(source)?.size ?? -1,
  host_read(source, offset, buffer, size) {
    const blob = blobAt(source);
    if (!blob) return -1;
    try {
      const bytes = readPart(blob, offset, Math.min(offset + size, blob.size));
      bytesAt(buffer, size).set(new Uint8Array(bytes));
      return bytes.byteLength;
    } catch {
      return -1;
    }
  },
  host_hear(level, message, done) {
    if (level === 0 && performance.now() < lastProgress + PROGRESS_EVERY_MS) return;
    if (level === 0) lastProgress = performance.now();
    postMessage({ heard: { level: LEVELS[level], text: textAt(message), done: done / 1000 } });
  },
  put_record: () => records.push({}),
  put_number: put,
  put_chars: (key, text, size) => put(key, decoder.decode(bytesAt(text, size))),
  put_bytes: (key, bytes, size) => put(key, bytesAt(bytes, size).slice().buffer),
  put_failure(message) {
    failure = textAt(message);
  },
};

async function instantiate() {
  // The module has no files. At its start libc asks for them, until it gets this answer.
  const system = new Proxy({}, { get: () => () => WASI_BAD_DESCRIPTOR });
  const imports = { host, wasi_snapshot_preview1: system };
  const { instance } = await WebAssembly.instantiate(module, imports);
  const exports = /** @type {Exports} */ (instance.exports);
  exports._initialize();
  return exports;
}

/** What the module gets for a value. @type {(value: string | Blob | Folder, i: number) => string} */
function asText(value, i) {
  if (typeof value === "string") return value;
  /** @type {Folder} */
  const folder = value instanceof Map ? value : new Map([[`\n${i}`, value]]);
  for (const [name, blob] of folder) sources.set(name, blob);
  const names = [...folder.keys()].filter((name) => !name.includes("\n"));
  return value instanceof Map ? names.map((name) => `${name}\n`).join("") : `\n${i}`;
}

/** @type {(exports: Exports, call: Call) => Flat[]} */
function invoke(exports, [name, ...values]) {
  /** @type {number[]} */
  const texts = [];
  const numbers = values.map((value, i) => {
    if (typeof value === "number") return value;
    const bytes = encoder.encode(`${asText(value, i)}\0`);
    const address = exports.malloc(bytes.length);
    if (!address) throw new RangeError("out of memory");
    bytesAt(address, bytes.length).set(bytes);
    texts.push(address);
    return address;
  });
  records = [];
  exports[`web_${name}`](...numbers);
  for (const address of texts) exports.free(address);
  sources.clear();
  return records;
}

/** @type {(calls: Call[]) => Promise<Answer>} */
async function run(calls) {
  failure = "";
  wanted = undefined;
  try {
    wasm ??= await instantiate();
    await readHeads(calls);
    const results = [];
    for (const call of calls) {
      results.push(invoke(wasm, call));
      if (failure || wanted) return { failure, wanted };
    }
    return { results };
  } catch (error) {
    // After a trap the module's memory cannot be trusted, so the next job gets a new one.
    wasm = undefined;
    const cause = /** @type {Error} */ (error).message;
    return { failure: `the library stopped, perhaps out of memory (${cause})`, crashed: true };
  }
}

/** @param {Job} job */
async function take(job) {
  if ("module" in job) {
    module = job.module;
    return;
  }
  const answer = await run(job.calls);
  const values = answer.results?.flat().flatMap(Object.values) ?? [];
  postMessage(answer, { transfer: values.filter((value) => value instanceof ArrayBuffer) });
}

let queue = Promise.resolve();
addEventListener("message", ({ data }) => {
  queue = queue.then(() => take(data));
});
