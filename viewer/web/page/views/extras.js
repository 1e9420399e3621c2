// Further files on the stage: a track's layouts and paths, and a car's skin and textures.

import * as address from "../address.js";
import { button, el, fill } from "../dom.js";
import { picker } from "../drop.js";
import { counted } from "../format.js";
import { icon } from "../icons.js";
import { about } from "../kinds.js";
import { baseName } from "../names.js";
import { toast } from "../toast.js";
import { keepPictures, textureName, wardrobe } from "../wardrobe.js";
import { companion, companionNames } from "./view.js";

/** @import { Session } from "../session.js" */
/** @import { LocalFile } from "../sources.js" */
/** @import { Group } from "./choices.js" */
/** @import { Stage } from "./stage.js" */

/** @typedef {{ path: string, isHere: boolean, remove: () => void }} Extra */

/** A chip for each file, which a click takes off, and then the way to add one.
 * @type {(label: string, extras: () => Extra[], adder: HTMLElement) => Group} */
function extrasGroup(label, extras, adder) {
  const chips = el("span");
  let shown = "";
  /** @param {Extra} extra */
  function chip({ path, isHere, remove }) {
    const name = baseName(path) + (isHere ? "" : " (not here)");
    const element = button({ label: name, className: isHere ? "extra" : "extra absent" }, () => {
      (adder.querySelector("button") ?? adder).focus();
      remove();
    });
    element.title = isHere ? `Take off ${path}` : `The link names ${path}. Drop it, or take it off`;
    element.append(icon("close"));
    return element;
  }
  function refresh() {
    const now = extras();
    if (JSON.stringify(now) !== shown) fill(chips, ...now.map(chip));
    shown = JSON.stringify(now);
  }
  const element = el("div", { class: "chips", role: "group", "aria-label": label }, chips, adder);
  return { element, refresh };
}

/** Files go together if their kinds are of one group, and it has several.
 * @type {(session: Session) => Group[]} */
export function companionGroups(session) {
  const { group } = about(session.layout.kind);
  const others = session.entries.filter(
    (entry) => entry !== session.entry && about(entry.kind).group === group && !entry.family,
  );
  if (others.length === 0 && companionNames().length === 0) return [];
  /** @param {string[]} names */
  const show = (names) => address.go({ with: [...new Set(names)].join("|") || null });
  const lists = [...new Set(others.map(({ kind }) => kind))].map((kind) => {
    const ofKind = others.filter((entry) => entry.kind === kind);
    const options = ofKind.map(({ name, path }) => el("option", { value: name }, path));
    options.sort((a, b) => a.text.localeCompare(b.text));
    return el("optgroup", { label: about(kind).name }, ...options);
  });
  const select = el(
    "select",
    { "aria-label": "Show with" },
    el("option", {}, "Show with…"),
    ...lists,
  );
  // On some systems an arrow key would choose the first file at once.
  select.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Arrow") || !select.showPicker) return;
    event.preventDefault();
    select.showPicker();
  });
  select.addEventListener("change", () => {
    show([...companionNames(), select.value]);
    select.selectedIndex = 0;
  });
  const extras = () =>
    companionNames().map((name) => ({
      path: companion(session, name)?.path ?? name,
      isHere: Boolean(companion(session, name)),
      remove: () => show(companionNames().filter((other) => other !== name)),
    }));
  return [extrasGroup("Shown with it", extras, select)];
}

/** One picture is the skin, unless the car names it as a texture.
 * @type {(stage: Stage, paths: string[]) => Promise<void>} */
async function dress(stage, paths) {
  const names = new Set((await stage.ask("texture_names")).map(({ name }) => name.toLowerCase()));
  const stems = new Set(paths.map(textureName));
  const found = [...names].filter((name) => stems.has(name)).length;
  if (paths.length === 1 && found === 0) address.go({ skin: paths[0] });
  else toast(`Found ${found} of this car's ${counted(names.size, "texture")}`, 4000);
}

/** Whether there were pictures among the files. @type {(stage: Stage, files: LocalFile[]) => boolean} */
export function takePictures(stage, files) {
  const paths = keepPictures(files);
  if (paths.length > 0) dress(stage, paths);
  return paths.length > 0;
}

/** @type {(stage: Stage) => Group[]} */
export function skinGroups(stage) {
  /** @param {LocalFile[]} files */
  const take = (files) => takePictures(stage, files) || toast("There is no picture among these");
  function extras() {
    const path = address.get("skin");
    const remove = () => address.go({ skin: null });
    return path ? [{ path, isHere: wardrobe().has(path), remove }] : [];
  }
  const looks = extrasGroup("Skin and textures", extras, picker({ label: "Skin…" }, take));
  looks.element.append(picker({ label: "Textures…", folder: true }, take));
  return [looks];
}
