// A worker's side of the page's `storage.js`.

import { tell } from "./page.js";

/**
 * The files of the data folder that came with the errand.
 * @type {import("../messages.js").Files}
 */
let stored = new Map();

/** @param {typeof stored} files */
export function setStored(files) {
  stored = files;
}

/**
 * @param {string} name
 * @returns {boolean}
 */
export function has(name) {
  return stored.has(name);
}

/**
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function read(name) {
  return stored.get(name);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function write(name, bytes) {
  stored.set(name, bytes.slice());
  tell({ type: "store", name, bytes: bytes.slice() });
}
