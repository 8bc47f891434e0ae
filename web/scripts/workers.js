// The workers that run the game's errands. Each runs one at a time, and more are started as needed.

import { give, givenAmong } from "./files.js";
import { fetchPacked, urlOf } from "./loading.js";
import { storedAmong, write } from "./storage.js";

/** @import { Lost, ToPage, ToWorker } from "../messages.js" */

/** A cancelled errand whose worker is silent for this many milliseconds is ended by force. */
const PATIENCE = 3000;
/** More idle workers than this are ended. */
const MOST_IDLE = 3;
/** A worker never gives memory back, so one that has grown beyond this is ended after its errand. */
const LARGE_BYTES = 256 << 20;
/** The one that keeps HashLife's cache is worth more, but may not squeeze out the game. */
const LARGE_BYTES_WITH_CACHE = 1024 << 20;
/** Each takes some memory, and a phone may count more cores than it will let a page use. */
const MOST_CORES = 16;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker[]} */
let idle = [];
/**
 * The worker that keeps HashLife's cache, once its last errand has ended.
 * @type {Promise<Worker | undefined>}
 */
let cacheKeeper = Promise.resolve(undefined);

/** @returns {number} */
export function cores() {
  return Math.min(navigator.hardwareConcurrency || 1, MOST_CORES);
}

/**
 * @param {number} length
 * @returns {Uint8Array}
 */
export function newMessage(length) {
  return new Uint8Array(length);
}

/**
 * @param {Uint8Array} message
 * @param {number} start
 * @param {Uint8Array} part A part of the game's memory, which is filled.
 */
export function readPart(message, start, part) {
  part.set(message.subarray(start, start + part.length));
}

/**
 * @param {string} kind
 * @param {Uint8Array} message
 * @param {string[]} reads The paths of the files and folders that the errand needs.
 * @param {boolean} usesCache
 * @returns {Errand}
 */
export function send(kind, message, reads, usesCache) {
  const errand = new Errand({
    type: "begin",
    kind,
    message,
    stored: storedAmong(reads),
    given: givenAmong(reads),
  });
  if (usesCache) {
    cacheKeeper = cacheKeeper.then((worker) => errand.run(worker, LARGE_BYTES_WITH_CACHE));
  } else {
    errand.run(undefined, LARGE_BYTES).then(putBack);
  }
  return errand;
}

/** @param {Worker | undefined} worker */
function putBack(worker) {
  if (!worker || idle.length >= MOST_IDLE) return worker?.terminate();
  idle.push(worker);
  // A new worker may yet fail to load, and an errand that was given to it would then wait for ever.
  worker.onerror = () => (idle = idle.filter((other) => other !== worker));
}

/** @returns {Promise<Worker>} */
async function startWorker() {
  compiled ??= shown.then(() => WebAssembly.compileStreaming(fetchPacked("worker/module.bin")));
  const module = await compiled.catch((error) => {
    // The connection may be back by the next errand.
    compiled = undefined;
    throw error;
  });
  const worker = new Worker(urlOf("worker/main.js"), { type: "module" });
  worker.postMessage({ type: "load", module });
  return worker;
}

/** An errand that has been sent. The game reads its fields, and calls `takeUpdate` and `cancel`. */
class Errand {
  /** The generation that the work has reached. */
  reached = 0n;
  /** @type {Uint8Array | undefined} */
  answer;
  /** @type {Lost | undefined} */
  lost;

  /** @type {Uint8Array | undefined} */
  #update;
  /** @type {Worker | undefined} */
  #worker;
  #begin;
  #isCancelled = false;
  /** @type {number | undefined} */
  #watchdog;
  /** @type {(memoryBytes: number) => void} */
  #end = () => {};

  /** @param {ToWorker & { type: "begin" }} begin */
  constructor(begin) {
    this.#begin = begin;
  }

  /**
   * Gives the worker back when the errand has ended, unless it is broken or has grown too large.
   * @param {Worker | undefined} chosen Without one, any worker will do.
   * @param {number} mostBytes
   * @returns {Promise<Worker | undefined>}
   */
  async run(chosen, mostBytes) {
    const worker = chosen ?? idle.pop() ?? (await startWorker().catch(console.warn));
    if (!worker) {
      this.lost = "not loaded";
      return undefined;
    }
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      // A script that could not be fetched gives a plain event.
      this.#lose(event instanceof ErrorEvent ? "bug" : "not loaded");
    };
    worker.onmessageerror = () => this.#lose("memory");
    worker.postMessage(this.#begin, [this.#begin.message.buffer]);
    if (this.#isCancelled) this.#passOnCancel();

    /** @type {number} */
    const memoryBytes = await new Promise((resolve) => (this.#end = resolve));
    clearTimeout(this.#watchdog);
    this.#worker = undefined;
    if (memoryBytes <= mostBytes) return worker;
    worker.terminate();
    return undefined;
  }

  /** @returns {Uint8Array | undefined} */
  takeUpdate() {
    const update = this.#update;
    this.#update = undefined;
    // Updates come no faster than frames can show them, and not at all in a hidden tab.
    if (update) requestAnimationFrame(() => this.#worker?.postMessage({ type: "ready" }));
    return update;
  }

  cancel() {
    if (this.#isCancelled) return;
    this.#isCancelled = true;
    this.#passOnCancel();
  }

  #passOnCancel() {
    this.#worker?.postMessage({ type: "cancel" });
    this.#watch();
  }

  /** Work that never pauses cannot hear that it is cancelled. */
  #watch() {
    clearTimeout(this.#watchdog);
    if (!this.#isCancelled || !this.#worker) return;
    this.#watchdog = setTimeout(() => this.#lose("cancelled"), PATIENCE);
  }

  /** @param {ToPage} message */
  #hear(message) {
    this.#watch();
    switch (message.type) {
      case "reached":
        this.reached = message.reached;
        break;
      case "update":
        this.#update = message.bytes;
        break;
      case "answer":
        this.answer = message.bytes;
        this.#end(message.memoryBytes);
        break;
      case "lost":
        if (message.panic) console.error(message.panic);
        this.#lose(message.why);
        break;
      case "download":
        give(message.name, message.content);
        break;
      case "store":
        write(message.name, message.bytes);
    }
  }

  /** @param {Lost} why */
  #lose(why) {
    this.lost = why;
    this.#end(Infinity);
  }
}

/** The workers' module is not needed for the first picture, so it is fetched only after that. */
const shown = new Promise((resolve) => addEventListener("gameshown", resolve));
shown.then(startWorker).then(putBack, console.warn);
