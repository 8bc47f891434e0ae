// The worker's way back to the page.

/** @import { ToPage } from "../messages.js" */

/** @type {string | undefined} */
let panic;

/** @param {ToPage} message */
export function tell(message) {
  postMessage(message, "bytes" in message ? [message.bytes.buffer] : []);
}

/** @param {string} message */
export function notePanic(message) {
  panic ??= message;
}

/**
 * Tells the page that this worker cannot go on.
 * @param {unknown} error
 */
export function giveUp(error) {
  // Rust aborts without a panic only when an allocation fails.
  const isMemory = error instanceof RangeError || (!panic && /unreachable/i.test(String(error)));
  if (isMemory) tell({ type: "lost", why: "memory" });
  else tell({ type: "lost", why: "bug", panic: panic ?? String(error) });
}
