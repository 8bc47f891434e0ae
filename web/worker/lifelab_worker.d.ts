// The module that wasm-bindgen writes beside these scripts, from crates/worker.

export default function start(options: {
  module_or_path: WebAssembly.Module;
}): Promise<{ memory: WebAssembly.Memory }>;

export class Errand {
  constructor(kind: string, message: Uint8Array);
  work(): Uint8Array<ArrayBuffer> | undefined;
  rest(): number;
  takeUpdate(): Uint8Array<ArrayBuffer> | undefined;
  reached(): bigint;
  cancel(): void;
  free(): void;
}
