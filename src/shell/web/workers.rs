//! The page's workers, which run errands on other cores.

use std::path::PathBuf;

use lifelab_core::{errands::Lost, life::Progress};
use wasm_bindgen::prelude::*;

use crate::shell::{BYTES_AT_A_TIME, FromWorker};

pub const EXIST: bool = true;

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    /// How many errands can run at full speed at once.
    pub fn cores() -> usize;

    /// Bytes in the page's memory, outside the game's.
    type Message;
    #[wasm_bindgen(js_name = newMessage)]
    fn new_message(length: usize) -> Message;
    #[wasm_bindgen(method, getter)]
    fn length(this: &Message) -> usize;
    #[wasm_bindgen(method, js_name = set)]
    fn write_part(this: &Message, part: &[u8], start: usize);
    #[wasm_bindgen(js_name = readPart)]
    fn read_part(message: &Message, start: usize, part: &mut [u8]);

    /// An errand that has been sent.
    pub type Worker;
    #[wasm_bindgen(js_name = send)]
    fn send_errand(kind: &str, message: &Message, reads: Vec<String>, uses_cache: bool) -> Worker;
    #[wasm_bindgen(method)]
    pub fn cancel(this: &Worker);
    #[wasm_bindgen(method, getter)]
    pub fn reached(this: &Worker) -> u64;
    #[wasm_bindgen(method, js_name = takeUpdate)]
    fn take_update(this: &Worker) -> Option<Message>;
    #[wasm_bindgen(method, getter)]
    fn answer(this: &Worker) -> Option<Message>;
    #[wasm_bindgen(method, getter)]
    fn lost(this: &Worker) -> Option<String>;
}

/// Sends an errand's message, with the files that it `reads`.
pub async fn send(
    kind: &str,
    bytes: Vec<u8>,
    reads: &[PathBuf],
    uses_cache: bool,
    progress: &Progress,
) -> Worker {
    let message = new_message(bytes.len());
    for (index, part) in bytes.chunks(BYTES_AT_A_TIME).enumerate() {
        progress.yield_if_due().await.ok();
        message.write_part(part, index * BYTES_AT_A_TIME);
    }
    let reads = reads.iter().map(|path| path.to_string_lossy().into_owned()).collect();
    send_errand(kind, &message, reads, uses_cache)
}

/// Copies a message into the game's memory, a part at a time, because it may hold a large board.
async fn bytes_of(message: Message, progress: &Progress) -> Vec<u8> {
    let length = message.length();
    let mut bytes = Vec::with_capacity(length);
    for start in (0..length).step_by(BYTES_AT_A_TIME) {
        bytes.resize(length.min(start + BYTES_AT_A_TIME), 0);
        read_part(&message, start, &mut bytes[start..]);
        progress.yield_if_due().await.ok();
    }
    bytes
}

impl Worker {
    pub async fn receive(&mut self, progress: &Progress) -> Option<FromWorker> {
        if let Some(update) = self.take_update() {
            return Some(FromWorker::Update(bytes_of(update, progress).await));
        }
        if let Some(answer) = self.answer() {
            return Some(FromWorker::Answer(bytes_of(answer, progress).await));
        }
        Some(FromWorker::Lost(match self.lost()?.as_str() {
            "memory" => Lost::Memory,
            "not loaded" => Lost::NotLoaded,
            "cancelled" => Lost::Cancelled,
            _ => Lost::Bug,
        }))
    }
}
