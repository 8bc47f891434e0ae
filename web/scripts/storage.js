// The data folder, in localStorage, which unlike IndexedDB can be written to as a tab closes.
// docs/browser.md describes the format, which is released.

import { folder } from "./address.js";

export const PREFIX = `lifelab:${folder}:`;

/** A value of more characters than this is large. */
const SMALL = 32_000;
/** Large values leave this many characters free, so that small things can always be saved. */
const RESERVE = 256_000;
const RESERVE_KEY = `${PREFIX}.reserve`;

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
  const value = `${Date.now()}:${btoa(text)}`;
  const grows = value.length > (storage().getItem(PREFIX + name)?.length ?? 0);
  try {
    // A browser does not say how much room is left, so the reserve is taken up while writing.
    if (grows && value.length > SMALL) set(RESERVE_KEY, " ".repeat(RESERVE));
    set(PREFIX + name, value);
  } finally {
    storage().removeItem(RESERVE_KEY);
  }
}

/**
 * Needs no room for a second copy, so it also works when the storage is full.
 * @param {string} name
 * @param {string} to
 */
export function rename(name, to) {
  const value = storage().getItem(PREFIX + name) ?? "";
  remove(name);
  try {
    set(PREFIX + to, value);
  } catch (error) {
    set(PREFIX + name, value);
    throw error;
  }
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
 * @param {string} key
 * @param {string} value
 */
function set(key, value) {
  const allowed = storage();
  try {
    allowed.setItem(key, value);
  } catch {
    const advice = "Use Save to keep your work, or delete boards under File > Recent";
    throw new DOMException(`the browser's storage is full. ${advice}`, "QuotaExceededError");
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
