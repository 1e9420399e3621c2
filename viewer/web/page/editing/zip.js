// Zip files. The browser compresses and sums; a gzip stream is a zip's member with another frame.

/** @import { LocalFile } from "../sources.js" */

const [MEMBER, LISTING, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const [STORED, DEFLATED] = [0, 8];
const [ENCRYPTED, UTF8_NAMES] = [1, 1 << 11];
const GZIP_HEAD = Uint8Array.of(0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0xff);
const MOST_BYTES = 2 ** 30;

/** Little-endian numbers. @type {(...fields: [size: 2 | 4, value: number][]) => Uint8Array<ArrayBuffer>} */
const pack = (...fields) =>
  Uint8Array.from(
    fields.flatMap(([size, value]) => [0, 8, 16, 24].slice(0, size).map((bit) => value >>> bit)),
  );

/** @type {(blob: Blob, through: GenericTransformStream) => Promise<Blob>} */
const piped = (blob, through) => new Response(blob.stream().pipeThrough(through)).blob();

/** @param {Blob} blob */
const viewOf = async (blob) => new DataView(await blob.arrayBuffer());

/** @param {Map<string, Blob>} files */
export async function zip(files) {
  if (files.size > 0xffff) throw new Error("a zip holds at most 65,535 files");
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const [members, listing] = /** @type {Blob[][]} */ ([[], []]);
  let offset = 0;
  for (const [path, blob] of files) {
    const gzip = await piped(blob, new CompressionStream("gzip"));
    const [data, sum] = [gzip.slice(GZIP_HEAD.length, -8), gzip.slice(-8, -4)];
    const name = new Blob([path]);
    const about = [
      pack([2, 20], [2, UTF8_NAMES], [2, DEFLATED], [2, time], [2, date]),
      sum,
      pack([4, data.size], [4, blob.size], [2, name.size], [2, 0]),
    ];
    const place = pack([4, 0], [2, 0], [4, 0], [4, offset]);
    listing.push(new Blob([pack([4, LISTING], [2, 20]), ...about, place, name]));
    members.push(new Blob([pack([4, MEMBER]), ...about, name, data]));
    offset += members[members.length - 1].size;
  }
  const [count, size] = [files.size, new Blob(listing).size];
  const end = pack([4, END], [4, 0], [2, count], [2, count], [4, size], [4, offset], [2, 0]);
  return new Blob([...members, ...listing, end]);
}

/** @typedef {{ path: string } & Record<"flags" | "method" | "sum" | "packed" | "size" | "offset", number>} Member */

/** @type {(file: Blob) => Promise<Member[]>} */
async function membersOf(file) {
  const tail = await viewOf(file.slice(-(0xffff + 22)));
  let end = tail.byteLength - 22;
  while (tail.getUint32(end, true) !== END) end--;
  const start = tail.getUint32(end + 16, true);
  const view = await viewOf(file.slice(start, start + tail.getUint32(end + 12, true)));
  let at = 0;
  const short = (/** @type {number} */ offset) => view.getUint16(at + offset, true);
  const long = (/** @type {number} */ offset) => view.getUint32(at + offset, true);
  return Array.from({ length: tail.getUint16(end + 10, true) }, () => {
    if (long(0) !== LISTING) throw new RangeError();
    const name = new TextDecoder().decode(new DataView(view.buffer, at + 46, short(28)));
    const member = {
      ...{ path: name.replaceAll("\\", "/"), flags: short(8), method: short(10) },
      ...{ sum: long(16), packed: long(20), size: long(24), offset: long(42) },
    };
    at += 46 + short(28) + short(30) + short(32);
    return member;
  });
}

/** @type {(file: Blob, member: Member) => Promise<Blob>} */
async function contentOf(file, { method, sum, packed, size, offset }) {
  const head = await viewOf(file.slice(offset, offset + 30));
  const start = offset + 30 + head.getUint16(26, true) + head.getUint16(28, true);
  const data = file.slice(start, start + packed);
  if (method === STORED) return data;
  let room = size;
  const bounded = new TransformStream({
    transform(chunk, out) {
      room -= chunk.length;
      if (room < 0) throw new RangeError();
      out.enqueue(chunk);
    },
  });
  const gzip = new Blob([GZIP_HEAD, data, pack([4, sum], [4, size])]).stream();
  return new Response(
    gzip.pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded),
  ).blob();
}

/** Its files, in a folder of its name. @type {(archive: LocalFile) => Promise<LocalFile[]>} */
async function unzip({ path, file }) {
  /** @type {(cause: string) => never} */
  const refuse = (cause) => {
    throw new Error(`${file.name}: ${cause}. Unpack it yourself, and drop the folder.`);
  };
  const damaged = () => refuse("it is damaged, or a kind of zip that the page does not read");
  const all = await membersOf(file).catch(damaged);
  const members = all.filter((member) => !/\/$|^__MACOSX\//.test(member.path));
  if (members.reduce((total, { size }) => total + size, 0) > MOST_BYTES)
    refuse("it holds more than the page's limit, 1 GiB");
  const files = [];
  for (const member of members) {
    if (member.flags & ENCRYPTED) refuse("it has a password");
    if (member.method !== STORED && member.method !== DEFLATED) damaged();
    const content = await contentOf(file, member).catch(damaged);
    const name = member.path.slice(member.path.lastIndexOf("/") + 1);
    files.push({ path: `${path.slice(0, -4)}/${member.path}`, file: new File([content], name) });
  }
  return files;
}

/** The files, with each zip that came by itself unpacked. @param {LocalFile[]} files */
export async function unpacked(files) {
  const isZip = (/** @type {LocalFile} */ { path }) => /^[^/]*\.zip$/i.test(path);
  return (await Promise.all(files.map((one) => (isZip(one) ? unzip(one) : one)))).flat();
}
