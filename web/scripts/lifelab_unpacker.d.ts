// The module that wasm-bindgen writes beside these scripts, from crates/unpacker.

export default function start(options: { module_or_path: ArrayBuffer }): Promise<unknown>;

export class Unpacker {
  unpack(packed: Uint8Array): Uint8Array;
  finish(): Uint8Array;
  free(): void;
}
