// Saves when the tab may be about to close, and when the game cannot go on.

import { commitNow } from "./committing.js";
import { setWaker } from "./inbox.js";
import { setWork } from "./scheduler.js";
import { canvas, showFailure } from "./screen.js";

/** @type {((hasCrashed: boolean) => void) | undefined} */
let save;
let hasPanicked = false;
let hasEnded = false;

/** @param {(hasCrashed: boolean) => void} saveNow */
export function setSave(saveNow) {
  save = saveNow;
}

/** @param {string} message */
export function notePanic(message) {
  if (hasEnded) return;
  hasPanicked = true;
  console.error(message);
}

/**
 * Ends the game if the error is a trap, or was thrown through the game's code. After that, none of
 * its code can be trusted to run.
 * @param {unknown} error
 * @returns {boolean} Whether it was.
 */
export function endIfTrap(error) {
  if (!(error instanceof Error)) return false;
  const cameThroughTheGame = save !== undefined && /wasm-function/.test(error.stack ?? "");
  if (!(error instanceof WebAssembly.RuntimeError) && !cameThroughTheGame) return false;
  // Rust aborts without a panic only when an allocation fails.
  const isMemory = !hasPanicked && /unreachable/i.test(error.message);
  end(isMemory ? "Lifelab ran out of memory." : "Lifelab stopped because of a bug.");
  return true;
}

/** @param {string} why */
function end(why) {
  if (hasEnded) return;
  hasEnded = true;
  setWork(() => {});
  setWaker(() => {});
  showFailure(`${why} ${save ? "Reload to go on from the last automatic save." : ""}`);
  try {
    save?.(true);
  } finally {
    commitNow();
  }
}

function saveUnlessEnded() {
  if (!hasEnded) save?.(false);
  commitNow();
}

addEventListener("error", (event) => endIfTrap(event.error));
addEventListener("unhandledrejection", (event) => endIfTrap(event.reason));
canvas.addEventListener("webglcontextlost", () => end("The browser took its graphics away."));
addEventListener("pagehide", saveUnlessEnded);
// A phone ends a hidden tab with no further warning.
document.addEventListener("visibilitychange", () => document.hidden && saveUnlessEnded());
