// What the page has to tell the game, until the game's next frame.

/** @typedef {"copied" | "pasted" | "file" | "link" | "failed"} Kind */
/** @typedef {{ kind: Kind, text: string }} Letter */

/** @type {Letter[]} */
const letters = [];
let waker = () => {};

/**
 * @param {Kind} kind
 * @param {string} text
 */
export function post(kind, text = "") {
  letters.push({ kind, text });
  wake();
}

/** @returns {Letter | undefined} */
export function take() {
  return letters.shift();
}

/** Has a resting game draw a frame. */
export function wake() {
  waker();
}

/** @param {() => void} wake */
export function setWaker(wake) {
  waker = wake;
}
