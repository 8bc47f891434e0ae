//! The page's workers, which run errands on other cores.

use std::path::PathBuf;

use lifelab_core::errands::Lost;
use wasm_bindgen::prelude::*;

use crate::shell::FromWorker;

pub const EXIST: bool = true;

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    /// How many errands can run at full speed at once.
    pub fn cores() -> usize;

    /// An errand that has been sent.
    pub type Worker;
    #[wasm_bindgen(js_name = send)]
    fn send_errand(kind: &str, message: &[u8], reads: Vec<String>, uses_cache: bool) -> Worker;
    #[wasm_bindgen(method)]
    pub fn cancel(this: &Worker);
    #[wasm_bindgen(method, getter)]
    pub fn reached(this: &Worker) -> u64;
    #[wasm_bindgen(method, js_name = takeUpdate)]
    fn take_update(this: &Worker) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn answer(this: &Worker) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn lost(this: &Worker) -> Option<String>;
}

/// Sends an errand's message, with the files that it `reads`.
pub fn send(kind: &str, message: Vec<u8>, reads: &[PathBuf], uses_cache: bool) -> Worker {
    let reads = reads.iter().map(|path| path.to_string_lossy().into_owned()).collect();
    send_errand(kind, &message, reads, uses_cache)
}

impl Worker {
    pub fn receive(&mut self) -> Option<FromWorker> {
        if let Some(update) = self.take_update() {
            return Some(FromWorker::Update(update));
        }
        if let Some(answer) = self.answer() {
            return Some(FromWorker::Answer(answer));
        }
        Some(FromWorker::Lost(match self.lost()?.as_str() {
            "memory" => Lost::Memory,
            "not loaded" => Lost::NotLoaded,
            "cancelled" => Lost::Cancelled,
            _ => Lost::Bug,
        }))
    }
}
