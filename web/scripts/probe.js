// With `?probe` in the address, the game describes itself in the global `lifelab`, for the scripts
// that play it. Times are in milliseconds, and a script may set them back to zero.

const probe = { state: "null", longestSlice: 0, longestFrame: 0, inSlices: 0 };
let frameBegan = 0;

/** @returns {boolean} */
export function isProbed() {
  return new URLSearchParams(location.search).has("probe");
}

/** @param {string} json */
export function describe(json) {
  probe.state = json;
  dispatchEvent(new Event("described"));
}

/** @param {number} time */
export function noteSlice(time) {
  probe.longestSlice = Math.max(probe.longestSlice, time);
  probe.inSlices += time;
}

export function beginFrame() {
  frameBegan = performance.now();
}

export function endFrame() {
  probe.longestFrame = Math.max(probe.longestFrame, performance.now() - frameBegan);
}

if (isProbed()) Object.assign(globalThis, { lifelab: probe });
