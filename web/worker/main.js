// A worker. It runs one errand at a time, in slices, and reads the page's messages between them.

import { setGiven } from "./files.js";
import start, { Errand } from "./lifelab_worker.js";
import { giveUp, tell } from "./page.js";
import { setStored } from "./storage.js";

/** @import { ToWorker } from "../messages.js" */

/** @type {WebAssembly.Memory} */
let memory;
/** @type {Errand | undefined} */
let errand;
let isPageReady = true;
let isCancelled = false;
/** Each message waits for those before it, because loading takes a while. */
let lastMessage = Promise.resolve();

// A message is handled at once, where a timer would wait for 4 ms.
const nextSlice = new MessageChannel();

/** @param {ToWorker} message */
async function obey(message) {
  if (message.type === "load") {
    ({ memory } = await start({ module_or_path: message.module }));
  } else if (message.type === "begin") {
    setGiven(message.given);
    setStored(message.stored);
    errand = new Errand(message.kind, message.message);
    isPageReady = true;
    isCancelled = false;
    nextSlice.port2.postMessage(null);
  } else if (message.type === "cancel") {
    isCancelled = true;
    errand?.cancel();
  } else {
    isPageReady = true;
    sendUpdate();
  }
}

function workASlice() {
  if (!errand) return;
  const answer = errand.work();
  tell({ type: "reached", reached: errand.reached() });
  if (isPageReady || answer) sendUpdate();
  if (answer) {
    errand.free();
    errand = undefined;
    return tell({ type: "answer", bytes: answer, memoryBytes: memory.buffer.byteLength });
  }
  const rest = errand.rest();
  if (rest > 0) setTimeout(() => nextSlice.port2.postMessage(null), rest);
  else nextSlice.port2.postMessage(null);
}

function sendUpdate() {
  const bytes = isCancelled ? undefined : errand?.takeUpdate();
  if (!bytes) return;
  isPageReady = false;
  tell({ type: "update", bytes });
}

addEventListener("message", ({ data }) => {
  lastMessage = lastMessage.then(() => obey(data)).catch(giveUp);
});
nextSlice.port1.onmessage = () => {
  try {
    workASlice();
  } catch (error) {
    giveUp(error);
  }
};
