// Fetches the WebAssembly modules. They are packed with Brotli, so that they are small from any host.

import startUnpacker, { Unpacker } from "./lifelab_unpacker.js";

/** The header that marks a module which has been unpacked already. */
const UNPACKED = "Lifelab-Unpacked";

/** @type {Promise<unknown> | undefined} */
let unpackerStarted;

/**
 * @param {string} name A file in the game's folder.
 * @returns {string}
 */
export function urlOf(name) {
  // In a sandboxed frame, `start.js` has made a copy of each file.
  const copies = /** @type {Map<string, string> | undefined} */ (Reflect.get(window, "copies"));
  return copies instanceof Map ? String(copies.get(name)) : new URL(name, import.meta.url).href;
}

/** The unpacker itself is in gzip, which every browser can unpack. */
async function loadUnpacker() {
  const { body } = await fetch(urlOf("unpacker.bin"));
  const unpacked = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  await startUnpacker({ module_or_path: await unpacked.arrayBuffer() });
}

/**
 * `start.js` may have begun to download the game's module already.
 * @param {string} name
 * @returns {Promise<Response>}
 */
function download(name) {
  const begun = name === "module.bin" ? Reflect.get(window, "gameDownload") : undefined;
  if (begun) Reflect.deleteProperty(window, "gameDownload");
  return begun ?? fetch(urlOf(name));
}

/**
 * A module, which is unpacked as it arrives.
 * @param {string} name
 * @param {(bytes: number) => void} showProgress Is told how many packed bytes have come.
 * @returns {Promise<Response>}
 */
export async function fetchPacked(name, showProgress = () => {}) {
  unpackerStarted ??= loadUnpacker();
  const response = await download(name);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  if (response.headers.has(UNPACKED)) return response;
  await unpackerStarted;

  const unpacker = new Unpacker();
  let received = 0;
  const unpacking = new TransformStream({
    transform(packed, output) {
      received += packed.length;
      showProgress(received);
      output.enqueue(unpacker.unpack(packed));
    },
    flush(output) {
      output.enqueue(unpacker.finish());
      unpacker.free();
    },
  });
  const headers = { "Content-Type": "application/wasm", [UNPACKED]: "yes" };
  const unpacked = new Response(response.body.pipeThrough(unpacking), { headers });
  keepUnpacked(urlOf(name), unpacked.clone()).catch(() => {
    // Without room for it, or without a service worker, the next visit only has to unpack again.
  });
  return unpacked;
}

/**
 * Puts a module in the place of its packed form among the files that are kept for playing offline,
 * so that the next visit starts sooner.
 * @param {string} url
 * @param {Response} module
 */
async function keepUnpacked(url, module) {
  await navigator.serviceWorker.ready;
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    if (await cache.match(url)) return cache.put(url, module);
  }
}

/**
 * The game's module, with 512 MiB as the limit of its memory in place of 2 GiB.
 * @param {Response} response
 * @returns {Promise<Uint8Array>}
 */
export async function withLessMemory(response) {
  const FIRST_SECTION = 8;
  const MEMORY_SECTION = 5;
  /** 8,192 pages, padded to the three bytes that the old limit takes. */
  const LOWER_LIMIT = [0x80, 0xc0, 0x00];

  const module = new Uint8Array(await response.arrayBuffer());
  let at = FIRST_SECTION;
  let section = 0;
  while (section !== MEMORY_SECTION && at < module.length) {
    section = module[at++];
    // A section's length has seven bits to a byte, and the top bit says that more follow.
    let length = 0;
    let shift = 0;
    do {
      length |= (module[at] & 0x7f) << shift;
      shift += 7;
    } while (module[at++] & 0x80);
    at += length;
  }
  // The limit is the last thing in the section.
  module.set(LOWER_LIMIT, at - LOWER_LIMIT.length);
  return module;
}
