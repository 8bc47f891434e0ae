// Keeps the browser from acting on the keys and gestures that are the game's.

import { isEmbedded } from "./address.js";
import { canvas } from "./screen.js";

/** The browser needs Ctrl with C, X and V to reach the clipboard, and keeps Ctrl+N for itself. */
const WITH_CTRL = /^[aosyz05+=-]$/i;
const BROWSERS_OWN = /^F(5|6|12)$/;

/** @returns {boolean} */
export function isMac() {
  return /Mac|iPhone|iPad/.test(navigator.userAgent);
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isTheGames({ key, altKey, ctrlKey, metaKey }) {
  if (altKey) return false;
  if (ctrlKey || metaKey) return WITH_CTRL.test(key);
  // Tab must lead out of a figure.
  return key === "Tab" ? !isEmbedded : !BROWSERS_OWN.test(key);
}

canvas.addEventListener("keydown", (event) => isTheGames(event) && event.preventDefault());
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
// The middle button would scroll, or paste.
for (const type of /** @type {const} */ (["mousedown", "mouseup"])) {
  canvas.addEventListener(type, (event) => event.button === 1 && event.preventDefault());
}
addEventListener(
  "wheel",
  // A reader scrolls past a figure, unless they have clicked on it.
  (event) =>
    isEmbedded && !document.hasFocus() ? event.stopPropagation() : event.preventDefault(),
  { capture: true, passive: false },
);
