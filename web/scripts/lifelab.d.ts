// The module that wasm-bindgen writes beside these scripts.

export default function start(options: { module_or_path: Response | Uint8Array }): Promise<unknown>;
