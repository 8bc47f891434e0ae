// Files that the user picks or drops, and downloads.

import { post } from "./inbox.js";

/** A larger file would not fit in the tab's memory beside its cells. */
const MAX_MIB = 128;
const MAX_FILES = 10_000;
/** What systems and archivers leave in a folder. */
const CLUTTER = /^(\.|__MACOSX$|thumbs\.db$|desktop\.ini$)/i;

/** @type {Map<string, Uint8Array>} */
let given = new Map();

const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });

export function pick() {
  picker.value = "";
  picker.click();
}

/**
 * One of the files that the user gave last.
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function readGiven(name) {
  return given.get(name);
}

/**
 * Those of the given files that are among `paths`.
 * @param {string[]} paths
 * @returns {Map<string, Uint8Array>}
 */
export function givenAmong(paths) {
  // A path may lead on into an archive.
  return new Map([...given].filter(([name]) => paths.some((path) => path.split("/")[0] === name)));
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  give(name, new Blob([bytes]));
}

/**
 * Hands the user a file.
 * @param {string} name
 * @param {Blob} content
 */
export function give(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // A browser may ask the user before it reads the bytes.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @typedef {[name: string, file: File]} Named */

/**
 * The files of one choice or one drop reach the game together, in one frame.
 * @param {Named[]} files
 */
async function receive(files) {
  if (!files.length) return;
  const read = new Map();
  let room = MAX_MIB << 20;
  for (const [name, file] of files) {
    if (file.size > room) {
      post("failed", `${name} is too large: a browser opens files of up to ${MAX_MIB} MiB`);
      continue;
    }
    room -= file.size;
    try {
      read.set(unused(name, read), new Uint8Array(await file.arrayBuffer()));
    } catch {
      post("failed", `${name} cannot be read`);
    }
  }
  given = read;
  for (const name of given.keys()) post("file", name);
}

/**
 * Two pupils' files may have one name.
 * @param {string} name
 * @param {Map<string, Uint8Array>} taken
 * @returns {string}
 */
function unused(name, taken) {
  let free = name;
  for (let number = 2; taken.has(free); number += 1) free = `(${number}) ${name}`;
  return free;
}

/**
 * The file itself, or those under a folder without the hidden ones.
 * @param {FileSystemEntry} entry
 * @returns {Promise<Named[]>}
 */
async function filesOf(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath.slice(1), await new Promise(file.file.bind(file))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  while (files.length <= MAX_FILES) {
    // A browser lists a folder a hundred entries at a time.
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise(reader.readEntries.bind(reader));
    if (!entries.length) return files;
    for (const inner of entries) {
      if (!CLUTTER.test(inner.name)) files.push(...(await filesOf(inner)));
    }
  }
  throw new Error(`it has more than ${MAX_FILES} files`);
}

/**
 * @param {DataTransferItem} item
 * @returns {Promise<Named[]>}
 */
async function filesDropped(item) {
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  if (!entry?.isDirectory) return file ? [[file.name, file]] : [];
  try {
    return await filesOf(entry);
  } catch (error) {
    post("failed", `The folder ${entry.name} cannot be read (${error})`);
    return [];
  }
}

picker.addEventListener("change", () =>
  receive(Array.from(picker.files ?? [], (file) => [file.name, file])),
);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", async (event) => {
  event.preventDefault();
  const dropped = await Promise.all(Array.from(event.dataTransfer?.items ?? [], filesDropped));
  receive(dropped.flat());
});
