// Gives each tab a folder of its own in the storage, and the same one again after a reload.

import { PREFIX } from "./journal.js";

const REMEMBERED = `${PREFIX}window`;
/** In milliseconds. */
const WAIT_FOR_ANSWERS = 500;

let own = 1;
/** The locks that other tabs held when this one started. */
let others = /** @type {Set<string | undefined>} */ (new Set());

/** @returns {number} */
export function ownNumber() {
  return own;
}

/**
 * @param {string} folder
 * @returns {boolean}
 */
export function isAnotherTabs(folder) {
  return PREFIX + folder !== lockName(own) && others.has(PREFIX + folder);
}

export async function claimFolder() {
  try {
    const earlier = Number(sessionStorage.getItem(REMEMBERED));
    await (navigator.locks ? claimByLock(earlier) : claimByAsking(earlier));
    sessionStorage.setItem(REMEMBERED, String(own));
  } catch {
    // Storage is forbidden or full, which the game finds out and says when it tries to use it.
  }
  // The folder may have gone to another tab while this page was in the browser's history.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

/** @param {number} earlier */
async function claimByLock(earlier) {
  if (earlier && (await regain(earlier))) own = earlier;
  else while (!(await hold(own))) own += 1;
  others = new Set((await navigator.locks.query()).held?.map((lock) => lock.name));
}

/**
 * The page before a reload lets go in its own time. One that was duplicated never does.
 * @param {number} number
 * @returns {Promise<boolean>}
 */
async function regain(number) {
  for (let tries = 0; tries < 20; tries += 1) {
    if (await hold(number)) return true;
    await sleep(50);
  }
  return false;
}

/**
 * Takes a lock until the page goes, and says whether it could.
 * @param {number} number
 * @returns {Promise<boolean>}
 */
function hold(number) {
  return new Promise((resolve, reject) => {
    const request = navigator.locks.request(lockName(number), { ifAvailable: true }, (lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    });
    request.catch(reject);
  });
}

/**
 * A site on plain HTTP has no locks.
 * @param {number} earlier
 */
async function claimByAsking(earlier) {
  const channel = new BroadcastChannel(PREFIX);
  channel.onmessage = ({ data }) => others.add(data);
  channel.postMessage("who");
  await sleep(WAIT_FOR_ANSWERS);
  if (earlier && !others.has(lockName(earlier))) own = earlier;
  while (others.has(lockName(own))) own += 1;
  channel.onmessage = ({ data }) => data === "who" && channel.postMessage(lockName(own));
  channel.postMessage(lockName(own));
}

/**
 * @param {number} number
 * @returns {string}
 */
function lockName(number) {
  return `${PREFIX}window-${number}`;
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>}
 */
function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
