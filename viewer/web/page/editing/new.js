// New car and New track.

import { button, el } from "../dom.js";
import { about, FORMATS, RELEASES } from "../kinds.js";
import { baseName, withoutExtension } from "../names.js";
import { sampleModel } from "../sources.js";
import { bestDonor, formatOf } from "../versions.js";
import { moreOptions, orUsual } from "./dialog.js";
import { isModel, isReadableModel } from "./files.js";
import { donorCalls, Making } from "./making.js";
import { choosing, joined, workshop } from "./workshop.js";

/** @import { Entry, LocalFile } from "../sources.js" */
/** @import { Choice } from "./dialog.js" */
/** @import { Host, Made } from "./making.js" */
/** @import { Listener } from "./workshop.js" */

/** @typedef {"car" | "track"} What */

const AXES = orUsual(["+x", "-x", "+y", "-y", "+z", "-z"]);

/** @type {Choice} */
const SCALE = { name: "scale", label: "Meters for each unit", hint: "Automatic" };

/** Those that stand in plain sight. @type {Record<What, Choice[]>} */
const USUAL = {
  car: [],
  track: [{ name: "line", label: "Lap", hint: "A polyline's name, or a CSV file" }, SCALE],
};

/** @type {Choice[]} */
const FOR_CARS = [
  SCALE,
  { name: "length", label: "Length in meters", hint: "That of the donor" },
  { name: "wheels", label: "Wheels", hint: "Found, or such as Cylinder*" },
  { name: "triangles", label: "Most triangles", hint: "Automatic" },
  { name: "size", label: "Size of the skin", hint: "Such as 1024x1024" },
  { name: "variant", label: "Variant to replace", hint: "Such as XRT" },
];

/** @type {(what: What) => Choice[]} */
const rareChoices = (what) => [
  { name: "name", label: "Name inside the file", hint: "That of the file" },
  { name: "forward", label: "The model faces", among: AXES },
  { name: "up", label: "Up in the model", among: AXES },
  { name: "without", label: "Leave out", hint: "Such as Floor, Sphere*" },
  ...(what === "car" ? FOR_CARS : []),
  { name: "pages", label: "Most texture pages", hint: "Automatic" },
  { name: "release", label: "Release", among: orUsual(RELEASES) },
];

/** @param {string} axis */
const opposite = (axis) => (axis[0] === "-" ? "+" : "-") + axis[1];

/** @type {(a: string, b: string) => string} */
function cross(a, b) {
  const [i, k] = [a, b].map((axis) => "xyz".indexOf(axis[1]));
  return (((k - i + 3) % 3 === 1) === (a[0] === b[0]) ? "+" : "-") + "xyz"[3 - i - k];
}

/** @type {Record<string, (forward: string, up: string) => [string, string]>} */
const TURNS = {
  "Turn around": (forward, up) => [opposite(forward), up],
  "Quarter turn": (forward, up) => [cross(forward, up), up],
  "Tip over": (forward, up) => [up, opposite(forward)],
  Roll: (forward, up) => [forward, cross(up, forward)],
};

/** A name that any version of the games can have. @param {string} path */
const nameFor = (path) =>
  withoutExtension(baseName(path))
    .normalize("NFD")
    .replace(/[^a-z\d]/gi, "")
    .slice(0, 8)
    .toUpperCase() || "NEW";

class NewDialog extends Making {
  /** @type {LocalFile[]} */
  #files = [];
  #choices;
  #formats;
  #turns = el("div", { class: "turns", role: "group", "aria-label": "Turn it", hidden: true });

  /**
   * @param {Host} host
   * @param {What} what
   */
  constructor(host, what) {
    super(
      host,
      `New ${what}`,
      `Makes a ${what} of a 3D model. The donor, one of your game's ${what}s, gives all that a model cannot.`,
    );
    this.#choices = [...USUAL[what], ...rareChoices(what)];
    this.#formats = FORMATS.filter(
      ({ kind, version }) => about(kind).drawn === what && (what === "car" || version),
    );
    // A track has no front.
    for (const [label, turn] of Object.entries(TURNS).slice(what === "car" ? 0 : 2))
      this.#turns.append(button({ label }, () => this.#turn(turn)));
    this.#turns.prepend(el("span", {}, "The wrong way round?"));
    const inbox = this.inbox(
      `Drop a glTF or OBJ model here, with its textures${what === "car" ? "" : " and any CSV of its lap"}: as files, a folder or a zip.`,
      (files) => this.take(files),
    );
    const useSample = async () => this.take(await sampleModel());
    if (what === "car") inbox.append(button({ label: "Use our sample", icon: "car" }, useSample));
    const result = el(
      "div",
      { class: "result" },
      inbox,
      this.preview,
      this.#turns,
      this.report.element,
    );
    this.element.classList.add("wide");
    const remark = el("p", {}, "Nothing made here has been tried in the game.");
    this.open([result, this.#form(what)], [remark, this.editFirst, this.save]);
    this.set("format", this.#formats.find(({ bits }) => bits === 16)?.extension ?? "");
    this.onChoice("format");
  }

  /** @param {What} what */
  #form(what) {
    /** @param {Entry} entry */
    const fits = ({ kind }) => this.#formats.some((format) => format.kind === kind);
    const among = this.#formats.map(
      ({ extension, label }) => /** @type {[string, string]} */ ([extension, label]),
    );
    const fields = this.#choices.map((choice) => this.field(choice));
    const form = el(
      "div",
      { class: "form" },
      this.field({ name: "model", label: "Model", among: [] }),
      this.donorField("None", fits),
      this.field({ name: "format", label: "Make a", among }),
      this.field({ name: "file", label: "File name" }),
      ...fields.splice(0, USUAL[what].length),
      moreOptions(...fields),
    );
    this.reveal("model", false);
    this.reveal("forward", what === "car");
    return form;
  }

  /** Files without a model, such as a forgotten texture, join the others. @param {LocalFile[]} files */
  take(files) {
    const models = files.filter(files.some(isReadableModel) ? isReadableModel : isModel);
    this.#files = models.length > 0 ? files : [...this.#files, ...files];
    if (models.length > 0) {
      this.offer(
        "model",
        models.map(({ path }) => [path, baseName(path)]),
      );
      this.reveal("model", true);
    }
    const line = files.find(({ path }) => /\.csv$/i.test(path));
    if (line || models.length > 0) this.set("line", line?.path ?? "");
    this.onChoice(models.length > 0 ? "model" : "");
    if (!this.get("model"))
      this.report.say("error", "There is no glTF or OBJ model among these files.");
  }

  /** @param {string} [name] */
  onChoice(name) {
    if (name === "model") {
      this.set("file", nameFor(this.get("model")));
      for (const axis of ["forward", "up"]) this.set(axis, "");
    }
    if (name === "like" && this.donor)
      this.set("format", formatOf(this.donor)?.extension ?? this.get("format"));
    const format = this.#formats.find(({ extension }) => extension === this.get("format"));
    if (name === "format" && this.donor?.kind !== format?.kind)
      this.donor = this.host.entries.find(({ kind }) => kind === format?.kind && !format.version);
    for (const option of ["release", "pages"]) this.reveal(option, Boolean(format?.version));
    for (const option of ["variant", "size"]) this.reveal(option, !format?.version);
    this.#turns.hidden = !this.get("model");
    if (format && this.get("model")) this.remake((hear) => this.#make(format, hear));
  }

  /** @type {(format: import("../kinds.js").Format, hear: Listener) => Promise<Made>} */
  async #make(format, hear) {
    const stem = this.get("file").replace(/\.\w{3}$/, "") || nameFor(this.get("model"));
    const name = stem + format.extension;
    const folder = new Map(this.#files.map(({ path, file }) => [path, file]));
    const donor = this.donor && bestDonor(this.donor, format, this.host.entries);
    const first = [
      ...(await donorCalls(donor, this.host)),
      ...choosing(this.chosen(this.#choices)),
    ];
    const results = await workshop.run(
      [...first, ["make", this.get("model"), folder, name], ["save"]],
      hear,
    );
    const [skin, file] = results.slice(-2).map(joined);
    return {
      file: new File([file], name),
      skin: skin.size ? new File([skin], `${stem}_skin.png`) : undefined,
    };
  }

  /** It starts from the axes that the library says it has used. @param {(typeof TURNS)[string]} turn */
  #turn(turn) {
    const said = this.report.said.join().match(/faces ([+-][xyz]) with ([+-][xyz]) up/);
    const now = [this.get("forward") || said?.[1] || "+z", this.get("up") || said?.[2] || "+y"];
    const [forward, up] = now[0][1] === now[1][1] ? ["+z", "+y"] : turn(now[0], now[1]);
    this.set("forward", forward);
    this.set("up", up);
    this.onChoice("forward");
  }
}

/** @type {(host: Host, what: What, files?: LocalFile[]) => void} */
export function openNew(host, what, files) {
  const dialog = new NewDialog(host, what);
  if (files) dialog.take(files);
}
