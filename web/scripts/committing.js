// Gets changes into the database, in order, and keeps trying if it is full.

import * as database from "./database.js";
import { wake } from "./inbox.js";
import * as journal from "./journal.js";

/** @import { Change } from "./database.js" */

/** In milliseconds. */
const WAIT_AFTER_FAILURE = 30_000;
const FULL =
  "the browser's storage is full. Use Save or Back up to keep your work, " +
  "or delete boards under File > Recent";

/**
 * The changes that the database has yet to take, by name, oldest first.
 * @type {Map<string, Change>}
 */
const pending = new Map();
let isCommitting = false;
/** @type {number | undefined} */
let retry;
/** @type {string | undefined} */
let failure;
/** @type {() => Change | undefined} */
let makeRoom = () => undefined;

/** @param {typeof makeRoom} removeSomething Removes a file that can be spared, if there is one. */
export function setWayToMakeRoom(removeSomething) {
  makeRoom = removeSomething;
}

/** @param {Change} change */
export function commitSoon(change) {
  pending.delete(change.name);
  pending.set(change.name, change);
  queueMicrotask(commitAll);
}

/** For when the tab may be about to close, and the database may not get the time that it needs. */
export function commitNow() {
  if (pending.size === 0) return;
  writeJournal();
  commit([...pending.values()]);
}

/** @returns {string | undefined} Why some changes are only in memory, if any are. */
export function storageFailure() {
  return failure;
}

async function commitAll() {
  if (isCommitting) return;
  isCommitting = true;
  clearTimeout(retry);

  /** @type {Error | undefined} */
  let error;
  while (pending.size > 0 && !error) {
    error = await commit([...pending.values()]);
    const removal = isFull(error) ? makeRoom() : undefined;
    if (removal) error = await commit([removal]);
  }
  if (error) {
    await commitOneByOne();
    retry = setTimeout(commitAll, WAIT_AFTER_FAILURE);
  }
  // What the journal has room for is safe too.
  const isAllSafe = !error || writeJournal();
  const cause = isFull(error) ? FULL : `the browser would not store it (${error?.message})`;
  setFailure(isAllSafe ? undefined : cause);
  isCommitting = false;
}

/** One large file should not keep the small ones out. */
async function commitOneByOne() {
  let hasFailed = false;
  for (const change of [...pending.values()]) {
    if (hasFailed && mustWaitItsTurn(change)) continue;
    if (await commit([change])) hasFailed = true;
  }
}

/** @returns {boolean} Whether all the pending changes are in the journal. */
function writeJournal() {
  let hasFailed = false;
  for (const change of pending.values()) {
    if (hasFailed && mustWaitItsTurn(change)) continue;
    if (!journal.note(change)) hasFailed = true;
  }
  return !hasFailed;
}

/**
 * Until a drawing has reached File > Recent, a tab's board may hold its only copy.
 * @param {Change} change
 * @returns {boolean}
 */
function mustWaitItsTurn({ name }) {
  return name.startsWith("window-") && name.endsWith(".board");
}

/**
 * @param {Change[]} changes
 * @returns {Promise<Error | undefined>} What went wrong, if anything did.
 */
async function commit(changes) {
  try {
    await database.commit(changes);
  } catch (error) {
    return error instanceof Error ? error : new Error("it gave no reason");
  }
  for (const change of changes) {
    if (pending.get(change.name) === change) pending.delete(change.name);
    journal.strike(change);
  }
  return undefined;
}

/**
 * @param {Error | undefined} error
 * @returns {boolean}
 */
function isFull(error) {
  return error?.name === "QuotaExceededError";
}

/** @param {string | undefined} why */
function setFailure(why) {
  if (why === failure) return;
  failure = why;
  wake();
}
