// Files that the user picks or drops, and downloads.

import { post } from "./inbox.js";

/** A larger file would not fit in the tab's memory beside its cells. */
const MAX_MIB = 128;

/** @type {Map<string, Uint8Array>} */
let given = new Map();

const picker = Object.assign(document.createElement("input"), { type: "file" });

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

/** @param {FileList | null | undefined} files */
async function receive(files) {
  if (files?.length) given = new Map();
  for (const file of Array.from(files ?? [])) {
    if (file.size > MAX_MIB << 20) {
      post("failed", `${file.name} is too large: a browser opens files of up to ${MAX_MIB} MiB`);
      continue;
    }
    try {
      given.set(file.name, new Uint8Array(await file.arrayBuffer()));
      post("file", file.name);
    } catch {
      post("failed", `${file.name} cannot be read. Is it a folder?`);
    }
  }
}

picker.addEventListener("change", () => receive(picker.files));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer?.files);
});
