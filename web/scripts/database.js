// The data folder's files in IndexedDB. docs/own-formats.md describes this released format.

import { folder } from "./address.js";

/**
 * A file as it was written at some time, in milliseconds since 1970. Without bytes, it was removed.
 * @typedef {{ name: string, written: number, bytes?: Uint8Array }} Change
 */

const NAME = `lifelab:${folder}`;
const VERSION = 1;
const FILES = "files";

/** @type {IDBDatabase | undefined} */
let database;

/** @returns {Promise<Change[]>} */
export async function readAll() {
  database ??= await open();
  return resultOf(database.transaction(FILES).objectStore(FILES).getAll());
}

/**
 * Makes all of the changes, or none. It begins at once, so it may be called as the tab closes.
 * @param {Change[]} changes
 * @returns {Promise<void>}
 */
export async function commit(changes) {
  database ??= await open();
  const transaction = database.transaction(FILES, "readwrite");
  const files = transaction.objectStore(FILES);
  for (const change of changes) {
    if (change.bytes) files.put(change);
    else files.delete(change.name);
  }
  transaction.commit();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
async function open() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES, { keyPath: "name" });
  const opened = await resultOf(request);
  // The browser closes it when the site's data is cleared, and Safari after a while in the background.
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  return opened;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
