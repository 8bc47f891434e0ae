// The data folder, in localStorage, which unlike IndexedDB can be written to as a tab closes.
// docs/browser.md describes the format, which is released.

import { folder } from "./address.js";

export const PREFIX = `lifelab:${folder}:`;

/**
 * @param {string} name
 * @returns {boolean}
 */
export function has(name) {
  return storage().getItem(PREFIX + name) !== null;
}

/**
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function read(name) {
  const value = storage().getItem(PREFIX + name);
  if (value === null) return undefined;
  const text = atob(value.slice(value.indexOf(":") + 1));
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function write(name, bytes) {
  let text = "";
  // A call takes only so many arguments.
  for (let start = 0; start < bytes.length; start += 8192) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + 8192));
  }
  set(name, `${Date.now()}:${btoa(text)}`);
}

/**
 * @param {string} name
 * @param {string} to
 */
export function rename(name, to) {
  set(to, storage().getItem(PREFIX + name) ?? "");
  remove(name);
}

/** @param {string} name */
export function remove(name) {
  storage().removeItem(PREFIX + name);
}

/**
 * The files and folders in a folder, the least recently written first.
 * @param {string} parent
 * @returns {string[]}
 */
export function list(parent) {
  const start = PREFIX + (parent && `${parent}/`);
  const entries = Object.keys(storage())
    .filter((key) => key.startsWith(start))
    .map((key) => ({ key, written: parseInt(storage().getItem(key) ?? "") || 0 }))
    .sort((a, b) => a.written - b.written);
  return [...new Set(entries.map(({ key }) => key.slice(start.length).replace(/\/.*/, "")))];
}

/**
 * @param {string} name
 * @param {string} value
 */
function set(name, value) {
  const allowed = storage();
  try {
    allowed.setItem(PREFIX + name, value);
  } catch {
    throw new Error("the browser's storage is full. Use Save to keep your work");
  }
}

/** @returns {Storage} */
function storage() {
  try {
    // Some browsers forbid it by throwing, and some by leaving it null.
    if (localStorage) return localStorage;
  } catch {}
  throw new Error("the browser does not let this site store anything");
}
