//! A Brotli decoder for the page. The game is a quarter smaller in Brotli than in gzip, but Chromium
//! unpacks Brotli only when a server sends it with a header, which a plain host does not.

#![cfg(target_family = "wasm")]

use std::{io::Write, mem};

use brotli_decompressor::DecompressorWriter;
use wasm_bindgen::prelude::*;

const BUFFER_BYTES: usize = 1 << 16;

#[wasm_bindgen]
pub struct Unpacker(DecompressorWriter<Vec<u8>>);

#[wasm_bindgen]
impl Unpacker {
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "only JavaScript makes one")]
    pub fn new() -> Self {
        Self(DecompressorWriter::new(Vec::new(), BUFFER_BYTES))
    }

    /// Takes the next part of the stream, and gives the bytes that it has unpacked meanwhile.
    pub fn unpack(&mut self, packed: &[u8]) -> Result<Vec<u8>, JsError> {
        self.0.write_all(packed)?;
        Ok(mem::take(self.0.get_mut()))
    }

    /// Gives the last bytes. It fails if the stream has ended early.
    pub fn finish(&mut self) -> Result<Vec<u8>, JsError> {
        self.0.close()?;
        Ok(mem::take(self.0.get_mut()))
    }
}
