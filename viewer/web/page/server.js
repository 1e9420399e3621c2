// The files of a server: `pod-viewer serve`, or a static host with a listing.

import { counted } from "./format.js";
import { isOneFile } from "./runtime.js";
import { asEntries } from "./sources.js";

/** @import { Entry } from "./sources.js" */

const PATIENCE_SECONDS = 15;

/** No answer came, or the browser kept it from the page. It does not say which. */
export class Unanswered extends Error {
  /** @param {URL} url */
  constructor(url) {
    super(`${url.origin} does not answer`);
    if (url.origin === location.origin) return;
    this.message += ", or does not let this page read it";
    if (location.protocol === "https:" && url.protocol === "http:")
      this.message =
        `This page came by https, so the browser may keep it from reading ${url.origin}, ` +
        `as Safari does. Or else ${this.message}`;
  }
}

/**
 * Gives up when nothing has come for `patience` seconds, however long the whole takes.
 * @param {URL} url
 */
async function download(url, patience = PATIENCE_SECONDS) {
  const stall = new AbortController();
  const giveUp = () => stall.abort(new Error(`${url.origin} sent nothing for ${patience} seconds`));
  let timer = setTimeout(giveUp, patience * 1000);
  /** @type {(error: Error) => never} */
  const fail = (error) => {
    throw stall.signal.reason ?? error;
  };
  try {
    const { ok, status, body } = await fetch(url, {
      credentials: "omit",
      signal: stall.signal,
    }).catch(() => fail(new Unanswered(url)));
    if (!ok || !body) throw new Error(`${url.href} answers with the status ${status}`);
    const [reader, pieces] = [body.getReader(), /** @type {BlobPart[]} */ ([])];
    const cut = () => `the download broke off after ${counted(new Blob(pieces).size, "byte")}`;
    for (;;) {
      const { value } = await reader.read().catch(() => fail(new Error(cut())));
      if (!value) return new Blob(pieces);
      pieces.push(value);
      clearTimeout(timer);
      timer = setTimeout(giveUp, patience * 1000);
    }
  } finally {
    clearTimeout(timer);
  }
}

/** Null if it is no web address.
 * @param {string} data a whole address, HOST:PORT, or a folder beside the page */
export function folderAddress(data) {
  const whole = /^[\w.-]+:\d+(\/|$)/.test(data) ? `http://${data}` : data;
  const url = URL.canParse(whole, location.href) && new URL(whole, location.href);
  if (!url || !/^https?:$/.test(url.protocol)) return null;
  url.pathname = url.pathname.replace(/\/?$/, "/");
  return url;
}

/** @param {Blob} blob */
const parse = (blob) => new Response(blob).json().catch(() => undefined);

/**
 * The files of the server at `data`, or else of the page's own. Null if the page has no server, or
 * a static host where files.json is the one that it ships with.
 * @param {string | null} data
 * @param {number} attempt from 1. A whole disk takes long to list, so each waits longer.
 * @returns {Promise<Entry[] | null>}
 */
export async function listServer(data, attempt) {
  if (isOneFile && data) throw new Error("This page is a single file, and asks no server");
  if (isOneFile) return null;
  const base = folderAddress(data || ".");
  if (!base) throw new Error(`${data} is not a web address`);
  const patience = PATIENCE_SECONDS * attempt ** 2;
  const listing = await parse(await download(new URL("files.json", base), patience));
  if (listing === null && !data) return null;
  if (!Array.isArray(listing) || listing.some((item) => typeof item?.path !== "string"))
    throw new Error(`${base.href} has no list of a game's files`);
  const files = listing
    .filter(({ kind }) => kind !== "unknown")
    .map(({ path, kind, size, escaped }) => {
      const tail = escaped ?? path.split("/").map(encodeURIComponent).join("/");
      return { path, kind, size, read: () => download(new URL(`files/${tail}`, base)) };
    });
  return asEntries(files, "served");
}
