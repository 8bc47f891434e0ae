// Changes that have not reached the database, in localStorage, which can be written to as a tab
// closes. The first release kept all its files there in the same form, so they are taken over too.

import { folder } from "./address.js";

/** @import { Change } from "./database.js" */

export const PREFIX = `lifelab:${folder}:`;
/** This stands in the place of a removed file's bytes. It is not base64. */
const REMOVED = "-";
/** No browser has room for more than this in base64. */
const MOST_BYTES = 4 << 20;
/** A call takes only so many arguments. */
const BYTES_AT_A_TIME = 8192;

/** @returns {Change[]} The oldest comes first. */
export function readAll() {
  /** @type {Change[]} */
  const changes = [];
  for (const key of keys()) {
    const [written, content] = String(localStorage.getItem(key)).split(":");
    try {
      const bytes = content === REMOVED ? undefined : fromBase64(content);
      changes.push({ name: key.slice(PREFIX.length), written: parseInt(written) || 0, bytes });
    } catch {
      // Whatever this is, Lifelab did not write it, and leaves it alone.
    }
  }
  return changes.sort((a, b) => a.written - b.written);
}

/**
 * @param {Change} change
 * @returns {boolean} Whether there was room.
 */
export function note({ name, written, bytes }) {
  if (bytes && bytes.length > MOST_BYTES) return false;
  try {
    localStorage.setItem(PREFIX + name, `${written}:${bytes ? toBase64(bytes) : REMOVED}`);
    return true;
  } catch {
    return false;
  }
}

/**
 * Takes out what the journal has for a file, unless that is newer than this change.
 * @param {Change} change
 */
export function strike({ name, written }) {
  try {
    const noted = parseInt(localStorage.getItem(PREFIX + name) ?? "") || 0;
    if (noted <= written) localStorage.removeItem(PREFIX + name);
  } catch {
    // Where localStorage is forbidden, there is no journal.
  }
}

/** @returns {string[]} */
function keys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/**
 * @param {Uint8Array} bytes
 * @returns {string}
 */
function toBase64(bytes) {
  let text = "";
  for (let start = 0; start < bytes.length; start += BYTES_AT_A_TIME) {
    const part = bytes.subarray(start, start + BYTES_AT_A_TIME);
    text += Reflect.apply(String.fromCharCode, null, part);
  }
  return btoa(text);
}

/**
 * @param {string} base64
 * @returns {Uint8Array}
 */
function fromBase64(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}
