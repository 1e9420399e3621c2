// The panel of a sound bank. One sound plays at a time, and one that loops plays until it is stopped.

import { button, el, fill, fillLazily, messageOf, whenSeen } from "../dom.js";
import { picker } from "../drop.js";
import { dropZone, isSound } from "../editing/files.js";
import { replacePart } from "../editing/parts.js";
import { Report } from "../editing/report.js";
import { formatCount } from "../format.js";
import { drawing, icon } from "../icons.js";
import { toast } from "../toast.js";
import { liveSheet, nothing } from "./table.js";

/** @import { Session, Sound } from "../session.js" */
/** @import { LocalFile } from "../sources.js" */
/** @import { Panel } from "../tabs.js" */

// Browsers take buffers of only some rates; playing one faster or slower gives any other.
const BUFFER_RATE = 22050;
const BARS = 40;

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBufferSourceNode | undefined} */
let playing;

/** @type {(sound: Sound, samples: Int16Array) => AudioBufferSourceNode} */
function start(sound, samples) {
  if (!sound.rate || samples.length === 0) throw new Error("This sound is empty, or has no rate");
  context ??= new AudioContext();
  const buffer = context.createBuffer(1, samples.length, BUFFER_RATE);
  buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 32768));
  const source = new AudioBufferSourceNode(context, {
    buffer,
    playbackRate: sound.rate / BUFFER_RATE,
    loop: sound.loops !== 0,
    loopStart: sound.loopStart / BUFFER_RATE,
    loopEnd: (sound.loopStart + sound.loopLength) / BUFFER_RATE,
  });
  source.connect(context.destination);
  playing?.stop();
  playing = source;
  source.start();
  return source;
}

/** @type {(session: Session, sound: Sound) => Element} */
function playButton(session, sound) {
  /** @type {AudioBufferSourceNode | undefined} */
  let source;
  /** @param {AudioBufferSourceNode} [now] */
  function setSource(now) {
    source = now;
    element.setAttribute("aria-pressed", String(Boolean(now)));
    element.firstChild?.replaceWith(icon(now ? "stop" : "play"));
  }
  const label = `Play ${sound.file || sound.id}`;
  const element = button({ label, icon: "play", className: "bare play" }, async () => {
    if (source) return source.stop();
    try {
      const started = start(sound, await session.samples(sound));
      started.onended = () => source === started && setSource();
      setSource(started);
    } catch (error) {
      toast(messageOf(error), 6000);
    }
  });
  setSource();
  return element;
}

/** @param {Int16Array} samples */
function waveform(samples) {
  const bars = Array.from({ length: BARS }, (_, i) => {
    const part = samples.subarray((i * samples.length) / BARS, ((i + 1) * samples.length) / BARS);
    const peak = part.reduce((most, sample) => Math.max(most, Math.abs(sample)), 1000) / 32768;
    return `M${i + 0.5} ${-peak}V${peak}`;
  });
  return drawing("wave", `0 -1 ${BARS} 2`, bars.join(""));
}

/** @type {(session: Session, sound: Sound) => Element} */
function waveCell(session, sound) {
  const cell = el("div", { class: "wave" });
  whenSeen(cell, () =>
    session.samples(sound).then(
      (samples) => fill(cell, waveform(samples)),
      () => fill(cell, icon("warning")),
    ),
  );
  return cell;
}

/** @type {(session: Session, sound: Sound, report: Report) => Element} */
function soundRow(session, sound, report) {
  const { file, description, frames, rate, bits, loops, id } = sound;
  const length = rate > 0 && `${(frames / rate).toFixed(2)} s`;
  const facts = [
    length,
    loops !== 0 && "loops",
    `${formatCount(rate)} Hz`,
    `${bits}-bit`,
    `id ${id}`,
  ];
  /** @param {LocalFile[]} files */
  const take = (files) => replacePart(session, sound.path, files[0].file, report);
  const replace = picker(
    { label: `Replace ${file || id}`, icon: "import", className: "bare" },
    take,
  );
  const words = [description, ...facts].filter(Boolean).join(" · ");
  const name = el(
    "div",
    { class: "name" },
    el("b", {}, file),
    el("div", { class: "faint" }, words),
  );
  const row = el(
    "li",
    {},
    playButton(session, sound),
    name,
    waveCell(session, sound),
    replace,
    report.element,
  );
  return dropZone(row, "Replace this sound", take, { type: "audio/", isNamed: isSound });
}

/** @type {(session: Session) => Panel} */
export function soundsPanel(session) {
  const hide = () => playing?.stop();
  session.signal.addEventListener("abort", hide);
  session.onChange(hide);
  /** By a sound's path, so that they outlast the rows. @type {Map<string, Report>} */
  const reports = new Map();
  const element = liveSheet(session, async () => {
    const sounds = await session.sounds();
    if (sounds.length === 0) return [nothing("This bank holds no samples.")];
    const list = el("ul", { class: "sounds" });
    fillLazily(list, sounds, (sound) => {
      const report = reports.get(sound.path) ?? new Report();
      reports.set(sound.path, report);
      return soundRow(session, sound, report);
    });
    return [el("p", { class: "faint" }, "Drop a WAV file on a sound to replace it."), list];
  });
  return { element, hide };
}
