// What passes between the page and a worker.

/** Files by their names. */
export type Files = Map<string, Uint8Array>;

/** Why an errand has no answer. `Lost`, in the core, has the words for each. */
export type Lost = "memory" | "bug" | "not loaded" | "cancelled";

export type ToWorker =
  | { type: "load"; module: WebAssembly.Module }
  | { type: "begin"; kind: string; message: Uint8Array; stored: Files; given: Files }
  | { type: "cancel" }
  /** The page has shown the last update, and is ready for another. */
  | { type: "ready" };

export type ToPage =
  | { type: "reached"; reached: bigint }
  | { type: "update"; bytes: Uint8Array }
  | { type: "answer"; bytes: Uint8Array; memoryBytes: number }
  | { type: "lost"; why: Lost; panic?: string }
  | { type: "download"; name: string; content: Blob }
  | { type: "store"; name: string; bytes: Uint8Array };
