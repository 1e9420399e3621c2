// The two tasks that give a folder, as a zip: Export and Add to game.

import * as address from "../address.js";
import { button, el } from "../dom.js";
import { draftOf } from "../draft.js";
import { picker } from "../drop.js";
import { about } from "../kinds.js";
import { baseName, withoutExtension } from "../names.js";
import { looksOf } from "../studio.js";
import { otherVersions } from "../versions.js";
import { Dialog, moreOptions, orUsual } from "./dialog.js";
import { download } from "./files.js";
import { addToGame, exportFolder } from "./workshop.js";
import { zip } from "./zip.js";

/** @import { Options, Session } from "../session.js" */
/** @import { Entry } from "../sources.js" */
/** @import { Choice } from "./dialog.js" */
/** @import { Host } from "./making.js" */
/** @import { Listener, Shelf } from "./workshop.js" */

const MOST_NAMES = 8;

/**
 * The button that makes the folder and saves it.
 * @type {(dialog: Dialog, name: string, next: string, make: (hear: Listener) => Promise<Map<string, Blob>>) => HTMLElement}
 */
function zipButton(dialog, name, next, make) {
  /** @param {Listener} hear */
  async function work(hear) {
    const files = await make(hear);
    hear({ level: "progress", text: "packing", done: 0 });
    return { names: [...files.keys()], blob: await zip(files) };
  }
  return button({ label: `Save ${name}`, icon: "save", className: "primary" }, () =>
    dialog.report.run(work, ({ names, blob }) => {
      download(name, blob);
      const more = names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : "";
      dialog.report.say(
        "note",
        `${name} is in your downloads. It holds ${names.slice(0, MOST_NAMES).join(", ")}${more}. ${next}`,
      );
      dialog.report.element.scrollIntoView({ block: "end" });
    }),
  );
}

/** @type {(host: Host, session: Session) => void} */
export function openExport(host, session) {
  const { entry, layout } = session;
  const { drawn, hasLayers } = about(layout.kind);
  const name = baseName(entry.path);
  const dialog = new Dialog(
    `Export ${name}`,
    "Gives its models, pictures, sounds and text as ordinary files, to change in Blender or any other editor.",
  );
  /** @type {(Choice | false)[]} */
  const offered = [
    (drawn === "car" || drawn === "track") && {
      name: "format",
      label: "Models as",
      among: [
        ["", "glTF (.glb)"],
        ["obj", "OBJ"],
      ],
    },
    drawn === "track" && {
      name: "show",
      label: "Markers",
      among: [
        ["", "None"],
        ["all", "All: grid, checkpoints, lines and more"],
      ],
    },
    hasLayers && { name: "variant", label: "Variant", among: [["", "All layers"]] },
  ];
  const choices = offered.filter((choice) => choice !== false);
  const versions = otherVersions(entry, host.entries).map(({ path }) => baseName(path));
  /** @type {Options} */
  const always = [
    [
      "other-versions",
      [...new Set(versions)]
        .filter((other) => other !== name)
        .sort()
        .join("/"),
    ],
  ];
  const save = zipButton(
    dialog,
    `${name}.zip`,
    "Unpack it, change what you like, and drop the folder on this page.",
    (hear) => exportFolder(session, [...always, ...dialog.chosen(choices)], hear),
  );
  dialog.open(
    [
      el(
        "div",
        { class: "form" },
        ...choices.map((choice) => dialog.field(choice)),
        dialog.report.element,
      ),
    ],
    [save],
  );
  save.focus();
  if (hasLayers) offerVariants(dialog, session);
}

/** @type {(dialog: Dialog, session: Session) => Promise<void>} */
async function offerVariants(dialog, session) {
  const variants = (await looksOf(session)).variants.map(({ name }) => name);
  dialog.offer("variant", orUsual(variants, "All layers"));
  dialog.reveal("variant", variants.length > 0);
  if (variants.includes(address.get("variant") ?? ""))
    dialog.set("variant", address.get("variant") ?? "");
}

/** With their edits. @type {(entries: Entry[]) => Shelf} */
const shelfOf = (entries) =>
  new Map(entries.map((entry) => [entry.path, async () => (await draftOf(entry).load()).blob]));

/** @type {(host: Host, session: Session) => void} */
export function openAdd(host, session) {
  const stem = withoutExtension(baseName(session.entry.path));
  const what = about(session.layout.kind).drawn;
  const dialog = new Dialog(
    `Add ${stem} to the game`,
    `Gives the ${what} in each version that your game uses, and the game's list with an entry for it. Your game's folder is only read.`,
  );
  /** @type {Choice[]} */
  const choices = [
    { name: "title", label: "Title in the menu", hint: stem },
    { name: "like", label: "Menu pictures of", hint: `One of the game's ${what}s, by name` },
    { name: "replace", label: "Take the place of", hint: "None: it is added" },
    { name: "name", label: "File name in the game", hint: stem },
  ];
  let game = shelfOf(host.entries.filter((entry) => entry !== session.entry || !entry.local));
  const source = el("p", {}, "The game is taken from the files in the list.");
  const other = picker(
    { label: "Choose the game's folder", icon: "folder", folder: true },
    (files) => {
      game = new Map(
        files.map(({ path, file }) => [path.replace(/^[^/]*\//, ""), async () => file]),
      );
      source.textContent = `The game is taken from the folder ${files[0].path.split("/")[0]}.`;
    },
  );
  const save = zipButton(
    dialog,
    `${stem}-mod.zip`,
    "Unpack it over the game's install folder, after you have made a copy of that.",
    (hear) => addToGame(session, game, dialog.chosen(choices), hear),
  );
  const [title, like, ...rest] = choices.map((choice) => dialog.field(choice));
  dialog.report.labels.set("data", "Choose the game's folder");
  const form = el(
    "div",
    { class: "form" },
    el("div", { class: "inbox" }, source, other),
    title,
    like,
    moreOptions(...rest),
    dialog.report.element,
  );
  dialog.open([form], [el("p", {}, "Nothing added has been tried in the game."), save]);
}
