// A task that makes a game file: it makes it again after each choice, shows it, and hands it over.

import * as address from "../address.js";
import { button, el, fill, paint } from "../dom.js";
import { draftOf } from "../draft.js";
import { picker } from "../drop.js";
import { about } from "../kinds.js";
import { baseName } from "../names.js";
import { Session } from "../session.js";
import { toast } from "../toast.js";
import { keepPictures } from "../wardrobe.js";
import { Dialog } from "./dialog.js";
import { download, dropZone } from "./files.js";
import { ask, choosing, workshop } from "./workshop.js";
import { unpacked } from "./zip.js";

/** @import { Call } from "../engine.js" */
/** @import { Layout, Options } from "../session.js" */
/** @import { Entry, LocalFile } from "../sources.js" */
/** @import { Listener } from "./workshop.js" */

/**
 * @typedef {object} Host the list of files
 * @property {Entry[]} entries
 * @property {(file: File, origin: "made" | "dropped") => Promise<Entry | undefined>} list
 *
 * @typedef {{ file: File, skin?: File, twinCalls?: Call[] }} Made
 */

/** @type {Record<string, [caption: string, choices: Options][]>} by how a kind is drawn */
const SHOTS = {
  car: [
    ["From the front", [["yaw", "0.6"]]],
    ["From behind", [["yaw", "3.7"]]],
  ],
  track: [
    ["From above", [["show", "grid,lines"]]],
    ["From the start", [["view", "start"]]],
  ],
  sheet: [["Its pictures", []]],
};

/** @type {(made: Made, kind: string) => Promise<Element[]>} */
async function shotsOf({ file, skin, twinCalls = [] }, kind) {
  const scale = Math.min(devicePixelRatio, 2);
  /** @type {Options} */
  const frame = [
    ["size", `${Math.round(440 * scale)}x${Math.round(290 * scale)}`],
    ["background", "transparent"],
    ["skin", skin?.name ?? ""],
  ];
  const skins = new Map(skin ? [[skin.name, skin]] : []);
  const figures = [];
  for (const [caption, choices] of SHOTS[about(kind).drawn] ?? []) {
    /** @type {Call[]} */
    const calls = [["open", file.name, file, 1], ...twinCalls, ...choosing([...frame, ...choices])];
    // Not each file has each view.
    const [shot] = await ask([...calls, ["preview", skins]]).catch(() => []);
    if (!shot) continue;
    const rgba = new Uint8ClampedArray(/** @type {ArrayBuffer} */ (shot.rgba));
    const canvas = el("canvas", { role: "img", "aria-label": caption });
    paint(canvas, new ImageData(rgba, Number(shot.width)));
    figures.push(el("figure", {}, canvas, el("figcaption", {}, caption)));
  }
  return figures;
}

/** The calls that open a donor, with its twin. @type {(donor: Entry | undefined, host: Host) => Promise<Call[]>} */
export async function donorCalls(donor, host) {
  if (!donor) return [["close"]];
  const session = new Session(workshop, donor, new AbortController().signal);
  return (await session.open(host.entries)).opening(false);
}

export class Making extends Dialog {
  preview = el("div", { class: "preview" });
  /** @type {(Made & { layout: Layout }) | undefined} */
  made;
  /** @type {Entry[]} */
  #donors = [];
  editFirst = button({ label: "Edit it first" }, () => this.#deliver(false));
  save = button({ label: "Save", icon: "save", className: "primary" }, () => this.#deliver(true));
  /** Called when there is a result, and when there no longer is one. @type {() => unknown} */
  onResult = () => {};

  /**
   * @param {Host} host
   * @param {string} title
   * @param {string} intro
   */
  constructor(host, title, intro) {
    super(title, intro);
    this.host = host;
    this.#setMade(undefined);
  }

  /** @param {Making["made"]} made */
  #setMade(made) {
    this.made = made;
    this.editFirst.disabled = this.save.disabled = !made;
    this.save.lastChild?.replaceWith(el("span", {}, made ? `Save ${made.file.name}` : "Save"));
    this.preview.classList.toggle("stale", !made);
    this.onResult();
  }

  /** @param {(hear: Listener) => Promise<Made>} make */
  remake(make) {
    this.#setMade(undefined);
    /** @param {Listener} hear */
    const work = async (hear) => {
      const made = await make(hear);
      hear({ level: "progress", text: "drawing", done: 1 });
      const [opened] = await ask([["open", made.file.name, made.file, 1]]);
      const layout = /** @type {Layout} */ (/** @type {unknown} */ (opened));
      return { ...made, layout, shots: await shotsOf(made, layout.kind) };
    };
    return this.report.run(work, ({ shots, ...made }) => {
      fill(this.preview, ...shots);
      this.#setMade(made);
    });
  }

  /** @param {boolean} save */
  async #deliver(save) {
    if (!this.made) return;
    const { file, skin } = this.made;
    this.close();
    // The list cannot hold a skin, so that is saved either way.
    for (const one of [save && file, skin]) if (one) download(one.name, one);
    const entry = await this.host.list(file, "made");
    if (skin) address.go({ skin: keepPictures([{ path: skin.name, file: skin }])[0] });
    if (save) toast(`${file.name} is in your downloads`);
    else if (entry) draftOf(entry).markNew();
  }

  /** Where files are dropped or chosen. All of the dialog takes the drops.
   * @type {(words: string, take: (files: LocalFile[]) => unknown) => Element} */
  inbox(words, take) {
    /** @param {LocalFile[]} files */
    const receive = (files) =>
      this.report.run(
        () => unpacked(files),
        (all) => void take(all),
      );
    dropZone(this.element, "Drop it here", receive);
    return el(
      "div",
      { class: "inbox" },
      el("p", {}, words),
      picker({ label: "Choose files", icon: "file", many: true }, receive),
      picker({ label: "Choose a folder", icon: "folder", folder: true }, receive),
    );
  }

  /**
   * A menu of the listed files that fit, and a button for one that is not listed yet.
   * @type {(none: string, fits: (entry: Entry) => boolean) => Element}
   */
  donorField(none, fits) {
    const field = this.field({ name: "like", label: "Donor", among: [] });
    const refresh = () => {
      this.#donors = this.host.entries.filter(fits);
      const names = this.#donors.map(({ path }) => baseName(path));
      const items = this.#donors.map(({ path }, i) =>
        names.indexOf(names[i]) === names.lastIndexOf(names[i]) ? names[i] : path,
      );
      const among = items.map((label, i) => /** @type {[string, string]} */ ([`${i}`, label]));
      this.offer("like", [["", none], ...among.sort((a, b) => a[1].localeCompare(b[1]))]);
    };
    refresh();
    const look = /** @type {const} */ ({
      label: "Choose a donor",
      icon: "file",
      className: "bare",
    });
    const other = picker(look, async ([{ file }]) => {
      const entry = await this.host.list(file, "dropped");
      if (!entry || !fits(entry))
        return this.report.say("error", `${file.name} cannot be the donor here`);
      refresh();
      this.donor = entry;
      this.onChoice("like");
    });
    return el("div", { class: "joined" }, field, other);
  }

  /** @returns {Entry | undefined} */
  get donor() {
    return this.#donors[Number.parseInt(this.get("like"), 10)];
  }

  set donor(entry) {
    this.set("like", entry && this.#donors.includes(entry) ? `${this.#donors.indexOf(entry)}` : "");
  }
}
