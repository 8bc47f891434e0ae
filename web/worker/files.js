// A worker's side of the page's `files.js`.

import { tell } from "./page.js";

/**
 * The user's files that came with the errand.
 * @type {import("../messages.js").Files}
 */
let given = new Map();

/** @param {typeof given} files */
export function setGiven(files) {
  given = files;
}

/**
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function readGiven(name) {
  return given.get(name);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  tell({ type: "download", name, content: new Blob([bytes]) });
}
