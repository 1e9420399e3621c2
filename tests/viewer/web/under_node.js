// under_node.js WEB: runs the page's worker and its module under Node. Each line of the input is a
// JSON list of calls, in which {"file": PATH} and {"folder": PATH} stand for what a user drops; with
// a last item {"write": PATH}, what the last call gave is written there. A line answers each.

const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");

const blobOf = (bytes) => ({ bytes, size: bytes.length, slice: (...range) => blobOf(bytes.subarray(...range)) });
const fileAt = (...parts) => blobOf(fs.readFileSync(path.join(...parts)));

function startWorker(web) {
  let [send, answer] = [];
  const globals = {
    addEventListener: (_, listener) => (send = listener),
    postMessage: (message) => message.heard || answer(message),
    File: require("node:buffer").File, // no global before Node 20
    FileReaderSync: class {
      readAsArrayBuffer = (blob) => blob.bytes;
    },
  };
  const source = fs.readFileSync(path.join(web, "worker.js"), "utf8");
  new Function(...Object.keys(globals), source)(...Object.values(globals));
  send({ data: { module: fs.readFileSync(path.join(web, "podfmt.wasm")) } });
  return (calls) =>
    new Promise((resolve) => {
      answer = resolve;
      send({ data: { calls } });
    });
}

function dropped(value) {
  if (value.file) return fileAt(value.file);
  if (!value.folder) return value;
  return new Map(fs.readdirSync(value.folder).map((name) => [name, fileAt(value.folder, name)]));
}

function write(records, out) {
  for (const { name = "", part } of records) {
    fs.mkdirSync(path.dirname(path.join(out, name)), { recursive: true });
    fs.appendFileSync(path.join(out, name), new Uint8Array(part));
  }
}

(async () => {
  const run = startWorker(process.argv[2]);
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const calls = JSON.parse(line);
    const out = calls.pop().write;
    const { results, failure } = await run(calls.map((call) => call.map(dropped)));
    if (results) write(results.pop(), out);
    console.log(JSON.stringify(failure ?? null));
  }
})();
