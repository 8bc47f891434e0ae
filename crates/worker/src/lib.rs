//! The module that a browser's workers load: the core's errands, and nothing of Bevy.
//! `web/worker/main.js` drives it.

#![cfg(target_family = "wasm")]

use std::{panic, time::Duration};

use lifelab_core::{errands::Serving, platform::memory};
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// The worker reads its messages between slices, so this is how long Cancel may take.
const SLICE: Duration = Duration::from_millis(25);

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

#[wasm_bindgen(start)]
fn report_panics() {
    panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

#[wasm_bindgen]
pub struct Errand(Serving);

#[wasm_bindgen]
impl Errand {
    #[wasm_bindgen(constructor)]
    pub fn new(kind: &str, message: &[u8]) -> Self {
        memory::grow_ahead();
        Self(Serving::begin(kind, message))
    }

    /// Does a slice of the work. Gives the answer's message if that was the last.
    pub fn work(&mut self) -> Option<Vec<u8>> {
        memory::grow_ahead();
        self.0.work(Instant::now() + SLICE)
    }

    /// The milliseconds that the errand wants to rest before its next slice.
    pub fn rest(&self) -> f64 {
        let Some(then) = self.0.progress().take_rest() else { return 0.0 };
        then.saturating_duration_since(Instant::now()).as_secs_f64() * 1000.0
    }

    #[wasm_bindgen(js_name = takeUpdate)]
    pub fn take_update(&self) -> Option<Vec<u8>> {
        self.0.take_update()
    }

    pub fn reached(&self) -> u64 {
        self.0.progress().reached()
    }

    pub fn cancel(&self) {
        self.0.progress().cancel();
    }
}
