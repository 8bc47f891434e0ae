// The data folder. The game cannot wait for a file, so all of them are read before it starts, and
// kept here. Changes go on to the database, and to the other tabs.

import { commitSoon, setWayToMakeRoom } from "./committing.js";
import * as database from "./database.js";
import * as journal from "./journal.js";

/** @import { Change } from "./database.js" */

/** The path by which the game knows the data folder. */
const ROOT = "/storage/";
/** The boards of Recent that can be made again, in this release and in the first. */
const RUN = /^displaced\/(run-|.*\(replaced )/;

/**
 * The last change to each file, which may be its removal. It is undefined without storage.
 * @type {Map<string, Change> | undefined}
 */
let latest;
/** @type {BroadcastChannel | undefined} */
let otherTabs;
let lastTime = 0;
let isPersistent = false;

export async function openStorage() {
  /** @type {Map<string, Change>} */
  const all = new Map();
  /** @param {Change} change */
  const adoptIfNewer = (change) => {
    const isNewer = change.written > (all.get(change.name)?.written ?? -1);
    if (isNewer) all.set(change.name, change);
    lastTime = Math.max(lastTime, change.written);
    return isNewer;
  };
  try {
    otherTabs = new BroadcastChannel(`${journal.PREFIX}files`);
    otherTabs.onmessage = ({ data }) => adoptIfNewer(data);
    // The journal is read first, since another tab may move things from it to the database.
    const noted = journal.readAll();
    for (const file of await database.readAll()) adoptIfNewer(file);
    for (const change of noted) {
      if (adoptIfNewer(change)) commitSoon(change);
      else journal.strike(change);
    }
    latest = all;
  } catch {
    // Storage is forbidden, which the game finds out and says when it tries to use it.
  }
  navigator.storage?.persisted?.().then((is) => (isPersistent = is), console.warn);
}

/** Asks the browser never to delete the files by itself. It may put that question to the user. */
export function askToKeep() {
  navigator.storage?.persist?.().then((is) => (isPersistent = is), console.warn);
}

/** @returns {boolean} */
export function mayBeDeleted() {
  return !isPersistent;
}

/**
 * @param {string} name
 * @returns {boolean}
 */
export function has(name) {
  return read(name) !== undefined;
}

/**
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function read(name) {
  return changes().get(name)?.bytes;
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes These may be a part of the game's memory, so they are copied.
 */
export function write(name, bytes) {
  change(name, bytes.slice());
}

/**
 * @param {string} name
 * @param {string} to
 */
export function rename(name, to) {
  change(to, read(name));
  remove(name);
}

/** @param {string} name */
export function remove(name) {
  if (has(name)) change(name, undefined);
}

/**
 * The files and folders in a folder, the least recently written first.
 * @param {string} parent
 * @returns {string[]}
 */
export function list(parent) {
  const start = parent && `${parent}/`;
  const inside = oldestFirst().filter((name) => name.startsWith(start));
  return [...new Set(inside.map((name) => name.slice(start.length).replace(/\/.*/, "")))];
}

/**
 * The files that are at or under any of `paths`, for a worker.
 * @param {string[]} paths
 * @returns {Map<string, Uint8Array>}
 */
export function storedAmong(paths) {
  const files = new Map();
  for (const { name, bytes } of latest?.values() ?? []) {
    const isWanted = paths.some((path) => `${ROOT}${name}/`.startsWith(`${path}/`));
    if (bytes && isWanted) files.set(name, bytes);
  }
  return files;
}

/** @returns {string[]} The names of all the files. */
function oldestFirst() {
  const files = [...changes().values()].filter(({ bytes }) => bytes);
  return files.sort((a, b) => a.written - b.written).map(({ name }) => name);
}

/**
 * @param {string} name
 * @param {Uint8Array | undefined} bytes
 * @returns {Change}
 */
function change(name, bytes) {
  // A later change must have a later time, even if the clock has been put back.
  lastTime = Math.max(Date.now(), lastTime + 1);
  const made = { name, written: lastTime, bytes };
  changes().set(name, made);
  commitSoon(made);
  otherTabs?.postMessage(made);
  return made;
}

/** @returns {Map<string, Change>} */
function changes() {
  if (!latest) throw new Error("the browser does not let this site store anything");
  return latest;
}

setWayToMakeRoom(() => {
  const oldestRun = oldestFirst().find((name) => RUN.test(name));
  return oldestRun ? change(oldestRun, undefined) : undefined;
});
