// Convert: a car or a track in another version of the game.

import { el } from "../dom.js";
import { about, FORMATS, RELEASES } from "../kinds.js";
import { baseName, withoutExtension } from "../names.js";
import { bestDonor, otherVersions } from "../versions.js";
import { orUsual } from "./dialog.js";
import { donorCalls, Making } from "./making.js";
import { build, choosing } from "./workshop.js";

/** @import { Call } from "../engine.js" */
/** @import { Format } from "../kinds.js" */
/** @import { Options, Session } from "../session.js" */
/** @import { Entry } from "../sources.js" */
/** @import { Host, Made } from "./making.js" */
/** @import { Listener } from "./workshop.js" */

/** @type {(host: Host, session: Session) => void} */
export function openConvert(host, session) {
  const { entry, layout } = session;
  const name = baseName(entry.path);
  const dialog = new Making(
    host,
    `Convert ${name}`,
    "Makes a copy for another version of the game. A donor from that game gives its palette, and what this file lacks.",
  );
  const formats = FORMATS.filter(({ kind }) => kind === layout.kind);
  const own = formats.find(({ version }) => version === layout.version);

  /** Without a donor, a car that loses colors takes the palette of its own 8-bit version.
   * @type {(format: Format) => Entry | undefined} */
  function donorFor(format) {
    if (dialog.donor) return bestDonor(dialog.donor, format, host.entries);
    if (about(layout.kind).drawn !== "car" || format.bits !== 8 || own?.bits === 8)
      return undefined;
    return otherVersions(entry, host.entries).find(({ bits }) => bits === 8);
  }

  /** @type {(hear: Listener) => Promise<Made>} */
  async function convert(hear) {
    const format = formats[Number(dialog.get("version"))];
    const [donor, out] = [donorFor(format), withoutExtension(name) + format.extension];
    const first = donor ? await donorCalls(donor, host) : session.opening(false);
    /** @type {Options} */
    const choices = [["release", dialog.get("release")]];
    /** @type {Call} */
    const call = ["convert", entry.path, donor ? session.draft.blob : "", out];
    const file = new File([await build([...first, ...choosing(choices), call], hear)], out);
    const isTwin = format.bits === 8 && own?.bits !== 8;
    return { file, twinCalls: isTwin ? [["try_twin", name, session.draft.blob, file]] : [] };
  }

  const form = el(
    "div",
    { class: "form" },
    dialog.field({
      name: "version",
      label: "Convert to",
      among: formats.map(({ label }, i) => [`${i}`, label]),
    }),
    dialog.field({ name: "release", label: "Release", among: orUsual(RELEASES) }),
    dialog.donorField("Automatic", (other) => other.kind === layout.kind && other !== entry),
  );
  dialog.set("version", String(formats.findIndex(({ bits }) => bits !== own?.bits)));
  dialog.onChoice = () => dialog.remake(convert);
  dialog.element.classList.add("wide");
  const remark = el("p", {}, "No converted file has been tried in the game.");
  dialog.open(
    [el("div", { class: "result" }, dialog.preview, dialog.report.element), form],
    [remark, dialog.editFirst, dialog.save],
  );
  dialog.remake(convert);
}
