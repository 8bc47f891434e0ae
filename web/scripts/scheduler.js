// Gives the game's jobs the time between frames. Those that are slow only wait for a worker.

import { noteSlice } from "./probe.js";

let work = () => {};
let isPosted = false;
/** @type {number | undefined} */
let timer;

// A message is handled at once, where a timer would wait for 4 ms.
const { port1, port2 } = new MessageChannel();

/** @param {() => void} slice Does a slice of work, and asks for the next if there is more. */
export function setWork(slice) {
  work = slice;
}

/** @param {number} milliseconds */
export function workAfter(milliseconds) {
  clearTimeout(timer);
  if (milliseconds > 0) {
    timer = setTimeout(workAfter, Math.ceil(milliseconds), 0);
  } else if (!isPosted) {
    isPosted = true;
    port2.postMessage(null);
  }
}

port1.onmessage = () => {
  isPosted = false;
  const began = performance.now();
  work();
  noteSlice(performance.now() - began);
};
